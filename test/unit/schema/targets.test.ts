import { expect, test } from 'vitest';
import { findAnswerIssues, findRequestIssues, TARGETS, findToolIssues } from '../../../src/core/schema/targets';
import { ollama } from '../../../src/core/schema/targets/ollama';
import { object, parse } from '../support';

const targets = { ...TARGETS, ollama };
const string = { type: 'string' };
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const props = (count, schema = string) => Object.fromEntries(many(count, (i) => [`p${i}`, schema]));
const closed = (properties, rest = {}) =>
  object(properties, { required: Object.keys(properties), additionalProperties: false, ...rest });
const one = (schema, rest?) => closed({ a: schema }, rest);
const open = (schema, rest?) => object({ a: schema }, rest);
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const nested = (levels) => (levels === 0 ? string : one(nested(levels - 1)));

function toolOf(input, { format = 'mcp', output, ...fields } = {}) {
  const node = parse(JSON.stringify({ name: 'tool', ...fields, input_schema: input, output }));
  const schemaAt = (field) => node.get(field) && { node: node.get(field), field };
  return {
    format,
    kind: 'function',
    name: 'tool',
    ...fields,
    input: schemaAt('input_schema'),
    output: schemaAt('output'),
    node,
  };
}

const broken = new Set();
function idsOf(breaches) {
  for (const { rule } of breaches) broken.add(rule.find);
  return [...new Set(breaches.map(({ rule }) => rule.id))];
}

/** Target, rule, a schema that breaks only that rule, a look-alike that breaks none, and any condition. */
const SCHEMAS = [
  ['mcp', 'root', { properties: {} }, { type: 'object', oneOf: [{ required: ['a'] }] }],
  [
    'mcp',
    'invalid',
    open({ items: [string] }),
    open({ items: [string] }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
  ],
  ['mcp', 'external-ref', open({ $ref: 'https://example.com/a' }), open({ $ref: '#' })],
  ['mcp', 'boolean-property', open(true), open(open(true))],
  [
    'mcp',
    'header',
    open({ type: 'number', 'x-mcp-header': 'A' }),
    open(open({ type: 'integer', 'x-mcp-header': 'A' })),
  ],
  ['mcp', 'header', open({ ...string, 'x-mcp-header': 'A b' }), open({ ...string, 'x-mcp-header': 'A-b' })],
  ['mcp', 'header', open({ items: open({ ...string, 'x-mcp-header': 'A' }) }), object({ 'x-mcp-header': string })],
  [
    'mcp',
    'header',
    object({ a: { ...string, 'x-mcp-header': 'A' }, b: { ...string, 'x-mcp-header': 'a' } }),
    object({}),
  ],
  ['openai', 'root-union', { anyOf: [object({})] }, open({ anyOf: [string] })],
  ['openai', 'root', { type: 'array', items: {} }, undefined],
  ['openai', 'invalid', open({ type: 'str' }), object({ type: string })],
  [
    'openai',
    'items',
    open({ type: ['array', 'null'] }),
    open({ type: 'array', items: {}, default: { type: 'array' } }),
  ],
  ['openai', 'properties', { type: 'object' }, open({ type: 'object' })],
  ['openai', 'enum-values', open({ enum: [[1]] }), open({ enum: [1, null] })],
  ['openai', 'unicode-class', open({ pattern: '[\\p{L}]' }), open({ pattern: '\\\\p{2}' })],
  ['openai-strict', 'composition', one({ oneOf: [string, {}] }), one({ anyOf: [string, { type: 'null' }] })],
  [
    'openai-strict',
    'keywords',
    one({ type: 'array', items: string, uniqueItems: true }),
    closed({ uniqueItems: string }, { $id: 'a' }),
  ],
  [
    'openai-strict',
    'disputed-keywords',
    one({ type: 'array', items: string, prefixItems: [string] }),
    one({ ...string, minLength: 1 }),
  ],
  ['openai-strict', 'closed', one(open(string, { required: ['a'] })), one(closed({}))],
  ['openai-strict', 'properties', one({ type: 'object', additionalProperties: false }), closed({})],
  ['openai-strict', 'all-required', one(string, { required: [] }), one({ type: ['string', 'null'] })],
  ['openai-strict', 'required-declared', one(string, { required: ['a', 'b'] }), one(string)],
  ['openai-strict', 'typed', one({ const: 1 }), one({ type: 'integer', const: 1 })],
  ['openai-strict', 'typed', one({ type: 'array', items: {} }), one({ type: 'array', items: string, maxItems: 3 })],
  ['openai-strict', 'items', one({ type: 'array' }), one(string)],
  ['openai-strict', 'format', one({ ...string, format: 'uri' }), one({ ...string, format: 'uuid' })],
  ['openai-strict', 'default', one({ ...string, default: 'x' }), closed({ default: string })],
  ['openai-strict', 'lookaround', one({ ...string, pattern: '^(?!x)' }), one({ ...string, pattern: '\\(?![(?=]' })],
  [
    'openai-strict',
    'ref-target',
    closed({ a: string, b: { $ref: '#/properties/a' } }),
    one({ type: 'array', items: { $ref: '#' } }),
  ],
  [
    'openai-strict',
    'ref-siblings',
    one({ ...ref('s'), description: 'x' }, { $defs: { s: string } }),
    one({ anyOf: [ref('s')], description: 'x' }, { $defs: { s: string } }),
  ],
  ['openai-strict', 'property-count', closed(props(5001)), closed(props(5000))],
  [
    'openai-strict',
    'enum-count',
    one({ type: 'integer', enum: many(1001, (i) => i) }),
    one({ type: 'integer', enum: many(1000, (i) => i) }),
  ],
  [
    'openai-strict',
    'characters',
    one({ ...string, const: 'x'.repeat(120_000) }),
    one({ ...string, description: 'x'.repeat(120_000) }),
  ],
  [
    'openai-strict',
    'enum-characters',
    one({ ...string, enum: many(251, (i) => `${i}`.padEnd(70)) }),
    one({ ...string, enum: many(250, (i) => `${i}`.padEnd(70)) }),
  ],
  ['openai-strict', 'depth', nested(11), nested(10)],
  ['openai-strict', 'fine-tuned', one({ type: 'integer', minimum: 1 }), one(string), 'fine-tuned'],
  ['anthropic', 'schema', undefined, { type: 'object' }],
  ['anthropic', 'root', {}, open({ type: 'array' })],
  ['anthropic', 'root-union', { type: 'object', allOf: [{}] }, open({ allOf: [{}] })],
  [
    'anthropic',
    'invalid',
    open({ items: [string] }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
    open({ prefixItems: [string] }),
  ],
  ['anthropic', 'property-name', object({ $filter: string }), object({ 'a.b-c': string })],
  ['anthropic', 'nested-name', open(object({ 'ids[]': string })), open(object({ ids: string }))],
  ['anthropic-strict', 'composition', one({ oneOf: [string] }), one({ allOf: [string] })],
  ['anthropic-strict', 'closed', open(string), one({ ...string, default: 'x' }, { required: [] })],
  ['anthropic-strict', 'format', one({ ...string, format: 'regex' }), one({ ...string, format: 'uri' })],
  ['anthropic-strict', 'bounds', one({ type: 'number', minimum: 0 }), closed({ minimum: string })],
  ['anthropic-strict', 'array-bounds', one({ type: 'array', minItems: 2 }), one({ type: 'array', minItems: 1 })],
  ['anthropic-strict', 'lengths', one({ ...string, maxLength: 9 }), one(string)],
  ['anthropic-strict', 'enum-values', one({ const: {} }), one({ const: null })],
  [
    'anthropic-strict',
    'union-siblings',
    one({ ...string, anyOf: [{ const: 'a' }] }),
    one({ title: 'A', anyOf: [string] }),
  ],
  [
    'anthropic-strict',
    'all-of',
    one({ allOf: [string, { type: 'null' }] }),
    one({ allOf: [ref('s')] }, { $defs: { s: string } }),
  ],
  [
    'anthropic-strict',
    'all-of',
    one({ allOf: [string, { anyOf: [string] }] }),
    one({ allOf: [string, { const: 'a' }] }),
  ],
  [
    'anthropic-strict',
    'recursion',
    one(ref('a'), { $defs: { a: one(ref('b')), b: one(ref('a')) } }),
    closed({ a: ref('s'), b: ref('s') }, { $defs: { s: string } }),
  ],
  ['anthropic-strict', 'external-ref', one({ $ref: 'a.json' }), one(string)],
  [
    'anthropic-strict',
    'ref-target',
    closed({ a: string, b: { $ref: '#/properties/a' } }),
    one({ $ref: '#/definitions/s' }, { definitions: { s: string } }),
  ],
  ['anthropic-strict', 'typed', one(true), one({ enum: ['a'] })],
  ['anthropic-strict', 'pattern', one({ ...string, pattern: '(a)\\1' }), one({ ...string, pattern: '(?:a)[\\b]' })],
  [
    'anthropic-strict',
    'pattern-range',
    one({ ...string, pattern: 'a{1,5000}' }),
    one({ ...string, pattern: 'a{1,50}' }),
  ],
  ['anthropic-strict', 'unicode-class', one({ ...string, pattern: '\\p{L}' }), one(string)],
  ['anthropic-strict', 'complexity', closed(props(11), { required: [] }), closed(props(10), { required: [] })],
  ['gemini', 'keys', one(string), open({ type: 'ARRAY', items: string, min_items: '1', additional_properties: null })],
  ['gemini', 'keys', open(ref('s'), { $defs: { s: {} } }), object({ const: string })],
  ['gemini', 'type-list', open({ type: ['string', 'null'] }), open({ type: 'STRING', nullable: true })],
  ['gemini', 'type-name', open({ type: 'int' }), open({ type: 'integer', format: 'int32' })],
  ['gemini', 'typed', open({ any_of: [{}] }), open({ anyOf: [string] })],
  ['gemini', 'items', open({ type: 'ARRAY' }), undefined],
  ['gemini', 'misplaced', open({ ...string, items: string }), open(string)],
  ['gemini', 'required-declared', open(string, { required: ['b'] }), open(string, { required: ['a'] })],
  ['gemini', 'enum-values', open({ type: 'INTEGER', enum: [1] }), open({ ...string, enum: ['1'] })],
  ['gemini', 'enum-type', open({ type: 'INTEGER', enum: ['1'] }), open(string)],
  ['gemini', 'format', open({ ...string, format: 'email' }), open({ ...string, format: 'date-time' })],
  ['gemini', 'properties', object({}), undefined],
  ['gemini', 'property-name', object({ 'dry-run': string }), object({ _dry_run: string })],
  ['gemini-json', 'root', string, { ...ref('a'), $defs: { a: one({ type: ['string', 'null'] }) } }],
  ['gemini-json', 'required-declared', open(string, { required: ['b'] }), one(string)],
  ['gemini-json', 'old-draft', open({ minimum: 0, exclusiveMinimum: true }), open({ prefixItems: [string] })],
  ['gemini-json', 'external-ref', open({ $ref: 'a.json' }), open({ $ref: '#' })],
  ['gemini-json', 'loop', one({ $ref: '#' }), one({ type: 'array', items: { $ref: '#' } })],
  [
    'gemini-json',
    'nullable-loop',
    one({ anyOf: [{ $ref: '#' }, { type: 'null' }] }),
    one({ anyOf: [{ $ref: '#' }, string] }),
  ],
  ['gemini-json', 'ref-siblings', open({ $ref: '#', title: 'A' }), open({ $ref: '#', $comment: 'A' })],
  ['gemini-json', 'ignored', open({ const: 'a' }), open({ enum: ['a'] })],
  ['bedrock', 'root', { properties: {} }, object({ $filter: string }), 'chat'],
  ['bedrock', 'property-name', object({ $filter: string }), open({ type: 'number', minimum: 1 }), 'claude'],
  ['bedrock', 'bounds', one({ type: 'number', minimum: 1 }), one({ ...string, minLength: 1 }), 'strict'],
  ['ollama', 'ignored', open({ type: 'number', minimum: 1 }), one({ ...string, enum: ['a'] })],
];

test.each(SCHEMAS)('%s: %s', (target, id, bad, good, condition?) => {
  const idsFor = (schema) => idsOf(findToolIssues(toolOf(schema), targets[target], condition && [condition]));
  expect(idsFor(bad)).toEqual([id]);
  expect(idsFor(good)).toEqual([]);
});

test.each([
  ['mcp', 'name', { name: 'a b' }, { name: 'a.b' }],
  ['mcp', 'output-root', { output: string }, { output: object({}) }],
  ['openai', 'name', { name: 'a.b' }, { name: '1-a' }],
  ['openai', 'name', { name: 'a'.repeat(65) }, { name: 'a'.repeat(64) }],
  ['openai', 'name', { name: '' }, { name: 'a' }, 'responses'],
  ['openai', 'name-length', { name: 'a'.repeat(65) }, { name: 'a'.repeat(128), scope: 'crm' }, 'responses'],
  ['anthropic', 'name', { name: 'a'.repeat(129) }, { name: 'a'.repeat(128) }],
  ['anthropic', 'fields', { format: 'anthropic', title: 'A' }, { format: 'anthropic', cache_control: {} }],
  ['gemini', 'name', { name: '1a' }, { name: 'a.b:c' }],
  [
    'gemini',
    'one-field',
    { parameters: {}, parametersJsonSchema: {} },
    { parameters: null, parameters_json_schema: {} },
  ],
  ['gemini-json', 'live', { parametersJsonSchema: {} }, {}, 'live'],
  ['bedrock', 'name', { name: 'a'.repeat(65) }, { name: 'a-b' }],
  ['bedrock', 'description', { description: '' }, {}],
])('%s: %s of a tool', (target, id, bad, good, condition?) => {
  const idsFor = (fields) =>
    idsOf(findToolIssues(toolOf(open(string), fields), targets[target], condition && [condition]));
  expect(idsFor(bad)).toEqual([id]);
  expect(idsFor(good)).toEqual([]);
});

test.each([
  ['openai-chat', 'messages', 'flat', 'wrapped'],
  ['openai-responses', 'input', 'wrapped', 'flat'],
])('%s: wrapping of a tool', (format, history, bad, good) => {
  const forms = { flat: { name: 'a' }, wrapped: { function: { name: 'a' } } };
  const idsFor = (form) => {
    const [node] = parse(JSON.stringify({ [history]: [], tools: [forms[form]] })).items('tools');
    return idsOf(findToolIssues({ format, kind: 'function', name: 'a', node }, targets.openai));
  };
  expect([idsFor(bad), idsFor(good)]).toEqual([['wrapping'], []]);
});

const strictTools = (input) => (count) => many(count, (i) => toolOf(input, { name: `t${i}`, strict: true }));

test.each([
  ['openai', 'count', 128, strictTools(object({}))],
  ['gemini', 'count', 512, strictTools(object({}))],
  ['anthropic', 'strict-count', 20, strictTools(closed({}))],
  ['anthropic', 'optional-count', 4, strictTools(object(props(6)))],
  ['anthropic', 'union-count', 4, strictTools(closed(props(4, { type: ['string', 'null'] })))],
  ['bedrock', 'strict-count', 20, strictTools(closed({}))],
  ...['mcp', 'anthropic', 'gemini'].map((target) => [
    target,
    'unique',
    1,
    (count) => many(count, () => toolOf(object({}))),
  ]),
])('%s: %s of a request', (target, id, most, toolsFor) => {
  expect(idsOf(findRequestIssues(toolsFor(most + 1), targets[target]))).toEqual([id]);
  expect(idsOf(findRequestIssues(toolsFor(most), targets[target]))).toEqual([]);
});

test.each([
  ['openai', ['name'], { name: 'a b', schema: open(string) }],
  ['anthropic', ['format-name'], { name: 'a', schema: one(string) }],
  ['anthropic', [], { schema: { type: 'array', items: string } }],
  ['gemini', ['keys'], { schema: one(string) }],
])('%s: %j of an answer', (target, ids, format) => {
  expect(idsOf(findAnswerIssues({ node: parse(JSON.stringify(format)).get('schema') }, targets[target]))).toEqual(ids);
});

test('every rule has its evidence, and a case above', () => {
  const rules = Object.values(targets).flatMap((target) =>
    ['tool', 'input', 'output', 'answer', 'request'].flatMap((part) => target[part] ?? []),
  );
  expect(rules.filter(({ find }) => !broken.has(find)).map(({ id }) => id)).toEqual([]);
  expect(rules.filter(({ source, date }) => !source || !/^20\d\d-\d\d$/.test(date))).toEqual([]);
});
