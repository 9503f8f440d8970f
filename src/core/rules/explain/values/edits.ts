import { getOrCreate } from '../../../collections';
import type { JsonNode } from '../../../json/node';
import type { Range } from '../../../json/passage';
import { skipSpace, stringEnd } from '../../../json/tokens';
import type { ValueEdit } from './cause';

type Splice = Range & { text: string };

/** Applies edits to `text`, the source of `root`, and keeps all other characters. If two overlap, the first wins. */
export function applyEdits(text: string, root: JsonNode, edits: readonly ValueEdit[]): string {
  const shift = skipSpace(text, 0) - root.locate().start;
  const splices: Splice[] = [];
  const removedByParent = new Map<unknown, { parent: JsonNode; keys: Set<string> }>();
  for (const { part, value, key, member } of edits) {
    const { keyStart, start, end } = part.locate();
    const { parent, document } = part;
    if (value !== undefined) splices.push({ start, end, text: value });
    else if (member !== undefined) splices.push({ start: keyStart, end, text: member });
    else if (key !== undefined)
      splices.push({ start: keyStart, end: stringEnd(document.passage.text, keyStart), text: JSON.stringify(key) });
    else if (parent)
      getOrCreate(removedByParent, parent.value, () => ({ parent, keys: new Set<string>() })).keys.add(
        String(part.key),
      );
  }
  const removed = [...removedByParent.values()].flatMap(({ parent, keys }) => removals(parent, keys));
  let after = '';
  let at = 0;
  for (const splice of [...splices, ...removed].sort((a, b) => a.start - b.start)) {
    if (splice.start + shift < at) continue;
    after += text.slice(at, splice.start + shift) + splice.text;
    at = splice.end + shift;
  }
  return after + text.slice(at);
}

/** Removes each member together with the comma after it, or the comma before it if no member follows. */
function removals(parent: JsonNode, keys: ReadonlySet<string>): Splice[] {
  const members = parent.document.members(parent.locate().start);
  const lastKept = members.findLastIndex(({ key }) => !keys.has(String(key)));
  return members.flatMap(({ key, keyStart, end }, index) => {
    if (!keys.has(String(key))) return [];
    const next = members[index + 1];
    if (next && index < lastKept) return { start: keyStart, end: next.keyStart, text: '' };
    return { start: members[index - 1]?.end ?? keyStart, end, text: '' };
  });
}
