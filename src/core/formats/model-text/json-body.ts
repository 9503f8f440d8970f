import { describeSyntaxError } from '../../json/describe-error';
import { JsonDocument } from '../../json/document';
import { JsonNode } from '../../json/node';
import { slice, type Passage, type Range } from '../../json/passage';
import { Payload } from '../../json/payload';
import { isSyntaxError, scan, type JsonSyntaxError } from '../../json/scan';
import { skipSpace } from '../../json/tokens';
import { lineEnd, matchAt } from '../../read/cursor';
import { readLiteral } from '../../read/literal';
import { quote } from '../../text';
import { firstField, hasShape, looksLikeSchema } from '../common/fields';
import type { Body, BodyReader, MarkupError, ParsedCall } from './written-call';

const NAME_KEYS = ['name', 'tool', 'tool_name', 'recipient_name', 'function', 'action'];
const ARGUMENT_KEYS = ['arguments', 'parameters', 'params', 'args', 'input', 'tool_input', 'action_input'];
const WRAPPER_KEYS = ['function', 'function_call', 'tool_call', 'tool_calls', 'tool_uses'];
const METADATA_KEY = /(?:^|_)(?:id|type)$/;
const NAME_MEMBER = new RegExp(String.raw`["']?\b(?:${NAME_KEYS.join('|')})["']?\s*:\s*["']([\w.:/-]{1,130})["']`);
const ARGUMENTS_MEMBER = new RegExp(String.raw`\b(?:${ARGUMENT_KEYS.join('|')})["']?\s*:\s*`);
const NEXT_OBJECT = /\s*[,;[]?\s*(?=\{)/y;
const EXTRA_BRACKETS = /(?:[ \t]*[}\]])+/y;
/** A template marker, a closing code fence, or the next line of a log. */
export const AFTER_BODY =
  /<\/?(?:[\w:]{0,20}(?:tool_?calls?|function|invoke)|arguments)>|<\|\w|<\/?｜|<\w{1,20}\|>|<\/s>|<end_\w+>|\[(?:TOOL_|END_TOOL_|\/?INST)|\n```\s*(?:<|$)|\n(?:Observation:|\[?(?:\d{4}-\d\d-|\d\d:\d\d:|(?:INFO|DEBUG|WARN|WARNING|ERROR)\b))/gi;

/** Where a body that does not parse probably ends. */
export function brokenBodyEnd(text: string, from: number): number {
  const end = matchAt(AFTER_BODY, text, from)?.index ?? text.length;
  return from + text.slice(from, end).trimEnd().length;
}

/** What the text around unfinished arguments shows. Other syntax errors are left to the syntax rules. */
function unfinishedError(text: string, { start, end }: Range): MarkupError | undefined {
  const place = { start: end - 1, end };
  if (start === text.length) return { ...place, clause: 'the text ends before the arguments', isCut: true };
  // The text continues after the arguments, so it was not cut off.
  if (end === text.length || !/[}\]]/.test(text.charAt(end - 1))) return undefined;
  const error = scan(text.slice(start, end), 0);
  if (!isSyntaxError(error) || error.kind !== 'truncated' || error.expected === 'rest-of-string') return undefined;
  return {
    ...place,
    clause: `the model left out a closing ${error.expected === 'comma-or-bracket' ? ']' : '}'} in the arguments`,
  };
}

/** The arguments alone, as JSON. */
export const jsonArguments: BodyReader = (passage, at, name) => {
  const { text } = passage;
  const start = skipSpace(text, at);
  const document = JsonDocument.at(passage, start);
  let end = isSyntaxError(document) ? brokenBodyEnd(text, start) : start + document.passage.text.length;
  end += matchAt(EXTRA_BRACKETS, text, end)?.[0].length ?? 0;
  const error = isSyntaxError(document) ? unfinishedError(text, { start, end }) : undefined;
  const readArguments = (): Payload =>
    end > start || error
      ? Payload.text(slice(passage, start, end))
      : Payload.empty({ span: () => passage.span(at, at) });
  return { calls: [{ name, start, end, readArguments, error }], end };
};

/** ReAct's input is JSON, or one line of plain text for a tool that takes a string. */
export const actionInput: BodyReader = (passage, start, name) => {
  if (/^[{[]?$/.test(passage.text.charAt(start))) return jsonArguments(passage, start, name);
  const end = lineEnd(passage.text, start);
  const readArguments = (): Payload => Payload.text(slice(passage, start, end));
  return { calls: [{ name, start, end, readArguments, isFreeText: true }], end };
};

function callsIn(node: JsonNode, start: number, end: number, error?: MarkupError): ParsedCall[] {
  if (Array.isArray(node.value)) return node.items().flatMap((item) => callsIn(item, start, end, error));
  const name = NAME_KEYS.map((key) => node.string(key)).find(Boolean);
  if (name === undefined) {
    const inner = firstField(node, ...WRAPPER_KEYS);
    return inner ? callsIn(inner, start, end, error) : [];
  }
  const written = firstField(node, ...ARGUMENT_KEYS);
  // A definition has the same keys as Llama's call.
  if (written?.key === 'parameters' && hasShape(written.value, looksLikeSchema)) return [];
  const extra = written
    ? undefined
    : node.children().find(({ key, value }) => value !== name && !METADATA_KEY.test(`${key}`));
  const misplaced = extra && {
    start,
    end,
    clause: `it has ${quote(`${extra.key}`)} beside the name, and no "arguments"`,
  };
  const readArguments = (): Payload => (written ? Payload.of(written) : Payload.empty(node));
  return [{ name, start, end, readArguments, error: error ?? misplaced }];
}

/** Gets the name and the arguments from a call object that is not JSON. */
function readBrokenObject(passage: Passage, start: number, syntaxError: JsonSyntaxError): Body {
  const end = brokenBodyEnd(passage.text, start);
  const object = slice(passage, start, end);
  const isUnclosed = syntaxError.offset >= end;
  const offset = Math.min(syntaxError.offset, end - 1);
  const description = describeSyntaxError(object.text, { ...syntaxError, offset: offset - start });
  const clause = isUnclosed ? 'the call object has no closing }' : `the call object is not JSON: ${description}`;
  const error = { start: offset, end: offset + 1, clause, isCut: syntaxError.kind === 'truncated' };

  const literal = readLiteral(object);
  const member = ARGUMENTS_MEMBER.exec(object.text);
  const from = member ? member.index + member[0].length : object.text.length;
  const document = JsonDocument.at(object, from);
  const isInArguments = member && isSyntaxError(document) && syntaxError.offset >= start + from;
  if (literal && !isInArguments) return { calls: callsIn(literal.node, start, end, error), end };

  const name = NAME_MEMBER.exec(object.text)?.[1];
  if (name === undefined) return { calls: [], end };
  // The last brace of a complete object closes the call, not its arguments.
  const closer = error.isCut ? -1 : object.text.search(/(?:,\s*"name"\s*:\s*"[^"]*"\s*)?\}\s?\]?$/);
  const written = isSyntaxError(document) ? slice(object, from, closer > from ? closer : undefined) : document.passage;
  const readArguments = (): Payload => Payload.text(written);
  return { calls: [{ name, start, end, readArguments, error: isInArguments ? undefined : error }], end };
}

/** Objects such as `{"name": …, "arguments": …}`: one, several in a row, or an array of them. */
export const jsonCalls: BodyReader = (passage, at) => {
  const { text } = passage;
  const calls: ParsedCall[] = [];
  const isArray = text[skipSpace(text, at)] === '[';
  let end = at;
  while (matchAt(NEXT_OBJECT, text, end)) {
    const start = NEXT_OBJECT.lastIndex;
    const document = JsonDocument.at(passage, start);
    let body: Body;
    if (isSyntaxError(document)) body = readBrokenObject(passage, start, document);
    else {
      const objectEnd = start + document.passage.text.length;
      const extra = isArray ? undefined : matchAt(EXTRA_BRACKETS, text, objectEnd)?.[0];
      const clause = `an extra ${extra?.trim()} follows the call object`;
      const error = extra ? { start: objectEnd, end: objectEnd + extra.length, clause } : undefined;
      body = { calls: callsIn(JsonNode.root(document), start, objectEnd, error), end: error?.end ?? objectEnd };
    }
    if (body.calls.length === 0) return { calls, end: calls.length > 0 ? end : body.end };
    for (const call of body.calls) calls.push(call);
    end = body.end;
  }
  const next = skipSpace(text, end);
  return { calls, end: isArray && text[next] === ']' ? next + 1 : end };
};
