import { getOrCreate, floorIndex } from '../../collections';
import type { JsonDocument } from '../../json/document';
import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import { shorten } from '../../text';
import { describeCall } from '../explain/wording';
import { defineRules, toFinding, type RuleFinding } from '../rule';
import { findModelJson } from './model-json';

const RULES = { 'syntax/duplicate-key': { severity: 'warning', explains: ['invalid-arguments'] } } as const;

type DuplicateFinding = RuleFinding<keyof typeof RULES>;

const startsByDocument = new WeakMap<JsonDocument, number[]>();

/** Reports keys that appear more than once in an object. `subject` is a phrase like "the arguments of get_ticket". */
export function duplicateKeys(value: JsonNode, subject: string): DuplicateFinding[] {
  const { document } = value;
  const { duplicates, passage } = document;
  if (duplicates.length === 0) return [];
  const starts = getOrCreate(startsByDocument, document, () => duplicates.map(({ start }) => start));
  const { start, end } = value.locate();
  const findings = new Map<string, DuplicateFinding>();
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
    const message = `${pointer} appears ${times} in ${subject}, ${effect}.`;
    const place = { span: () => passage.span(duplicate.start, duplicate.end) };
    findings.set(pointer, toFinding(RULES, { rule: 'syntax/duplicate-key', message, pointer, place }));
  }
  return [...findings.values()];
}

const hasDuplicates = (node: JsonNode | undefined): node is JsonNode =>
  node !== undefined && node.document.duplicates.length > 0;

export const repeatedKeys = defineRules({
  phase: 'syntax',
  rules: RULES,
  *check(run) {
    for (const { payload, owner, subject } of findModelJson(run, ({ node }) => hasDuplicates(node))) {
      if (payload.node) for (const finding of duplicateKeys(payload.node, subject)) yield { ...finding, ...owner };
    }
    for (const call of run.checks.keys()) {
      const result = call.server?.result;
      if (result?.kind !== 'result' || !hasDuplicates(result.structured)) continue;
      for (const finding of duplicateKeys(result.structured, `the structuredContent of ${describeCall(call)}`))
        yield { ...finding, call, part: 'result' };
    }
  },
});
