import { getOrCreate, floorIndex } from '../../collections';
import type { JsonDocument } from '../../json/document';
import type { JsonNode } from '../../json/node';
import { shorten } from '../../text';
import type { Finding } from '../finding';

/** How many repeated keys of one value are named. */
const MOST = 10;

const startsByDocument = new WeakMap<JsonDocument, number[]>();

/** The keys that one object of the value has twice. `subject` is such as "the arguments of get_ticket". */
export function duplicateKeys(value: JsonNode, subject: string): Finding[] {
  const { document } = value;
  const { duplicates, passage } = document;
  if (duplicates.length === 0) return [];
  const starts = getOrCreate(startsByDocument, document, () => duplicates.map(({ start }) => start));
  const { start, end } = value.locate();
  const findings = new Map<string, Finding>();
  for (let i = floorIndex(starts, start); starts[i]! < end && findings.size < MOST; i++) {
    const duplicate = duplicates[i]!;
    const pointer = duplicate.pointer.slice(value.pointer.length);
    if (duplicate.start < start || findings.has(pointer)) continue;
    const { parent } = value.nearest(pointer);
    const uses = parent ? document.members(parent.locate().start).filter(({ key }) => key === duplicate.key) : [];
    // Inside a member that a later duplicate replaced, only that outer one matters.
    if (!uses.some(({ keyStart }) => keyStart === duplicate.start)) continue;
    const [first, last] = [uses[0]!, uses.at(-1)!].map((use) => shorten(passage.text.slice(use.start, use.end), 40));
    const times = uses.length === 2 ? 'twice' : `${uses.length} times`;
    const effect =
      first === last
        ? `with the value ${last}. Strict parsers refuse a repeated key`
        : `first as ${first} and last as ${last}. The last is checked here, but other parsers keep the first or refuse the text`;
    findings.set(pointer, {
      rule: 'syntax/duplicate-key',
      severity: 'warning',
      message: `${pointer} appears ${times} in ${subject}, ${effect}.`,
      pointer,
      place: { span: () => passage.span(duplicate.start, duplicate.end) },
    });
  }
  return [...findings.values()];
}
