import type { JsonNode } from '../../../json/node';
import type { Json } from '../../../json/value';
import { brief } from '../../../json/wording';
import { firstRepeat, isExclusive } from '../../../schema/engines/exact-keywords';
import { FORMAT_SAMPLES } from '../../../schema/formats';
import type { Violation } from '../../../schema/violation';
import { count, quote, shorten } from '../../../text';
import { leaveOut, type ExplainContext, type ValueCause } from './cause';
import { describeBriefly, formatValue, keyList } from './wording';

/** Causes that need no analysis: the message only restates the keyword. */

interface Wording {
  id: ValueCause['id'];
  /** The text that follows the name of the part. */
  describe(violation: Violation, owner: string): string;
  /** What the keyword asks for, such as "at least 1". */
  demand?: (violation: Violation) => string;
}

const keywordValue = ({ schema, keyword, rule }: Violation): string => brief(schema.get(keyword) ?? rule, 120);

function describeBound(violation: Violation): string {
  const { keyword, schema } = violation;
  const [inclusive, exclusive] = /^min|Min/.test(keyword) ? ['at least', 'more than'] : ['at most', 'less than'];
  return `${isExclusive(schema, keyword) ? exclusive : inclusive} ${keywordValue(violation)}`;
}

function describeSize(node: JsonNode): string {
  const { value } = node;
  if (typeof value === 'string')
    return count(value.replace(/[\ud800-\udbff][\udc00-\udfff]/g, ' ').length, 'character');
  return Array.isArray(value) ? count(value.length, 'item') : count(node.children().length, 'property', 'properties');
}

function describeContains({ schema }: Violation): string {
  const min = schema.get('minContains')?.text ?? '1';
  const max = schema.get('maxContains')?.text;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `exactly ${max}` : `${min} to ${max}`;
}

/** For messages of the form "is 5, but tide wants …". */
function wants(id: Wording['id'], expected: (violation: Violation) => string): Wording {
  return {
    id,
    demand: expected,
    describe: (violation, owner) =>
      `is ${describeBriefly(violation.value)}, but ${owner} wants ${expected(violation)}.`,
  };
}

const range = wants('range', describeBound);

const size: Wording = {
  id: 'length',
  demand: (violation) => `a length of ${describeBound(violation)}`,
  describe: (violation, owner) =>
    `has ${describeSize(violation.value)}, but ${owner} wants ${describeBound(violation)}.`,
};

const tooManyItems: Wording = {
  id: 'length',
  describe({ value, schema, keyword }, owner) {
    const tupleLength = schema.items(keyword === 'items' ? 'prefixItems' : 'items').length;
    const max = keyword === 'unevaluatedItems' ? 'those it describes' : tupleLength;
    return `has ${describeSize(value)}, but ${owner} allows no more than ${max}.`;
  },
};

const WORDINGS: Record<string, Wording> = {
  minimum: range,
  maximum: range,
  exclusiveMinimum: range,
  exclusiveMaximum: range,
  multipleOf: wants('range', (violation) => `a multiple of ${keywordValue(violation)}`),
  minLength: size,
  maxLength: size,
  minItems: size,
  maxItems: size,
  minProperties: size,
  maxProperties: size,
  items: tooManyItems,
  additionalItems: tooManyItems,
  unevaluatedItems: tooManyItems,
  pattern: wants('pattern', ({ schema }) => `it to match ${shorten(schema.string('pattern')!, 120)}`),
  format: {
    id: 'format',
    demand: (violation) => `the format ${keywordValue(violation)}`,
    describe({ value, schema }, owner) {
      const format = schema.string('format')!;
      const sample = FORMAT_SAMPLES.has(format) ? `, such as "${FORMAT_SAMPLES.get(format)}"` : '';
      return `is ${describeBriefly(value)}, but ${owner} asks for the format ${format}${sample}. Many validators reject that.`;
    },
  },
  contains: {
    id: 'invalid',
    describe: (violation, owner) =>
      `must have ${describeContains(violation)} of its items match ${keywordValue(violation)} for ${owner}, and does not.`,
  },
  not: {
    id: 'invalid',
    describe(violation, owner) {
      const negated = violation.schema.get('not');
      const names =
        negated?.children().length === 1 ? negated.items('required').map(({ value }) => value as string) : [];
      if (names.length > 0)
        return `has ${keyList(names)}, which ${owner} does not allow${names.length > 1 ? ' together' : ''}.`;
      return `is ${describeBriefly(violation.value)}, which ${owner} forbids with "not": ${keywordValue(violation)}.`;
    },
  },
  oneOf: {
    id: 'union',
    describe: ({ value, alternatives }, owner) =>
      `is ${describeBriefly(value)}, which matches ${alternatives ? 'no' : 'more than one'} branch of a oneOf, but ${owner} wants exactly one.`,
  },
  anyOf: {
    id: 'union',
    describe: ({ value }, owner) =>
      `is ${describeBriefly(value)}, which matches none of the forms that ${owner} allows.`,
  },
};

/** Any other keyword can fail only through a `$ref` to a meta-schema. */
const META_SCHEMA = wants('invalid', () => 'a valid JSON Schema there');

/** The cause and the demand of a keyword. It does not use the violation's value. */
export function describeConstraint(violation: Violation): { id: ValueCause['id']; demand?: string } {
  if (violation.keyword === 'uniqueItems') return { id: 'duplicate-item', demand: 'each item once' };
  const wording = WORDINGS[violation.keyword];
  const hasValue = violation.rule.value !== null;
  return { id: wording?.id ?? 'invalid', demand: hasValue ? wording?.demand?.(violation) : undefined };
}

export function constraintCause(violation: Violation, { nameOf, owner }: ExplainContext): ValueCause {
  const { keyword, value, property } = violation;
  const [earlier, repeat] =
    keyword === 'uniqueItems' ? (firstRepeat(value.value as Json[])?.map((index) => value.get(index)) ?? []) : [];
  if (earlier && repeat) {
    const describe = (): string =>
      `${nameOf(repeat)} repeats ${nameOf(earlier)}, ${formatValue(repeat.exact)}, but ${owner} wants each item once.`;
    return { id: 'duplicate-item', part: repeat, violation, describe, suggest: () => leaveOut(repeat) };
  }
  if (keyword === 'propertyNames' && property !== undefined) {
    const describe = (): string =>
      `${nameOf(value)} has the key ${quote(property)}, but ${owner} wants keys that match ${keywordValue(violation)}.`;
    return { id: 'unknown-key', part: value.get(property)!, isAtKey: true, violation, describe };
  }
  if (keyword === 'false') {
    const describe = (): string => `${nameOf(value)} is ${describeBriefly(value)}, but ${owner} allows no value there.`;
    const suggest = typeof value.key === 'string' ? () => leaveOut(value) : undefined;
    return { id: 'invalid', part: value, violation, describe, suggest };
  }
  const wording = WORDINGS[keyword] ?? META_SCHEMA;
  const describe = (): string => `${nameOf(value)} ${wording.describe(violation, owner)}`;
  return { id: wording.id, part: value, violation, describe };
}
