import type { Json } from '../../../json/value';
import { brief } from '../../../json/wording';
import { firstRepeat, isExclusive } from '../../../schema/engines/exact-keywords';
import type { Violation } from '../../../schema/violation';
import { count, quote, shorten } from '../../../text';
import { leaveOut, type ValueCause, type ExplainContext } from './cause';
import { describeBriefly, keyList, formatValue } from './wording';

/** Causes that are just what the keyword says. */

/** A cause's id, and what follows the part's name in its message. */
type Wording = [id: ValueCause['id'], tell: (violation: Violation, who: string) => string];

const FORMAT_SAMPLES: Record<string, string> = {
  date: '2031-04-09',
  time: '14:30:00Z',
  'date-time': '2031-04-09T14:30:00Z',
  duration: 'PT90M',
  uri: 'https://example.com/a',
};

const written = ({ schema, keyword }: Violation): string => brief(schema.get(keyword)!, 120);
const side = (keyword: string): string => (keyword.startsWith('min') ? 'at least' : 'at most');

const bound: Wording = [
  'range',
  (violation, who) => {
    const { keyword, schema, value } = violation;
    const beyond = keyword.endsWith('inimum') ? 'more than' : 'less than';
    const relation = isExclusive(schema, keyword) ? beyond : side(keyword);
    return `is ${describeBriefly(value)}, but ${who} wants ${relation} ${written(violation)}.`;
  },
];

function size(measure: (value: never) => string): Wording {
  return [
    'length',
    (one, who) => `has ${measure(one.value.value as never)}, but ${who} wants ${side(one.keyword)} ${written(one)}.`,
  ];
}

const characters = size((text: string) =>
  count(text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, ' ').length, 'character'),
);
const items = size((array: Json[]) => count(array.length, 'item'));
const properties = size((object: object) => count(Object.keys(object).length, 'property', 'properties'));

const tooManyItems: Wording = [
  'length',
  ({ value, schema, keyword }, who) => {
    const most =
      keyword === 'unevaluatedItems'
        ? 'those it describes'
        : schema.items(keyword === 'items' ? 'prefixItems' : 'items').length;
    return `has ${count(value.items().length, 'item')}, but ${who} allows no more than ${most}.`;
  },
];

const WORDINGS: Record<string, Wording> = {
  minimum: bound,
  maximum: bound,
  exclusiveMinimum: bound,
  exclusiveMaximum: bound,
  multipleOf: [
    'range',
    (one, who) => `is ${describeBriefly(one.value)}, but ${who} wants a multiple of ${written(one)}.`,
  ],
  minLength: characters,
  maxLength: characters,
  minItems: items,
  maxItems: items,
  minProperties: properties,
  maxProperties: properties,
  items: tooManyItems,
  additionalItems: tooManyItems,
  unevaluatedItems: tooManyItems,
  pattern: [
    'pattern',
    ({ value, schema }, who) =>
      `is ${describeBriefly(value)}, but ${who} wants it to match ${shorten(schema.string('pattern')!, 120)}.`,
  ],
  format: [
    'format',
    ({ value, schema }, who) => {
      const format = schema.string('format')!;
      const sample = FORMAT_SAMPLES[format] ? `, such as "${FORMAT_SAMPLES[format]}"` : '';
      return `is ${describeBriefly(value)}, but ${who} asks for the format ${format}${sample}. Many validators refuse that.`;
    },
  ],
  contains: [
    'invalid',
    (violation, who) => {
      const [least, most] = ['minContains', 'maxContains'].map((name) => violation.schema.get(name)?.text);
      const amount =
        most === undefined
          ? `at least ${least ?? 1}`
          : most === (least ?? '1')
            ? `exactly ${most}`
            : `${least ?? 1} to ${most}`;
      return `must have ${amount} of its items match ${written(violation)} for ${who}, and does not.`;
    },
  ],
  not: [
    'invalid',
    (violation, who) => {
      const ruledOut = violation.schema.get('not')!;
      const names =
        ruledOut.children().length === 1 ? ruledOut.items('required').map(({ value }) => value as string) : [];
      if (names.length > 0)
        return `has ${keyList(names)}, which ${who} does not allow${names.length > 1 ? ' together' : ''}.`;
      return `is ${describeBriefly(violation.value)}, which ${who} rules out with "not": ${written(violation)}.`;
    },
  ],
  oneOf: [
    'union',
    ({ value, alternatives }, who) =>
      `is ${describeBriefly(value)}, which fits ${alternatives ? 'no' : 'more than one'} branch of a oneOf, but ${who} wants exactly one.`,
  ],
  anyOf: [
    'union',
    ({ value }, who) => `is ${describeBriefly(value)}, which fits none of the forms that ${who} allows.`,
  ],
};

/** What is left is a `$ref` to a meta-schema, under whichever keyword led there. */
const OTHER: Wording = [
  'invalid',
  ({ value }, who) => `is ${describeBriefly(value)}, but ${who} wants a valid JSON Schema there.`,
];

export function constraintCause(violation: Violation, { nameOf, owner }: ExplainContext): ValueCause {
  const { keyword, value, property } = violation;
  if (keyword === 'uniqueItems') {
    const [earlier, part] = firstRepeat(value.value as Json[])!.map((index) => value.get(index)!);
    const tell = (): string =>
      `${nameOf(part!)} repeats ${nameOf(earlier!)}, ${formatValue(part!.exact)}, but ${owner} wants each item once.`;
    return { id: 'duplicate-item', part: part!, violation, describe: tell, suggest: () => leaveOut(part!) };
  }
  if (keyword === 'propertyNames') {
    const tell = (): string =>
      `${nameOf(value)} has the key ${quote(property!)}, but ${owner} wants keys that fit ${written(violation)}.`;
    return { id: 'unknown-key', part: value.get(property!)!, isAtKey: true, violation, describe: tell };
  }
  if (keyword === 'false') {
    const tell = (): string => `${nameOf(value)} is ${describeBriefly(value)}, but ${owner} allows no value there.`;
    return {
      id: 'invalid',
      part: value,
      violation,
      describe: tell,
      suggest: typeof value.key === 'string' ? () => leaveOut(value) : undefined,
    };
  }
  const [id, tell] = WORDINGS[keyword] ?? OTHER;
  return { id, part: value, violation, describe: () => `${nameOf(value)} ${tell(violation, owner)}` };
}
