import { getOrCreate } from '../../../collections';
import type { JsonNode } from '../../../json/node';
import type { Range } from '../../../json/passage';
import type { Payload } from '../../../json/payload';
import { skipSpace, stringEnd } from '../../../json/tokens';
import type { ValueEdit } from './cause';

type Splice = Range & { text: string };

/** The payload's text with the edits made, and nothing else altered. Of two that overlap, the first counts. */
export function applyEdits(payload: Payload, edits: readonly ValueEdit[]): string {
  const { text } = payload.passage;
  const shift = skipSpace(text, 0) - payload.node!.locate().start;
  const splices: Splice[] = [];
  const removed = new Map<unknown, JsonNode[]>();
  for (const { part, value, key, member } of edits) {
    const { keyStart, start, end } = part.locate();
    if (value !== undefined) splices.push({ start, end, text: value });
    else if (member !== undefined) splices.push({ start: keyStart, end, text: member });
    else if (key === undefined) getOrCreate(removed, part.parent!.value, () => []).push(part);
    else
      splices.push({
        start: keyStart,
        end: stringEnd(part.document.passage.text, keyStart),
        text: JSON.stringify(key),
      });
  }
  let after = '';
  let at = 0;
  for (const splice of [...splices, ...[...removed.values()].flatMap(removals)].sort((a, b) => a.start - b.start)) {
    if (splice.start + shift < at) continue;
    after += text.slice(at, splice.start + shift) + splice.text;
    at = splice.end + shift;
  }
  return after + text.slice(at);
}

/** A member takes the comma after it along, or the one before it where no member follows. */
function removals(siblings: JsonNode[]): Splice[] {
  const parent = siblings[0]!.parent!;
  const members = parent.document.members(parent.locate().start);
  const keys = new Set(siblings.map(({ key }) => String(key)));
  const lastKept = members.findLastIndex(({ key }) => !keys.has(String(key)));
  return members.flatMap(({ key, keyStart, end }, index) => {
    if (!keys.has(String(key))) return [];
    if (index < lastKept) return { start: keyStart, end: members[index + 1]!.keyStart, text: '' };
    return { start: members[index - 1]?.end ?? keyStart, end, text: '' };
  });
}
