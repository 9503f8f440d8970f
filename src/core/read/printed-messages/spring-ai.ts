import type { Passage } from '../../json/passage';
import type { ParsedValue } from '../attempt';
import { matchAt } from '../cursor';
import { groupRange, JsonBuilder } from './json-builder';

export const SPRING_MESSAGE =
  /(?:User|System)Message\{(?:textC|c)ontent='|\w{0,20}AssistantMessage \[messageType=|ToolResponseMessage\{responses=\[/g;
const TEXT = /^(User|System)Message\{\w+='([^]*?)', (?:properties|metadata|messageType)=/d;
const ASSISTANT_CALLS = /^[^[]*\[messageType=ASSISTANT, toolCalls=\[([^]*?)\], textContent=/d;
const ASSISTANT_TEXT = /([^]*?), (?:metadata|reasoningContent|prefix|media)=/dy;
const RESULTS = /^ToolResponseMessage\{responses=\[([^]*?)\], messageType=TOOL/d;
const CALL = /ToolCall\[id=([^,]{0,200}), type=\w{0,20}, name=([^,]{0,200}), arguments=/dg;
const RESULT = /ToolResponse\[id=([^,]{0,200}), name=([^,]{0,200}), responseData=/dg;
/** The rest of a message, if another one follows it in a list. */
const METADATA = /^[^\n]{0,2000}[}\]], $/;

/** Adds Java records, whose last value runs to the bracket before the next record. */
function addRecords(json: JsonBuilder, list: string, start: number, opening: RegExp, lastKey: string): void {
  const records = [...list.matchAll(opening)];
  records.forEach((record, index) => {
    const end = list.lastIndexOf(']', records[index + 1]?.index);
    const from = record.index + record[0].length;
    json.at = start + record.index;
    json
      .open('{')
      .member('id', groupRange(record, 1, start))
      .member('name', groupRange(record, 2, start));
    json.member(lastKey, [start + from, start + Math.max(from, end)]).close('}');
  });
}

/** Returns the length of the part that was read, or undefined if the print is incomplete. */
function addMessage(json: JsonBuilder, print: string, start: number): number | undefined {
  const open = (type: string): JsonBuilder => json.open('{').open('"messageType":').close(`"${type}"`);
  const text = TEXT.exec(print);
  if (text?.[1]) {
    open(text[1])
      .member('text', groupRange(text, 2, start))
      .close('}');
    return text[0].length;
  }
  const results = RESULTS.exec(print);
  if (results) {
    open('TOOL').open('"responses":[');
    addRecords(json, results[1] ?? '', groupRange(results, 1, start)[0], RESULT, 'responseData');
    json.close(']}');
    return results[0].length;
  }
  const calls = ASSISTANT_CALLS.exec(print);
  const answer = calls && matchAt(ASSISTANT_TEXT, print, calls[0].length);
  if (!calls || !answer) return undefined;
  open('ASSISTANT').open('"toolCalls":[');
  addRecords(json, calls[1] ?? '', groupRange(calls, 1, start)[0], CALL, 'arguments');
  json.close(']');
  if (answer[1] !== 'null') json.member('text', groupRange(answer, 1, start));
  json.close('}');
  return calls[0].length + answer[0].length;
}

/** Reads the `toString()` of one Spring AI message, or of a list of them. */
export function readSpringMessages(passage: Passage, start: number): ParsedValue | undefined {
  const { text } = passage;
  const json = new JsonBuilder(passage, start).open('[');
  let end: number | undefined;
  for (let at = start; ;) {
    const opening = matchAt(SPRING_MESSAGE, text, at)?.[0] ?? '';
    const next = matchAt(SPRING_MESSAGE, text, at + opening.length)?.index ?? text.length;
    json.at = at;
    const length = addMessage(json, text.slice(at, next), at);
    if (length === undefined) break;
    end = at + length;
    if (next === text.length || !METADATA.test(text.slice(end, next))) break;
    at = next;
  }
  const node = end === undefined ? undefined : json.close(']').finish();
  return node && end !== undefined ? { node, syntax: 'a printed object', end, isDump: true } : undefined;
}
