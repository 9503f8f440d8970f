import { describe, expect, test } from 'vitest';
import { createPaneChecker } from '../../../src/core/panes/check';
import { toTextEdit } from '../../../src/core/panes/edit';
import { classifyPaste } from '../../../src/core/panes/classify-paste';
import { analysisOf, analyzer, chat, object, paste, rpc, textAt } from '../support';

const SCHEMA = object({ n: { type: 'integer' } }, { required: ['n'] });
const GEMINI = { type: 'OBJECT', properties: { n: { type: 'INTEGER' } }, required: ['n'] };

const checkArguments = (value, parameters, inputSchema = '', tool) =>
  createPaneChecker('arguments', analyzer.validator)(tool, paste(value), paste(parameters), paste(inputSchema));
const checkResult = (value, schema) =>
  createPaneChecker('result', analyzer.validator)(undefined, paste(value), paste(schema));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
const states = ({ verdicts }) => verdicts.map(({ state }) => state).join(' ');

async function applyFirstFix(text, { findings: [finding], fixTarget }) {
  const edit = toTextEdit(text, fixTarget, await finding.fix());
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

describe('a schema slot', () => {
  test.each([
    ['a bare schema', SCHEMA],
    ['a bare Gemini schema', GEMINI],
    ['a Gemini schema with no type at its top', { properties: GEMINI.properties }],
    ['a Chat tool', chat.tool('f', SCHEMA)],
    ['a bare function', { name: 'f', description: 'Does it', parameters: SCHEMA }],
    ['a function with a misplaced keyword', { name: 'f', parameters: SCHEMA, required: ['x'] }],
    ['a Responses tool', { type: 'function', name: 'f', parameters: SCHEMA }],
    ['an Anthropic tool', { name: 'f', input_schema: SCHEMA }],
    ['a Gemini tool', { functionDeclarations: [{ name: 'f', parameters: GEMINI }] }],
    ['a Bedrock tool', { toolSpec: { name: 'f', inputSchema: { json: SCHEMA } } }],
    ['an MCP tool', { name: 'f', inputSchema: SCHEMA, outputSchema: { type: 'array' } }],
    ['an MCP listing', rpc.listing({ name: 'f', inputSchema: SCHEMA })],
    ['a whole request', chat.request([chat.tool('f', SCHEMA)])],
    ['a pair', `"parameters": ${JSON.stringify(SCHEMA)},`],
    ['a Python dict', "{'type': 'object', 'properties': {'n': {'type': 'integer'}}, 'additionalProperties': False}"],
  ])('takes %s', async (_, schema) => {
    expect(states(await checkArguments({ n: 1 }, schema))).toBe('passed unchecked');
    const failed = await checkArguments({ n: 1.5 }, schema);
    expect(states(failed)).toBe('failed unchecked');
    expect(textAt(paste(schema), failed.findings[0].schemaRule)).toMatch(/^.integer.$/i);
  });

  test.each([
    ['an MCP tool', { name: 'f', inputSchema: { type: 'array' }, outputSchema: SCHEMA }],
    ['a response_format', { type: 'json_schema', json_schema: { name: 'r', schema: SCHEMA } }],
    [
      'a request',
      chat.request([], undefined, { response_format: { type: 'json_schema', json_schema: { schema: SCHEMA } } }),
    ],
  ])('for a result takes %s', async (_, schema) => {
    expect(states(await checkResult({ n: 1 }, schema))).toBe('passed');
    expect(states(await checkResult({}, schema))).toBe('failed');
  });

  test.each([
    ['', 'Paste a schema', undefined],
    ['{"type": "object", "properties": {', 'cut off', '{'],
    ['{"city": "Oslo"}', 'no JSON Schema keyword', '{'],
    ['{"city": {"type": "string"}}', 'no JSON Schema keyword', '{'],
    ['{"name": "f", "description": "No schema"}', 'schema', expect.anything()],
    ['{"type": "strin"}', 'strin', '"strin"'],
    ['{"$ref": "https://example.com/s.json"}', 'example.com', '"https://example.com/s.json"'],
  ])('gives no verdict on %j, and says where', async (schema, reason, place) => {
    const [verdict] = (await checkArguments({}, schema)).verdicts;
    expect(verdict).toMatchObject({ state: 'unchecked', reason: expect.stringContaining(reason) });
    expect(verdict.place && textAt(schema, verdict.place)).toEqual(place);
  });

  test('shows its own fault before there is a value', async () => {
    expect((await checkResult('', { type: 'strin' })).verdicts[0].reason).toContain('strin');
    expect((await checkResult('', SCHEMA)).verdicts[0].reason).toBe('Paste a value to check.');
  });

  test('does not check a result against the input schema', async () => {
    const [verdict] = (await checkResult({ n: 1 }, { name: 'f', inputSchema: SCHEMA })).verdicts;
    expect(verdict).toMatchObject({ state: 'unchecked', reason: 'f declares no output schema.' });
  });

  test('of several tools takes the chosen one, or the one that a call names', async () => {
    const tools = [chat.tool('a', object({})), chat.tool('b', SCHEMA)];
    expect(await checkArguments({}, tools)).toMatchObject({ tool: 'a', toolNames: ['a', 'b'] });
    expect(states(await checkArguments({}, tools, '', 'b'))).toBe('failed unchecked');
    expect(states(await checkArguments(chat.call('1', 'b', {}), tools, '', 'a'))).toBe('failed unchecked');
    expect(states(await checkArguments(chat.call('1', 'c', {}), tools))).toBe('unchecked unchecked');
  });
});

describe('arguments', () => {
  test('get a verdict for each schema, and one finding for a fault that both see', async () => {
    expect(states(await checkArguments({ n: 1.5 }, object({}), SCHEMA))).toBe('passed failed');
    const both = await checkArguments({ n: 1.5 }, SCHEMA, SCHEMA);
    expect(states(both)).toBe('failed failed');
    expect(both.findings).toHaveLength(1);
    const keywords = [both.findings[0].schemaRule, both.findings[0].secondSchemaRule];
    expect(keywords.map((keyword) => keyword.span().source)).toEqual([1, 2]);
    expect(keywords.map((keyword) => textAt(paste(SCHEMA), keyword))).toEqual(['"integer"', '"integer"']);
  });

  test.each([
    ['a call', paste(chat.call('1', 'f', { n: '5' }))],
    ['a call with the comma after it', `${paste(chat.call('1', 'f', { n: '5' }))},`],
    ['a list of one call', paste([chat.call('1', 'f', { n: '5' })])],
    ['a response', paste(chat.response(chat.assistant(chat.call('1', 'f', { n: '5' }))))],
    ["Bedrock's toolUse", paste({ toolUseId: '1', name: 'f', input: { n: '5' } })],
    ['a tools/call request', paste(rpc.call(1, 'f', { n: '5' }))],
    ['a pair', '"arguments": "{\\"n\\":\\"5\\"}",'],
    ['a text with a BOM', '\ufeff{"n":"5"}\r\n'],
  ])('are found in %s, and mended there', async (_, text) => {
    const checked = await checkArguments(text, SCHEMA);
    expect(textAt(text, checked.findings[0].place)).toMatch(/^\\?"5\\?"$/);
    expect((await applyFirstFix(text, checked)).replace(/\s/g, '')).toBe(
      text.replace(/\\?"5\\?"/, '5').replace(/\s/g, ''),
    );
  });

  test('that look like a call are the value when the schema asks for that shape', async () => {
    const proxy = object({ type: {}, id: {}, function: { type: 'object' } }, { required: ['function'] });
    expect(await checkArguments(chat.call('1', 'f', {}), proxy)).toMatchObject({ wrapper: undefined, findings: [] });
  });

  test('that are encoded twice fail for that one cause', async () => {
    const text = JSON.stringify('{"n":1}');
    const checked = await checkArguments(text, SCHEMA);
    expect(checked.findings.map(({ rule }) => rule)).toEqual(['syntax/double-encoded']);
    expect(await applyFirstFix(text, checked)).toBe('{"n":1}');
  });

  test('that are not JSON are not checked, and no repair drops a required value', async () => {
    const cut = await checkArguments('{"m": 1, "n": 12', SCHEMA);
    expect([cut.json, states(cut), await cut.findings[0].fix()]).toEqual(['failed', 'unchecked unchecked', undefined]);
    const python = await checkArguments("{'n': None}", SCHEMA);
    expect((await python.findings[0].fix()).title).toContain('does not pass parameters');
  });
});

describe('arguments get the same findings as in Calls', () => {
  const PATH = object({ path: { type: 'string' } });
  const summary = ({ findings }) => findings.map(({ rule, severity, message }) => ({ rule, severity, message }));

  test.each([
    {
      text: String.raw`{"path":"C:\new\temp\file.txt"}`,
      rule: 'syntax/bad-escape',
      underlined: String.raw`"C:\new\temp\file.txt"`,
    },
    { text: '{"path":"a.txt</parameter>"}', rule: 'syntax/template-token', underlined: '</parameter>' },
    { text: '{"path":"a","path":"b"}', rule: 'syntax/duplicate-key', underlined: '"path"' },
  ])('$text has the warning $rule, with or without a schema', async ({ text, rule, underlined }) => {
    for (const schema of [PATH, '']) {
      const { findings } = await checkArguments(text, schema);
      expect(findings).toMatchObject([{ rule, severity: 'warning' }]);
      expect(textAt(text, findings[0].place)).toBe(underlined);
    }
  });

  test.each([
    { text: '{"path":5}' },
    { text: '{"Path":"a"}' },
    { text: '{"path":"a",}' },
    { text: '{"path":"a.txt</parameter>"}' },
    { text: JSON.stringify('{"path":"a"}') },
  ])('$text', async ({ text }) => {
    const tool = chat.tool('read', PATH);
    const call = { type: 'function', function: { name: 'read', arguments: text } };
    const inCalls = await analysisOf(chat.request([tool]), chat.response(chat.assistant(call)));
    expect(inCalls.findings).not.toEqual([]);
    expect(summary(await checkArguments(text, tool))).toEqual(summary(inCalls));
  });
});

describe('a result', () => {
  test.each([0, false, null, ''])('of %j is a value, bare or in structuredContent', async (value) => {
    const whole = { content: [], structuredContent: value };
    for (const text of [JSON.stringify(value), whole, rpc.result(1, whole)]) {
      expect(states(await checkResult(text, { const: value }))).toBe('passed');
      expect(states(await checkResult(text, SCHEMA))).toBe('failed');
    }
  });

  test.each([
    [{ content: [{ type: 'text', text: '{"n":1}' }] }, 'failed', 'only in the text block'],
    [{ content: [{ type: 'text', text: 'No such user' }], isError: true }, 'unchecked', 'No such user'],
    [rpc.error(1, -32602, 'Unknown tool'), 'unchecked', 'Unknown tool'],
  ])('with no structuredContent: %j', async (result, state, message) => {
    const checked = await checkResult(result, SCHEMA);
    expect([states(checked), checked.findings[0].message]).toEqual([state, expect.stringContaining(message)]);
  });

  test.each([
    [{ content: [{ type: 'text', text: '{"n":1}' }] }],
    [{ content: [], structuredContent: '{"n":1}' }],
    [{ content: [], structuredContent: { n: '1' } }],
  ])('%j has one error, whose fix makes it pass', async (result) => {
    const text = paste(rpc.result(1, result));
    const checked = await checkResult(text, SCHEMA);
    expect(errorsOf(checked)).toHaveLength(1);
    expect(JSON.parse(await applyFirstFix(text, checked))).toEqual(
      rpc.result(1, { ...result, structuredContent: { n: 1 } }),
    );
  });

  test('with a content list of its own is bare when the schema says so', async () => {
    const schema = object({ content: { type: 'array' } });
    expect(states(await checkResult({ content: [{ type: 'paragraph' }] }, schema))).toBe('passed');
  });
});

test.each([
  [SCHEMA, 'schema'],
  [{ type: 'string', minLength: 1 }, 'schema'],
  [{ anyOf: [{ type: 'null' }] }, 'schema'],
  [chat.tool('f', SCHEMA), 'model'],
  [{ name: 'f', inputSchema: SCHEMA }, 'server'],
  [{ type: 'json_schema', json_schema: { name: 'r', schema: SCHEMA } }, 'model'],
  [{}, 'value'],
  [{ items: [1], description: 'An order' }, 'value'],
  [{ type: 'Feature', properties: { name: 'Oslo' } }, 'value'],
  [{ name: 'age', column: { type: 'integer' } }, 'value'],
  [chat.call('1', 'f', {}), 'value'],
  ['{"a": ', 'value'],
])('a paste of %j is taken for a %s', (pasted, kind) => {
  expect(classifyPaste(paste(pasted))).toBe(kind);
});

test('a schema with propertyOrdering is read as Gemini reads it', async () => {
  const schema = object({ n: { type: 'integer', nullable: true } }, { propertyOrdering: ['n'] });
  expect(states(await checkArguments({ n: null }, schema))).toBe('passed unchecked');
});

test.each([
  ['a pair', (value) => `"structuredContent": ${paste(value)},`],
  [
    'an event of a stream',
    (value) => `event: message\ndata: ${paste(rpc.result(1, { content: [], structuredContent: value }))}\n`,
  ],
  ["a model's response", (value) => chat.response({ role: 'assistant', content: paste(value) }, 'stop')],
])('a result is taken out of %s', async (_, around) => {
  expect(states(await checkResult(around({ n: 1 }), SCHEMA))).toBe('passed');
  expect(errorsOf(await checkResult(around({ n: 1.5 }), SCHEMA))).toMatchObject([{ pointer: '/n' }]);
});

test('a value that only looks like traffic stays the value where the schema asks for its shape', async () => {
  const call = { name: 'f', arguments: {} };
  const shape = object({ name: {}, arguments: {} }, { required: ['name'] });
  expect(states(await checkArguments(call, { allOf: [shape] }))).toBe('passed unchecked');
  expect(states(await checkResult([{ role: 'assistant', content: 'Hello' }], { type: 'array' }))).toBe('passed');
  expect(states(await checkResult({ role: 'assistant', content: 'Hello' }, object({ role: {}, content: {} })))).toBe(
    'passed',
  );
});
