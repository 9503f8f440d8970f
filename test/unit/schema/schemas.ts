import fc from 'fast-check';
import { analyzer, parse } from '../support';

export const schemaOf = (value, dialect?) => ({
  node: parse(typeof value === 'string' ? value : JSON.stringify(value)),
  field: 'parameters',
  dialect,
});

export const stateOf = async (schema, value) =>
  (await analyzer.validator.bind(schema).validate(parse(JSON.stringify(value)))).state;

const NAMES = ['a', 'b', 'c'];
const SCALARS = ['', 'a', 'ab', 'abc', 'B', -1, 0, 1, 2, 3, 4, 1.5, true, false, null];
const scalar = fc.constantFrom(...SCALARS);
const size = fc.integer({ min: 0, max: 3 });
const some = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const typed = (...types) => ({ type: fc.constantFrom(...types) });

/** Schemas over few names and values, so that two of them often overlap. `#/$defs/d` is always defined. */
const { schema, object } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3, depthSize: 'small' },
    some(typed('string', ['string', 'null']), {
      minLength: size,
      maxLength: size,
      pattern: fc.constantFrom('^a', 'b$'),
    }),
    some(typed('integer', 'number'), { minimum: size, exclusiveMaximum: size, multipleOf: fc.constantFrom(2, 0.5) }),
    fc.constantFrom({ type: 'boolean' }, { type: ['string', 'integer'] }, {}, { $ref: '#/$defs/d' }),
    some({ enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 }) }, {}),
    some({ const: scalar }, {}),
    tie('object'),
    some({ ...typed('array'), items: tie('schema') }, { minItems: size, uniqueItems: fc.boolean() }),
    some(typed('array'), { prefixItems: fc.tuple(tie('schema')), maxItems: size }),
    fc
      .tuple(fc.constantFrom('anyOf', 'anyOf', 'oneOf', 'allOf', 'not'), tie('schema'), tie('schema'))
      .map(([key, ...two]) => ({ [key]: key === 'not' ? two[0] : two })),
  ),
  object: some(
    { ...typed('object'), properties: some({}, Object.fromEntries(NAMES.map((name) => [name, tie('schema')]))) },
    {
      required: fc.subarray(NAMES, { maxLength: 2 }),
      additionalProperties: fc.constantFrom(false, { type: 'string' }),
    },
  ),
}));

export const anySchema = schema;
export const objectSchema = fc.tuple(object, object).map(([root, d]) => ({ ...root, $defs: { d } }));

/** A value that follows the schema's outline, so that it is often valid and sometimes only nearly. */
export function valueFor(node, root, random, depth = 0) {
  const pick = (options) => options[Math.floor(random() * options.length)];
  const next = (child) => valueFor(child, root, random, depth + 1);
  if (depth > 8 || typeof node !== 'object' || random() < 0.04) return pick(SCALARS);
  if (node.$ref) return next(node.$ref === '#' ? root : root.$defs[node.$ref.split('/').at(-1)]);
  const union = node.anyOf ?? node.oneOf ?? node.allOf;
  if (union) return next(pick(union));
  if ('const' in node || node.enum) return pick(node.enum ?? [node.const]);
  const type = pick([node.type].flat())?.toLowerCase();
  if (type === 'array') {
    return Array.from({ length: pick([0, 1, 2, 3]) }, (_, index) => next(node.prefixItems?.[index] ?? node.items));
  }
  if (type !== 'object') {
    const kind = { integer: 'number', null: 'object' }[type] ?? type;
    return pick(SCALARS.filter((value) => !kind || typeof value === kind));
  }
  const isSent = (name) => node.required?.includes(name) || random() < (node.properties?.[name] ? 0.6 : 0.1);
  return Object.fromEntries(NAMES.filter(isSent).map((name) => [name, next(node.properties?.[name])]));
}

export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}
