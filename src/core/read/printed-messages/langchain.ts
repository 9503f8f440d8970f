import type { Passage } from '../../json/passage';
import type { ParsedValue } from '../attempt';
import { matchAt } from '../cursor';
import { groupRange, JsonBuilder } from './json-builder';

const TITLE = /={10,60} ?(Human|Ai|AI|Tool|System) ?Message(?:Chunk)? ?={10,60}[ \t]*(?:\r?\n|$)/y;
const NEXT_TITLE = /^={10,60} ?\w{2,6} ?Message/gm;
/** Nothing marks the end of the last message, so it ends where other input may start. */
const LAST_END = /^```|(?<=\S\r?\n)(?<!^Name: .{0,130}\r?\n)\r?\n(?=[{[])/gm;
const NAME = /^Name: (.*)\r?\n/d;
const CALLS = /^(?:Invalid )?Tool Calls:\r?$/m;
const CALL = /^ {2}(\S{1,130}) \((.{0,200})\)\r?\n Call ID: .*\r?\n(?: {2}Error: .*\r?\n)?(?: {2}Args:.*)?/dgm;
const ARGUMENT = /^ {4}([\w$-]{1,130}): ?/dgm;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

function trimmedRange(text: string, start: number, end: number): [number, number] {
  const part = text.slice(start, end);
  const from = end - part.trimStart().length;
  return [from, from + part.trim().length];
}

/** The print has no quotes, so 7 may be the string "7". The arguments are shown and not validated. */
function addArguments(json: JsonBuilder, text: string, start: number, end: number): void {
  const keys = [...text.slice(start, end).matchAll(ARGUMENT)];
  json.open('"args":{').markGap();
  keys.forEach((key, index) => {
    const next = keys[index + 1];
    const [from, to] = trimmedRange(text, start + key.index + key[0].length, next ? start + next.index : end);
    json.open(`"${key[1]}":`).value(from, to, NUMBER.test(text.slice(from, to)));
  });
  json.close('}');
}

function addCalls(json: JsonBuilder, text: string, start: number, end: number): void {
  const calls = [...text.slice(start, end).matchAll(CALL)];
  json.open('"tool_calls":[');
  calls.forEach((call, index) => {
    const next = calls[index + 1];
    json.at = start + call.index;
    json
      .open('{')
      .member('name', groupRange(call, 1, start))
      .member('id', groupRange(call, 2, start));
    addArguments(json, text, start + call.index + call[0].length, next ? start + next.index : end);
    json.close('}');
  });
  json.close(']');
}

function addMessage(json: JsonBuilder, type: string, text: string, start: number, end: number): void {
  const body = text.slice(start, end);
  const name = NAME.exec(body);
  const callsAt = type === 'ai' ? body.search(CALLS) : -1;
  json.open('{').open('"type":').close(`"${type}"`);
  if (name) json.member('name', groupRange(name, 1, start));
  json.member('content', trimmedRange(text, start + (name?.[0].length ?? 0), callsAt < 0 ? end : start + callsAt));
  if (callsAt >= 0) addCalls(json, text, start + callsAt, end);
  json.close('}');
}

/** Reads the output of `pretty_print()` as a list of messages. */
export function readPrettyPrint(passage: Passage, start: number): ParsedValue | undefined {
  const { text } = passage;
  if (!matchAt(TITLE, text, start)) return undefined;
  // A loop over a stream prints only the last message of each state, so results may be missing.
  const json = new JsonBuilder(passage, start).open('[').markGap();
  let end = start;
  for (let title = matchAt(TITLE, text, end); title?.[1]; title = matchAt(TITLE, text, end)) {
    const bodyStart = end + title[0].length;
    json.at = end;
    end = (matchAt(NEXT_TITLE, text, bodyStart) ?? matchAt(LAST_END, text, bodyStart))?.index ?? text.length;
    addMessage(json, title[1].toLowerCase(), text, bodyStart, end);
  }
  const node = json.close(']').finish();
  return node && { node, syntax: 'pretty_print() output', end, isDump: true };
}
