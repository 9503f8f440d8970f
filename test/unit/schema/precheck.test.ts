import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Precheck } from '../../../src/core/schema/engines/precheck';

const name = fc.constantFrom('a', 'b', 'constructor');
const scalar = fc.constantFrom(null, true, 0, 1, 1.5, 3, '', 'a', 'ab', '😀', '😀😀');
const size = fc.nat(3);
const type = fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object');
const plain = { noNullPrototype: true };

const { value, schema } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    scalar,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value'), plain),
  ),
  child: fc.oneof({ maxDepth: 2 }, fc.boolean(), tie('schema')),
  schema: fc
    .array(
      fc.oneof(
        fc.tuple(fc.constant('type'), fc.oneof(type, fc.uniqueArray(type, { minLength: 1, maxLength: 3 }))),
        fc.tuple(fc.constant('const'), scalar),
        fc.tuple(fc.constant('enum'), fc.uniqueArray(scalar, { minLength: 1 })),
        fc.tuple(fc.constantFrom('minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'), size),
        fc.tuple(fc.constant('required'), fc.uniqueArray(name, { maxLength: 2 })),
        fc.tuple(fc.constantFrom('items', 'additionalProperties', 'not'), tie('child')),
        fc.tuple(fc.constantFrom('properties', 'patternProperties'), fc.dictionary(name, tie('child'), plain)),
      ),
      { maxLength: 3 },
    )
    .map(Object.fromEntries),
}));

test('a value that passes the precheck is valid for Ajv', () => {
  const ajv = new Ajv2020({ strict: false, ownProperties: true, validateSchema: false });
  const seen = { passed: 0, invalid: 0 };
  fc.assert(
    fc.property(schema, fc.array(value, { minLength: 20, maxLength: 20 }), (one, values) => {
      const validate = ajv.compile(one);
      for (const each of values) {
        const isValid = validate(each);
        if (!isValid) seen.invalid++;
        if (!new Precheck(one).passes(each)) continue;
        seen.passed++;
        expect(isValid).toBe(true);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(Math.min(seen.passed, seen.invalid)).toBeGreaterThan(1000);
});

test('a long list is left to compiled code', () => {
  const numbers = { items: { type: 'number' } };
  expect(new Precheck(numbers).passes(Array(100).fill(1))).toBe(true);
  expect(new Precheck(numbers).passes(Array(100_000).fill(1))).toBe(false);
});
