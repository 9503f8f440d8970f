import { jsonIn } from '../../json/embedded';
import { slice, type Passage } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { matchAt } from '../../read/cursor';
import { quote } from '../../text';
import { brokenBodyEnd, jsonArguments } from './json-body';
import { callOfMembers, groupOf, type WrittenMember } from './members';
import type { BodyReader, MarkupError } from './written-call';

/** The patterns of a syntax that puts each argument between tags. It is not XML: nothing is escaped. */
interface Tags {
  /** Opens a value. Group 1 is the parameter's name. */
  open: string;
  /** Closes a value. */
  close: string;
  /** Closes the call. */
  end: string;
}

/** Templates put a line break at each end of a value. Other white space belongs to the value. */
function valueBetween(passage: Passage, start: number, end: number): Passage {
  const written = passage.text.slice(start, end);
  const from = start + (/^\r?\n/.exec(written)?.[0].length ?? 0);
  return slice(passage, from, Math.max(from, end - (/\r?\n$/.exec(written)?.[0].length ?? 0)));
}

/** DeepSeek's tags say whether a value is a string. */
function typeIn(tag: string): WrittenMember['type'] {
  if (tag.includes('string="true"')) return 'string';
  return tag.includes('string="false"') ? 'json' : 'untyped';
}

export function taggedArguments(tags: Tags): BodyReader {
  const open = new RegExp(tags.open, 'y');
  const end = new RegExp(tags.end, 'y');
  const valueEnd = new RegExp(`(?<close>${tags.close})|${tags.open}|${tags.end}`, 'g');

  return (passage, start, name) => {
    const { text } = passage;
    if (text[skipSpace(text, start)] === '{') return jsonArguments(passage, start, name);
    const members: WrittenMember[] = [];
    let error: MarkupError | undefined;
    let at = start;
    for (let tag; (tag = matchAt(open, text, skipSpace(text, at)));) {
      const key = groupOf(passage, tag);
      const from = open.lastIndex;
      const next = matchAt(valueEnd, text, from);
      const value = valueBetween(passage, from, next?.index ?? brokenBodyEnd(text, from));
      const type = typeIn(tag[0]);
      members.push({ key, value, type });
      const place = { start: tag.index, end: from };
      if (!next) {
        error = { ...place, clause: `the text ends inside the value of ${key.text}`, isCut: true };
        return callOfMembers(passage, { name, start, end: brokenBodyEnd(text, from), error }, members, false);
      }
      if (!next.groups?.close) error ??= { ...place, clause: `the value of ${key.text} has no closing tag` };
      else if (type === 'json' && !jsonIn(value))
        error ??= { ...place, clause: `the value of ${key.text} has string="false" but is not JSON` };
      at = next.index + (next.groups?.close?.length ?? 0);
    }
    const after = skipSpace(text, at);
    if (matchAt(end, text, after))
      return callOfMembers(passage, { name, start, end: end.lastIndex, error }, members, true);

    const restEnd = brokenBodyEnd(text, at);
    const rest = text.slice(after, restEnd);
    // Only the closing tag of the call is missing. Servers often remove it as a stop token.
    if (rest === '' && members.length > 0)
      return callOfMembers(passage, { name, start, end: at, error }, members, true);
    const isCut = restEnd >= text.trimEnd().length;
    const clause = isCut
      ? 'the text ends inside the call'
      : `${quote(rest, 40)} is where a parameter or the closing tag belongs`;
    error = { start: Math.min(after, restEnd - 1), end: restEnd, clause, isCut };
    return callOfMembers(passage, { name, start, end: restEnd, error }, members, false);
  };
}
