import { getOrCreate, floorIndex } from '../../collections';
import type { JsonDocument } from '../../json/document';
import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import { shorten } from '../../text';
import type { Finding } from '../finding';

const startsByDocument = new WeakMap<JsonDocument, number[]>();

/** Reports keys that appear more than once in an object. `subject` is a phrase like "the arguments of get_ticket". */
export function duplicateKeys(value: JsonNode, subject: string): Finding[] {
  const { document } = value;
  const { duplicates, passage } = document;
  if (duplicates.length === 0) return [];
  const starts = getOrCreate(startsByDocument, document, () => duplicates.map(({ start }) => start));
  const { start, end } = value.locate();
  const findings = new Map<string, Finding>();
  for (let i = floorIndex(starts, start); ; i++) {
    const duplicate = duplicates[i];
    if (!duplicate || duplicate.start >= end) break;
    const pointer = duplicate.pointer.slice(value.pointer.length);
    if (duplicate.start < start || findings.has(pointer)) continue;
    const { parent } = value.nearest(pointer);
    const uses = parent ? document.members(parent.locate().start).filter(({ key }) => key === duplicate.key) : [];
    // Ignore duplicates inside a member that a later duplicate replaced, because that member is never used.
    if (!uses.some(({ keyStart }) => keyStart === duplicate.start)) continue;
    const previous = findings.size === LIMITS.duplicateKeyFindings && [...findings.values()].at(-1);
    if (previous) {
      previous.message += ' There are more repeated keys after this one.';
      break;
    }
    const texts = uses.map((use) => shorten(passage.text.slice(use.start, use.end), 40));
    const [first, last] = [texts[0], texts.at(-1)];
    const times = uses.length === 2 ? 'twice' : `${uses.length} times`;
    const effect =
      first === last
        ? `with the value ${last}. Strict parsers reject a repeated key`
        : `first as ${first} and last as ${last}. Callbench and most parsers use the last, but others keep the first or reject the text`;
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
