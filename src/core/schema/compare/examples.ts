import type { Schema } from '../../formats/events';
import { stringify } from '../../json/exact';
import { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import { LIMITS } from '../../limits';
import { draftOf } from '../dialect';
import { formOf } from '../keywords';
import { rejectingKeywordAmong } from '../meaning/rejection';
import type { Validator } from '../validator';
import type { Violation } from '../violation';
import { certainlyAccepts } from './acceptance';
import type { Mismatch } from './mismatch';
import { narrowedTo } from './narrow';

/** An example that is proved without compiling the two schemas, which takes much longer than comparing them. */
export function provedExample(
  mismatch: Mismatch,
  accepting: JsonNode,
  rejecting: JsonNode,
  validator: Validator,
): string | undefined {
  const { rule } = mismatch;
  const keyword = typeof rule.key === 'number' && rule.parent?.key === 'required' ? rule.parent : rule;
  if (keyword.value !== false && !formOf(keyword, draftOf(rejecting))) return undefined;
  const example = mismatch
    .candidates()
    .slice(0, LIMITS.exampleTries)
    .find(
      (value) =>
        rejectingKeywordAmong(rejecting, [rejecting], value)?.pointer === keyword.pointer &&
        certainlyAccepts(accepting, [accepting], value, validator),
    );
  return example === undefined ? undefined : stringify(example);
}

/** A wrong `format` does not fail a validation, but a server that parses the text rejects it. */
export async function findExample(
  mismatch: Mismatch,
  accepting: Schema,
  rejecting: Schema,
  validator: Validator,
): Promise<string | undefined> {
  const isFormat = mismatch.rule.key === 'format';
  const isAtMismatch = ({ value: { pointer }, property }: Violation): boolean => {
    const at = `${property === undefined ? pointer : childPointer(pointer, property)}/`;
    return at.startsWith(`${mismatch.pointer}/`) || `${mismatch.pointer}/`.startsWith(at);
  };
  const texts = new Set(mismatch.candidates().map((value) => stringify(value)));
  let withBadFormat: string | undefined;
  for (const text of [...texts].slice(0, LIMITS.exampleTries)) {
    const value = JsonNode.parse(text) as JsonNode;
    const rejection = await validator.bind(narrowedTo(value, rejecting)).validate(value);
    if (
      rejection.state === 'unchecked' ||
      !(isFormat ? rejection.badFormats : rejection.violations)?.some(isAtMismatch)
    )
      continue;
    const acceptance = await validator.bind(narrowedTo(value, accepting)).validate(value);
    if (acceptance.state !== 'passed') continue;
    if (!acceptance.badFormats?.length) return text;
    if (!isFormat) withBadFormat ??= text;
  }
  return withBadFormat;
}
