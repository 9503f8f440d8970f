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

const triggered = new Set();
function idsOf(issues) {
  for (const { rule } of issues) triggered.add(rule.find);
  return [...new Set(issues.map(({ rule }) => rule.id))];
}

/** `bad` breaks only the rule `id`, and `good` is a similar schema that breaks no rule. */
const SCHEMAS = [
  { target: 'mcp', id: 'root', bad: { properties: {} }, good: { type: 'object', oneOf: [{ required: ['a'] }] } },
  {
    target: 'mcp',
    id: 'invalid',
    bad: open({ items: [string] }),
    good: open({ items: [string] }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
  },
  { target: 'mcp', id: 'external-ref', bad: open({ $ref: 'https://example.com/a' }), good: open({ $ref: '#' }) },
  { target: 'mcp', id: 'boolean-property', bad: open(true), good: open(open(true)) },
  {
    target: 'mcp',
    id: 'header',
    bad: open({ type: 'number', 'x-mcp-header': 'A' }),
    good: open(open({ type: 'integer', 'x-mcp-header': 'A' })),
  },
  {
    target: 'mcp',
    id: 'header',
    bad: open({ ...string, 'x-mcp-header': 'A b' }),
    good: open({ ...string, 'x-mcp-header': 'A-b' }),
  },
  {
    target: 'mcp',
    id: 'header',
    bad: open({ items: open({ ...string, 'x-mcp-header': 'A' }) }),
    good: object({ 'x-mcp-header': string }),
  },
  {
    target: 'mcp',
    id: 'header',
    bad: object({ a: { ...string, 'x-mcp-header': 'A' }, b: { ...string, 'x-mcp-header': 'a' } }),
    good: object({}),
  },
  { target: 'openai', id: 'root-union', bad: { anyOf: [object({})] }, good: open({ anyOf: [string] }) },
  { target: 'openai', id: 'root', bad: { type: 'array', items: {} }, good: undefined },
  { target: 'openai', id: 'invalid', bad: open({ type: 'str' }), good: object({ type: string }) },
  {
    target: 'openai',
    id: 'items',
    bad: open({ type: ['array', 'null'] }),
    good: open({ type: 'array', items: {}, default: { type: 'array' } }),
  },
  { target: 'openai', id: 'properties', bad: { type: 'object' }, good: open({ type: 'object' }) },
  { target: 'openai', id: 'enum-values', bad: open({ enum: [[1]] }), good: open({ enum: [1, null] }) },
  { target: 'openai', id: 'unicode-class', bad: open({ pattern: '[\\p{L}]' }), good: open({ pattern: '\\\\p{2}' }) },
  {
    target: 'openai-strict',
    id: 'composition',
    bad: one({ oneOf: [string, {}] }),
    good: one({ anyOf: [string, { type: 'null' }] }),
  },
  {
    target: 'openai-strict',
    id: 'keywords',
    bad: one({ type: 'array', items: string, uniqueItems: true }),
    good: closed({ uniqueItems: string }, { $id: 'a' }),
  },
  {
    target: 'openai-strict',
    id: 'disputed-keywords',
    bad: one({ type: 'array', items: string, prefixItems: [string] }),
    good: one({ ...string, minLength: 1 }),
  },
  { target: 'openai-strict', id: 'closed', bad: one(open(string, { required: ['a'] })), good: one(closed({})) },
  {
    target: 'openai-strict',
    id: 'properties',
    bad: one({ type: 'object', additionalProperties: false }),
    good: closed({}),
  },
  {
    target: 'openai-strict',
    id: 'all-required',
    bad: one(string, { required: [] }),
    good: one({ type: ['string', 'null'] }),
  },
  { target: 'openai-strict', id: 'required-declared', bad: one(string, { required: ['a', 'b'] }), good: one(string) },
  { target: 'openai-strict', id: 'typed', bad: one({ const: 1 }), good: one({ type: 'integer', const: 1 }) },
  {
    target: 'openai-strict',
    id: 'typed',
    bad: one({ type: 'array', items: {} }),
    good: one({ type: 'array', items: string, maxItems: 3 }),
  },
  { target: 'openai-strict', id: 'items', bad: one({ type: 'array' }), good: one(string) },
  {
    target: 'openai-strict',
    id: 'format',
    bad: one({ ...string, format: 'uri' }),
    good: one({ ...string, format: 'uuid' }),
  },
  {
    target: 'openai-strict',
    id: 'format',
    bad: one({ ...string, format: 'int64' }),
    good: one({ type: ['integer', 'null'], format: 'uint8', default: null }),
  },
  {
    target: 'openai-strict',
    id: 'lookaround',
    bad: one({ ...string, pattern: '^(?!x)' }),
    good: one({ ...string, pattern: '\\(?![(?=]' }),
  },
  {
    target: 'openai-strict',
    id: 'ref-target',
    bad: closed({ a: string, b: { $ref: '#/properties/a' } }),
    good: one({ type: 'array', items: { $ref: '#' } }),
  },
  {
    target: 'openai-strict',
    id: 'ref-siblings',
    bad: one({ ...ref('s'), description: 'x' }, { $defs: { s: string } }),
    good: one({ anyOf: [ref('s')], description: 'x' }, { $defs: { s: string } }),
  },
  { target: 'openai-strict', id: 'property-count', bad: closed(props(5001)), good: closed(props(5000)) },
  {
    target: 'openai-strict',
    id: 'enum-count',
    bad: one({ type: 'integer', enum: many(1001, (i) => i) }),
    good: one({ type: 'integer', enum: many(1000, (i) => i) }),
  },
  {
    target: 'openai-strict',
    id: 'characters',
    bad: one({ ...string, const: 'x'.repeat(120_000) }),
    good: one({ ...string, description: 'x'.repeat(120_000) }),
  },
  {
    target: 'openai-strict',
    id: 'enum-characters',
    bad: one({ ...string, enum: many(251, (i) => `${i}`.padEnd(70)) }),
    good: one({ ...string, enum: many(250, (i) => `${i}`.padEnd(70)) }),
  },
  { target: 'openai-strict', id: 'depth', bad: nested(11), good: nested(10) },
  {
    target: 'openai-strict',
    id: 'fine-tuned',
    bad: one({ type: 'integer', minimum: 1 }),
    good: one(string),
    condition: 'fine-tuned',
  },
  { target: 'anthropic', id: 'schema', bad: undefined, good: { type: 'object' } },
  { target: 'anthropic', id: 'root', bad: {}, good: open({ type: 'array' }) },
  { target: 'anthropic', id: 'root-union', bad: { type: 'object', allOf: [{}] }, good: open({ allOf: [{}] }) },
  {
    target: 'anthropic',
    id: 'invalid',
    bad: open({ items: [string] }, { $schema: 'http://json-schema.org/draft-07/schema#' }),
    good: open({ prefixItems: [string] }),
  },
  { target: 'anthropic', id: 'property-name', bad: object({ $filter: string }), good: object({ 'a.b-c': string }) },
  {
    target: 'anthropic',
    id: 'nested-name',
    bad: open(object({ 'ids[]': string })),
    good: open(object({ ids: string })),
  },
  { target: 'anthropic-strict', id: 'composition', bad: one({ oneOf: [string] }), good: one({ allOf: [string] }) },
  {
    target: 'anthropic-strict',
    id: 'closed',
    bad: open(string),
    good: one({ ...string, default: 'x' }, { required: [] }),
  },
  {
    target: 'anthropic-strict',
    id: 'format',
    bad: one({ ...string, format: 'regex' }),
    good: one({ ...string, format: 'uri' }),
  },
  {
    target: 'anthropic-strict',
    id: 'bounds',
    bad: one({ type: 'number', minimum: 0 }),
    good: closed({ minimum: string }),
  },
  {
    target: 'anthropic-strict',
    id: 'array-bounds',
    bad: one({ type: 'array', minItems: 2 }),
    good: one({ type: 'array', minItems: 1 }),
  },
  { target: 'anthropic-strict', id: 'lengths', bad: one({ ...string, maxLength: 9 }), good: one(string) },
  { target: 'anthropic-strict', id: 'enum-values', bad: one({ const: {} }), good: one({ const: null }) },
  {
    target: 'anthropic-strict',
    id: 'union-siblings',
    bad: one({ ...string, anyOf: [{ const: 'a' }] }),
    good: one({ title: 'A', anyOf: [string] }),
  },
  {
    target: 'anthropic-strict',
    id: 'all-of',
    bad: one({ allOf: [string, { type: 'null' }] }),
    good: one({ allOf: [ref('s')] }, { $defs: { s: string } }),
  },
  {
    target: 'anthropic-strict',
    id: 'all-of',
    bad: one({ allOf: [string, { anyOf: [string] }] }),
    good: one({ allOf: [string, { const: 'a' }] }),
  },
  {
    target: 'anthropic-strict',
    id: 'recursion',
    bad: one(ref('a'), { $defs: { a: one(ref('b')), b: one(ref('a')) } }),
    good: closed({ a: ref('s'), b: ref('s') }, { $defs: { s: string } }),
  },
  { target: 'anthropic-strict', id: 'external-ref', bad: one({ $ref: 'a.json' }), good: one(string) },
  {
    target: 'anthropic-strict',
    id: 'ref-target',
    bad: closed({ a: string, b: { $ref: '#/properties/a' } }),
    good: one({ $ref: '#/definitions/s' }, { definitions: { s: string } }),
  },
  { target: 'anthropic-strict', id: 'typed', bad: one(true), good: one({ enum: ['a'] }) },
  {
    target: 'anthropic-strict',
    id: 'pattern',
    bad: one({ ...string, pattern: '(a)\\1' }),
    good: one({ ...string, pattern: '(?:a)[\\b]' }),
  },
  {
    target: 'anthropic-strict',
    id: 'pattern-range',
    bad: one({ ...string, pattern: 'a{1,5000}' }),
    good: one({ ...string, pattern: 'a{1,50}' }),
  },
  { target: 'anthropic-strict', id: 'unicode-class', bad: one({ ...string, pattern: '\\p{L}' }), good: one(string) },
  {
    target: 'anthropic-strict',
    id: 'complexity',
    bad: closed(props(11), { required: [] }),
    good: closed(props(10), { required: [] }),
  },
  {
    target: 'gemini',
    id: 'keys',
    bad: one(string),
    good: open({ type: 'ARRAY', items: string, min_items: '1', additional_properties: null }),
  },
  { target: 'gemini', id: 'keys', bad: open(ref('s'), { $defs: { s: {} } }), good: object({ const: string }) },
  {
    target: 'gemini',
    id: 'type-list',
    bad: open({ type: ['string', 'null'] }),
    good: open({ type: 'STRING', nullable: true }),
  },
  { target: 'gemini', id: 'type-name', bad: open({ type: 'int' }), good: open({ type: 'integer', format: 'int32' }) },
  { target: 'gemini', id: 'typed', bad: open({ any_of: [{}] }), good: open({ anyOf: [string] }) },
  { target: 'gemini', id: 'items', bad: open({ type: 'ARRAY' }), good: undefined },
  { target: 'gemini', id: 'misplaced', bad: open({ ...string, items: string }), good: open(string) },
  {
    target: 'gemini',
    id: 'required-declared',
    bad: open(string, { required: ['b'] }),
    good: open(string, { required: ['a'] }),
  },
  {
    target: 'gemini',
    id: 'enum-values',
    bad: open({ type: 'INTEGER', enum: [1] }),
    good: open({ ...string, enum: ['1'] }),
  },
  { target: 'gemini', id: 'enum-type', bad: open({ type: 'INTEGER', enum: ['1'] }), good: open(string) },
  {
    target: 'gemini',
    id: 'format',
    bad: open({ ...string, format: 'email' }),
    good: open({ ...string, format: 'date-time' }),
  },
  { target: 'gemini', id: 'type-name', bad: open({ type: 9 }), good: { type: 6, properties: { a: { type: 1 } } } },
  { target: 'gemini', id: 'properties', bad: open(object({})), good: object({}) },
  { target: 'gemini', id: 'property-name', bad: object({ 'dry-run': string }), good: object({ _dry_run: string }) },
  {
    target: 'gemini-json',
    id: 'root',
    bad: string,
    good: { ...ref('a'), $defs: { a: one({ type: ['string', 'null'] }) } },
  },
  { target: 'gemini-json', id: 'required-declared', bad: open(string, { required: ['b'] }), good: one(string) },
  {
    target: 'gemini-json',
    id: 'old-draft',
    bad: open({ minimum: 0, exclusiveMinimum: true }),
    good: open({ prefixItems: [string] }),
  },
  { target: 'gemini-json', id: 'external-ref', bad: open({ $ref: 'a.json' }), good: open({ $ref: '#' }) },
  { target: 'gemini-json', id: 'loop', bad: one({ $ref: '#' }), good: one({ type: 'array', items: { $ref: '#' } }) },
  {
    target: 'gemini-json',
    id: 'nullable-loop',
    bad: one({ anyOf: [{ $ref: '#' }, { type: 'null' }] }),
    good: one({ anyOf: [{ $ref: '#' }, string] }),
  },
  {
    target: 'gemini-json',
    id: 'ref-siblings',
    bad: open({ $ref: '#', description: 'A' }),
    good: open({ $ref: '#', $comment: 'A' }),
  },
  { target: 'gemini-json', id: 'ignored', bad: open({ const: 'a' }), good: open({ enum: ['a'] }) },
  { target: 'bedrock', id: 'root', bad: { properties: {} }, good: object({ $filter: string }), condition: 'chat' },
  {
    target: 'bedrock',
    id: 'property-name',
    bad: object({ $filter: string }),
    good: open({ type: 'number', minimum: 1 }),
    condition: 'claude',
  },
  {
    target: 'bedrock',
    id: 'bounds',
    bad: one({ type: 'number', minimum: 1 }),
    good: one({ ...string, minLength: 1 }),
    condition: 'strict',
  },
  {
    target: 'ollama',
    id: 'ignored',
    bad: open({ anyOf: [ref('a'), { type: 'null' }] }),
    good: open({ type: 'array', items: open({ type: 'number', minimum: 1 }) }),
  },
  { target: 'ollama', id: 'ignored', bad: open({ type: 'number', minimum: 1 }), good: one({ ...string, enum: ['a'] }) },
];

test.each(SCHEMAS)('$target: $id', ({ target, id, bad, good, condition }) => {
  const idsFor = (schema) => idsOf(findToolIssues(toolOf(schema), targets[target], condition && [condition]));
  expect(idsFor(bad)).toEqual([id]);
  expect(idsFor(good)).toEqual([]);
});

test.each([
  { target: 'mcp', id: 'name', bad: { name: 'a b' }, good: { name: 'a.b' } },
  { target: 'mcp', id: 'output-root', bad: { output: string }, good: { output: object({}) } },
  { target: 'openai', id: 'name', bad: { name: 'a.b' }, good: { name: '1-a' } },
  { target: 'openai', id: 'name', bad: { name: 'a'.repeat(65) }, good: { name: 'a'.repeat(64) } },
  { target: 'openai', id: 'name', bad: { name: '' }, good: { name: 'a' }, condition: 'responses' },
  {
    target: 'openai',
    id: 'name-length',
    bad: { name: 'a'.repeat(65) },
    good: { name: 'a'.repeat(128), scope: 'crm' },
    condition: 'responses',
  },
  { target: 'anthropic', id: 'name', bad: { name: 'a'.repeat(129) }, good: { name: 'a'.repeat(128) } },
  {
    target: 'anthropic',
    id: 'fields',
    bad: { format: 'anthropic', title: 'A' },
    good: { format: 'anthropic', cache_control: {} },
  },
  { target: 'gemini', id: 'name', bad: { name: '1a' }, good: { name: 'a.b:c' } },
  {
    target: 'gemini',
    id: 'one-field',
    bad: { parameters: {}, parametersJsonSchema: {} },
    good: { parameters: null, parameters_json_schema: {} },
  },
  { target: 'gemini-json', id: 'live', bad: { parametersJsonSchema: {} }, good: {}, condition: 'live' },
  { target: 'bedrock', id: 'name', bad: { name: 'a'.repeat(65) }, good: { name: 'a-b' } },
  { target: 'bedrock', id: 'description', bad: { description: '' }, good: {} },
])('$target: $id of a tool', ({ target, id, bad, good, condition }) => {
  const idsFor = (fields) =>
    idsOf(findToolIssues(toolOf(open(string), fields), targets[target], condition && [condition]));
  expect(idsFor(bad)).toEqual([id]);
  expect(idsFor(good)).toEqual([]);
});

test.each([
  { format: 'openai-chat', history: 'messages', bad: 'flat', good: 'wrapped' },
  { format: 'openai-responses', history: 'input', bad: 'wrapped', good: 'flat' },
])('$format: wrapping of a tool', ({ format, history, bad, good }) => {
  const forms = { flat: { name: 'a' }, wrapped: { function: { name: 'a' } } };
  const idsFor = (form) => {
    const [node] = parse(JSON.stringify({ [history]: [], tools: [forms[form]] })).items('tools');
    return idsOf(findToolIssues({ format, kind: 'function', name: 'a', node }, targets.openai));
  };
  expect([idsFor(bad), idsFor(good)]).toEqual([['wrapping'], []]);
});

test('an issue in an output schema names that schema', () => {
  const [{ problem }] = findToolIssues(toolOf(open(string), { output: string }), targets.mcp);
  expect(problem).toBe('in output, the root has "type": "string"');
});

const strictTools = (input) => (count) => many(count, (i) => toolOf(input, { name: `t${i}`, strict: true }));

test.each([
  { target: 'openai', id: 'count', max: 128, toolsFor: strictTools(object({})) },
  { target: 'gemini', id: 'count', max: 512, toolsFor: strictTools(object({})) },
  { target: 'anthropic', id: 'strict-count', max: 20, toolsFor: strictTools(closed({})) },
  { target: 'anthropic', id: 'optional-count', max: 4, toolsFor: strictTools(object(props(6))) },
  {
    target: 'anthropic',
    id: 'union-count',
    max: 4,
    toolsFor: strictTools(closed(props(4, { type: ['string', 'null'] }))),
  },
  { target: 'bedrock', id: 'strict-count', max: 20, toolsFor: strictTools(closed({})) },
  ...['mcp', 'anthropic', 'gemini'].map((target) => ({
    target,
    id: 'unique',
    max: 1,
    toolsFor: (count) => many(count, () => toolOf(object({}))),
  })),
])('$target: $id of a request', ({ target, id, max, toolsFor }) => {
  expect(idsOf(findRequestIssues(toolsFor(max + 1), targets[target]))).toEqual([id]);
  expect(idsOf(findRequestIssues(toolsFor(max), targets[target]))).toEqual([]);
});

test.each([
  { target: 'openai', ids: ['name'], format: { name: 'a b', schema: open(string) } },
  { target: 'anthropic', ids: ['format-name'], format: { name: 'a', schema: one(string) } },
  { target: 'anthropic', ids: [], format: { schema: { type: 'array', items: string } } },
  { target: 'gemini', ids: ['keys'], format: { schema: one(string) } },
])('$target: $ids of an answer', ({ target, ids, format }) => {
  expect(idsOf(findAnswerIssues({ node: parse(JSON.stringify(format)).get('schema') }, targets[target]))).toEqual(ids);
});

test('every rule has its evidence, and a case above', () => {
  const rules = Object.values(targets).flatMap((target) =>
    ['tool', 'input', 'output', 'answer', 'request'].flatMap((part) => target[part] ?? []),
  );
  expect(rules.filter(({ find }) => !triggered.has(find)).map(({ id }) => id)).toEqual([]);
  expect(rules.filter(({ source, date }) => !source || !/^20\d\d-\d\d$/.test(date))).toEqual([]);
});
