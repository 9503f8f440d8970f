import type { Range } from '../json/passage';
import { isSyntaxError, scan } from '../json/scan';
import { skipSpace } from '../json/tokens';

/** A tool call that a model wrote into its text, and that the server did not parse. */
export interface TextCall extends Range {
  name: string;
  /** The name of the call syntax, for messages. */
  syntax: string;
  /** It has no template marker, so it may be ordinary text. */
  isBare: boolean;
  /** If set, the text is a call only if the tool has this parameter. */
  parameter?: string;
}

const NAME = String.raw`([\w.:/-]{1,130})`;
/** A JSON call's name, which may follow its arguments. */
const JSON_NAME = String.raw`[[{](?:[^]{0,2000}?[{,])??\s{0,40}["'](?:name|tool|tool_name)["']\s{0,9}:\s{0,9}["']${NAME}["']`;
const GAP = String.raw`\s{0,40}`;

/** Each pattern runs from a template's opening marker to the tool's name. The first pattern that matches is used. */
const TEMPLATES: [syntax: string, pattern: string][] = [
  ['Qwen3-Coder', String.raw`(?:<tool_call>${GAP})?<function=${NAME}[>{(]`],
  [
    'Hermes',
    String.raw`<\|?(?:tool_calls?|TOOLCALL|function_calls?|tool_use|tools)\|?>${GAP}(?:\x60{3}\w{0,9}${GAP})?${JSON_NAME}`,
  ],
  ['GLM', String.raw`<tool_call>${GAP}${NAME}${GAP}(?:<arg_key>|</tool_call>|[({])`],
  ['Mistral', String.raw`\[TOOL_CALLS\]${GAP}${JSON_NAME}`],
  ['Mistral', String.raw`\[TOOL_CALLS\]${GAP}${NAME}(?:\[ARGS\]|\[CALL_ID\]|\{)`],
  ['Llama', String.raw`<\|python_tag\|>${GAP}${JSON_NAME}`],
  ['Llama', String.raw`<\|(?:python_tag|python_start|tool_call_start)\|>${GAP}\[?${NAME}\(`],
  ['Harmony', String.raw`\bto=functions\.([\w.-]{1,130}?)(?:json)?(?=[\s<{])`],
  ['DeepSeek', String.raw`<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?${NAME}`],
  ['DeepSeek', String.raw`<｜DSML｜invoke name="${NAME}"`],
  ['Kimi', String.raw`<\|tool_call_begin\|>${GAP}(?:functions\.)?([\w.-]{1,130})`],
  ['Gemma', String.raw`<\|tool_call>call:${NAME}`],
  ['LM Studio', String.raw`\[TOOL_REQUEST\]${GAP}${JSON_NAME}`],
  ['Gemini', String.raw`(?:\x60{3}tool_code${GAP}(?:print\()?(?:default_api\.)?|print\(default_api\.)${NAME}\(`],
  ['Phi', String.raw`\bfunctools${JSON_NAME}`],
  ['XML', String.raw`<(?:use_mcp_tool|tool_use|tool_call|invoke)>[^]{0,200}?<(?:tool_)?name>${NAME}<`],
  ['XML', String.raw`<(?:\w{1,12}:)?invoke name="${NAME}"`],
];

/** Every syntax contains one of these, and searching for them is much faster than running the patterns. */
const CALL_MARKERS = ['<', '{', '(', '[', 'Action:'];
const MARKED = new RegExp(TEMPLATES.map(([, pattern]) => pattern).join('|'), 'g');
const BARE_JSON = /^[ \t]{0,8}(?=[[{])|[:.] (?=\{)/gm;
const NAME_MEMBER =
  /["'](?:name|tool|(?:tool|recipient)_name|function|action)["']\s*:\s*["'](?:functions\.)?([\w.:/-]{1,130})["']/;
const ARGUMENTS_KEY = /["'](?:arguments|parameters|params|args|(?:tool_|action_)?input)["']\s*:/;
const REACT = /^Action: ?([\w.-]{1,130})\r?\nAction Input:/m;
const PYTHONIC =
  /^[ \t]{0,8}(?:\[|print\()?(?:(?:Tool call|Calling(?: tool)?):? )?(?:default_api\.|functions\.)?([\w.-]{1,130})(?:\(\s{0,9}(?:\w{1,80}\s?=|\{|\))|:? ?\{")/m;
/** The tool's name as an element, with its arguments as elements inside. */
const ELEMENT = /^<([\w.-]{1,130})>\s{0,40}<([\w-]{1,130})>/m;
const EXAMPLE_PHRASE =
  /\b(?:example|e\.g|for instance|looks? like|like (?:this|so)|such as|would|how to|you (?:can|could)|I (?:called|used|ran|sent)|format|syntax|template)\b/i;

/** Whether the text at `start` is quoted to show what a call looks like. */
function isQuoted(text: string, start: number): boolean {
  const before = text.slice(Math.max(0, start - 300), start);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return line.replaceAll('```', '').split('`').length % 2 === 0 || EXAMPLE_PHRASE.test(before);
}

/** A marker at the start of a line is always a call if the text also ends like a call. */
function isRealCall(text: string, start: number): boolean {
  return !isQuoted(text, start) || (text[start - 1] === '\n' && /[>\]}]$/.test(text.trimEnd()));
}

function markedCalls(text: string): TextCall[] {
  const calls: TextCall[] = [];
  for (const match of text.matchAll(MARKED)) {
    const { index: start, 0: opening } = match;
    if (!isRealCall(text, start)) continue;
    const group = match.findIndex((name, index) => index > 0 && name !== undefined);
    const name = match[group];
    const [syntax] = TEMPLATES[group - 1] ?? [];
    if (name && syntax) calls.push({ name, syntax, start, end: start + opening.length, isBare: false });
  }
  return calls;
}

/** `{"name": …, "arguments": …}` at the start of a line or a sentence, followed by nothing, a fence or more calls. */
function jsonCall(text: string): TextCall | undefined {
  BARE_JSON.lastIndex = 0;
  if (!BARE_JSON.test(text)) return undefined;
  const start = BARE_JSON.lastIndex;
  const head = text.slice(start, start + 2000);
  const name = NAME_MEMBER.exec(head)?.[1];
  if (name === undefined || !ARGUMENTS_KEY.test(head)) return undefined;
  // A definition has the same keys as Llama's call.
  if (/"parameters"\s*:\s*\{\s*"(?:type"\s*:\s*"object|properties)"/.test(head)) return undefined;
  const scanned = scan(text, start);
  const end = isSyntaxError(scanned) ? text.length : scanned.end;
  if (!/^\s*(?:$|```|[;{<])/.test(text.slice(end)) || isQuoted(text, start)) return undefined;
  return { name, syntax: 'JSON', start, end, isBare: true };
}

/** `tide(port="Brest")` at the start of a line, in a text that ends with it. */
function pythonCall(text: string): TextCall | undefined {
  const end = text.trimEnd().length;
  const match = /[)}]\]?\s*(?:```)?$/.test(text.slice(Math.max(0, end - 40), end)) ? PYTHONIC.exec(text) : null;
  // A code fence after prose is an example for the reader.
  if (!match?.[1] || isQuoted(text, match.index) || text.lastIndexOf('```', match.index) > skipSpace(text, 0))
    return undefined;
  return { name: match[1], syntax: 'code', start: match.index, end, isBare: true };
}

function elementCall(text: string): TextCall | undefined {
  const match = ELEMENT.exec(text);
  const trimmed = text.trimEnd();
  if (!match?.[1] || !trimmed.endsWith(`</${match[1]}>`) || isQuoted(text, match.index)) return undefined;
  return { name: match[1], parameter: match[2], syntax: 'XML', start: match.index, end: trimmed.length, isBare: true };
}

function reactCall(text: string): TextCall | undefined {
  const match = REACT.exec(text);
  if (!match?.[1] || isQuoted(text, match.index)) return undefined;
  return { name: match[1], syntax: 'ReAct', start: match.index, end: match.index + match[0].length, isBare: true };
}

/** The calls written in a model's text. Examples that it quotes are left out. */
export function findTextCalls(text: string): TextCall[] {
  if (!CALL_MARKERS.some((marker) => text.includes(marker))) return [];
  const marked = markedCalls(text);
  if (marked.length > 0) return marked;
  const bare = reactCall(text) ?? jsonCall(text) ?? pythonCall(text) ?? elementCall(text);
  return bare ? [bare] : [];
}
