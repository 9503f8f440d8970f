import { jsonIn } from '../../json/embedded';
import { slice, type Passage } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { matchAt } from '../../read/cursor';
import { readLiteral } from '../../read/literal';
import { replaceAll } from '../../read/rewrite';
import { quote } from '../../text';
import { AFTER_BODY, brokenBodyEnd } from './json-body';
import { callOfMembers, groupOf, type WrittenMember } from './members';
import type { Body, BodyReader, ParsedCall } from './written-call';

/** A syntax that writes arguments as a list of `key=value` or `key:value`. */
interface ListSyntax {
  /** Sticky. Group 1 is the parameter's name. */
  key: RegExp;
  /** Global. Matches a string, even an unclosed one, a bracket, a comma that ends a value, or in group 1 the text after the call. */
  token: RegExp;
  closer: string;
  /** Undefined if the value is not valid. */
  readValue(written: Passage): Omit<WrittenMember, 'key'> | undefined;
}

/** The offset of the comma or bracket after the value at `start`, or -1 if the call ends first. */
function valueEnd(text: string, start: number, token: RegExp): number {
  let depth = 0;
  for (let match = matchAt(token, text, start); match; match = token.exec(text)) {
    if (match[1] !== undefined) return -1;
    if (/^[([{]$/.test(match[0])) depth++;
    else if (/^[)\]}]$/.test(match[0]) ? depth-- === 0 : match[0] === ',' && depth === 0) return match.index;
  }
  return -1;
}

function readList(syntax: ListSyntax, passage: Passage, start: number, name: string): Body {
  const { text } = passage;
  const members: WrittenMember[] = [];
  for (let at = skipSpace(text, start); ;) {
    if (text[at] === syntax.closer) return callOfMembers(passage, { name, start, end: at + 1 }, members, true);
    const key = matchAt(syntax.key, text, at);
    const from = key ? syntax.key.lastIndex : at;
    const end = key ? valueEnd(text, from, syntax.token) : -1;
    const value = end === -1 ? undefined : syntax.readValue(slice(passage, from, end));
    if (!key || !value) {
      const bodyEnd = Math.max(end, brokenBodyEnd(text, at));
      const isCut = bodyEnd >= text.trimEnd().length && !/[)\]}]$/.test(text.slice(at, bodyEnd));
      let clause = `${quote(text.slice(at, bodyEnd), 40)} is where a parameter's name belongs`;
      if (key) clause = `the value of ${key[1]} ${end === -1 ? 'is not closed' : 'is not a literal'}`;
      if (isCut) clause = `the text ends inside ${key ? `the value of ${key[1]}` : 'the call'}`;
      const error = { start: Math.min(at, bodyEnd - 1), end: end === -1 ? bodyEnd : end, clause, isCut };
      return callOfMembers(passage, { name, start, end: bodyEnd, error }, members, false);
    }
    members.push({ key: groupOf(passage, key), ...value });
    at = skipSpace(text, text[end] === ',' ? end + 1 : end);
  }
}

const PYTHON_STRING = /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"[^"\\]*(?:\\[^][^"\\]*)*"?|'[^'\\]*(?:\\[^][^'\\]*)*'?/g;

const PYTHON: ListSyntax = {
  key: /([\p{L}_][\p{L}\d_-]{0,80})\s*=\s*/uy,
  token: new RegExp(String.raw`${PYTHON_STRING.source}|(${AFTER_BODY.source})|[()[\]{},]`, 'g'),
  closer: ')',
  readValue(written) {
    // Chat templates do not escape the line breaks in a string.
    const escaped = replaceAll(written, PYTHON_STRING, (string) => string.replace(/\r?\n/g, '\\n'));
    const node = jsonIn(written) ?? readLiteral(escaped)?.node;
    return node && { value: node.passage(), type: 'json' };
  },
};

const NEXT_PYTHON_CALL = /\s*,?\s*(?:print\()?([\w.-]{1,130})\(/y;
const LIST_END = /\)?\s*\]?/y;

/** `tide(port="Brest")` from after its `(`, and the calls that follow it in a list. */
export const pythonCalls: BodyReader = (passage, at, name) => {
  const { text } = passage;
  const calls: ParsedCall[] = [];
  let body = readList(PYTHON, passage, at, name);
  for (;;) {
    calls.push(...body.calls);
    const end = body.end + Number(text[body.end] === ')');
    const next = matchAt(NEXT_PYTHON_CALL, text, end);
    if (!next?.[1]) break;
    body = readList(PYTHON, passage, NEXT_PYTHON_CALL.lastIndex, next[1]);
  }
  return { calls, end: body.end + (matchAt(LIST_END, text, body.end)?.[0].trimEnd().length ?? 0) };
};

const GEMMA_QUOTE = String.raw`(?:<\|"\|>|<escape>)`;
const GEMMA_STRING = String.raw`${GEMMA_QUOTE}[^]*?(?:${GEMMA_QUOTE}|$)`;
const GEMMA_QUOTES = new RegExp(`^${GEMMA_QUOTE}|${GEMMA_QUOTE}$`, 'g');
const GEMMA_ATOM = new RegExp(String.raw`${GEMMA_STRING}|"[^"]*"|[^\s[\]{}:,<][^[\]{}:,<]*`, 'g');
const GEMMA_KEY = String.raw`\s*(?:"|${GEMMA_QUOTE})?([\p{L}_$][\p{L}\d_$.-]{0,80})(?:"|${GEMMA_QUOTE})?\s*:\s*`;

/** Rewrites Gemma's strings and bare keys as JSON. Words that are not JSON are strings whose quotes were stripped. */
export function gemmaToJson(written: Passage): Passage {
  return replaceAll(written, GEMMA_ATOM, (atom) =>
    jsonIn(atom) ? atom : JSON.stringify(atom.replace(GEMMA_QUOTES, '')),
  );
}

/** With `isStripped`, the server removed the special tokens, which include the quotes of strings. */
export function gemmaArguments(isStripped: boolean): BodyReader {
  const syntax: ListSyntax = {
    key: new RegExp(GEMMA_KEY, 'uy'),
    token: new RegExp(String.raw`${GEMMA_STRING}|(${AFTER_BODY.source})|[[\]{}]|,(?=${GEMMA_KEY})`, 'gu'),
    closer: '}',
    readValue(written) {
      if (!/^[[{<"]/.test(written.text)) return { value: written, type: isStripped ? 'untyped' : 'json' };
      const node = jsonIn(gemmaToJson(written));
      return node && { value: node.passage(), type: 'json' };
    },
  };
  return (passage, at, name) => readList(syntax, passage, at, name);
}
