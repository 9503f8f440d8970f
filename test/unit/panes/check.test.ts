import { describe, expect, test } from 'vitest';
import { createPaneChecker } from '../../../src/core/panes/check';
import { toTextEdit } from '../../../src/core/panes/edit';
import { classifyPaste } from '../../../src/core/panes/classify-paste';
import { analysisOf, analyzer, chat, object, paste, rpc, textAt } from '../support';

const SCHEMA = object({ n: { type: 'integer' } }, { required: ['n'] });
const GEMINI = { type: 'OBJECT', properties: { n: { type: 'INTEGER' } }, required: ['n'] };

const checkArguments = (value, parameters, inputSchema = '', tool) =>
  createPaneChecker('arguments', analyzer.validator)({ tool }, paste(value), paste(parameters), paste(inputSchema));
const checkResult = (value, schema) => createPaneChecker('result', analyzer.validator)({}, paste(value), paste(schema));
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');
const states = ({ verdicts }) => verdicts.map(({ state }) => state).join(' ');

async function applyFirstFix(text, { findings: [finding], fixTarget }) {
  const edit = toTextEdit(text, fixTarget, await finding.fix());
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

describe('a schema slot', () => {
  test.each([
    { name: 'a bare schema', schema: SCHEMA },
    { name: 'a bare Gemini schema', schema: GEMINI },
    { name: 'a Gemini schema with no type at its top', schema: { properties: GEMINI.properties } },
    { name: 'a Chat tool', schema: chat.tool('f', SCHEMA) },
    { name: 'a bare function', schema: { name: 'f', description: 'Does it', parameters: SCHEMA } },
    { name: 'a function with a misplaced keyword', schema: { name: 'f', parameters: SCHEMA, required: ['x'] } },
    { name: 'a Responses tool', schema: { type: 'function', name: 'f', parameters: SCHEMA } },
    { name: 'an Anthropic tool', schema: { name: 'f', input_schema: SCHEMA } },
    { name: 'a Gemini tool', schema: { functionDeclarations: [{ name: 'f', parameters: GEMINI }] } },
    { name: 'a Bedrock tool', schema: { toolSpec: { name: 'f', inputSchema: { json: SCHEMA } } } },
    { name: 'an MCP tool', schema: { name: 'f', inputSchema: SCHEMA, outputSchema: { type: 'array' } } },
    { name: 'an MCP listing', schema: rpc.listing({ name: 'f', inputSchema: SCHEMA }) },
    { name: 'a complete request', schema: chat.request([chat.tool('f', SCHEMA)]) },
    { name: 'a pair', schema: `"parameters": ${JSON.stringify(SCHEMA)},` },
    {
      name: 'a Python dict',
      schema: "{'type': 'object', 'properties': {'n': {'type': 'integer'}}, 'additionalProperties': False}",
    },
  ])('takes $name', async ({ schema }) => {
    expect(states(await checkArguments({ n: 1 }, schema))).toBe('passed unchecked');
    const failed = await checkArguments({ n: 1.5 }, schema);
    expect(states(failed)).toBe('failed unchecked');
    expect(textAt(paste(schema), failed.findings[0].schemaRule)).toMatch(/^.integer.$/i);
  });

  test.each([
    { name: 'an MCP tool', schema: { name: 'f', inputSchema: { type: 'array' }, outputSchema: SCHEMA } },
    { name: 'a response_format', schema: { type: 'json_schema', json_schema: { name: 'r', schema: SCHEMA } } },
    {
      name: 'a request',
      schema: chat.request([], undefined, {
        response_format: { type: 'json_schema', json_schema: { schema: SCHEMA } },
      }),
    },
  ])('for a result takes $name', async ({ schema }) => {
    expect(states(await checkResult({ n: 1 }, schema))).toBe('passed');
    expect(states(await checkResult({}, schema))).toBe('failed');
  });

  test.each([
    { schema: '', reason: 'Paste a schema', place: undefined },
    { schema: '{"type": "object", "properties": {', reason: 'cut off', place: '{' },
    { schema: '{"city": "Oslo"}', reason: 'no JSON Schema keyword', place: '{' },
    { schema: '{"city": {"type": "string"}}', reason: 'no JSON Schema keyword', place: '{' },
    { schema: '{"name": "f", "description": "No schema"}', reason: 'schema', place: '{' },
    { schema: '{"type": "strin"}', reason: 'strin', place: '"strin"' },
    { schema: '{"$ref": "https://example.com/s.json"}', reason: 'example.com', place: '"https://example.com/s.json"' },
  ])('gives no verdict on $schema, and says where', async ({ schema, reason, place }) => {
    const [verdict] = (await checkArguments({}, schema)).verdicts;
    expect(verdict).toMatchObject({ state: 'unchecked', reason: expect.stringContaining(reason) });
    expect(verdict.place && textAt(schema, verdict.place)).toEqual(place);
  });

  test('shows its own error before there is a value', async () => {
    expect((await checkResult('', { type: 'strin' })).verdicts[0].reason).toContain('strin');
    expect((await checkResult('', SCHEMA)).verdicts[0].reason).toBe('Paste a value to check.');
  });

  test('with several tools uses the first, also when the other slot has a bare schema', async () => {
    const listing = rpc.listing({ name: 'a', inputSchema: SCHEMA }, { name: 'b', inputSchema: object({}) });
    const checked = await checkArguments({}, object({}), listing);
    expect([checked.tool, states(checked)]).toEqual(['a', 'passed failed']);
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
  test('get a verdict for each schema, and one finding for an error that both have', async () => {
    expect(states(await checkArguments({ n: 1.5 }, object({}), SCHEMA))).toBe('passed failed');
    const both = await checkArguments({ n: 1.5 }, SCHEMA, SCHEMA);
    expect(states(both)).toBe('failed failed');
    expect(both.findings).toHaveLength(1);
    const keywords = [both.findings[0].schemaRule, both.findings[0].secondSchemaRule];
    expect(keywords.map((keyword) => keyword.span().source)).toEqual([1, 2]);
    expect(keywords.map((keyword) => textAt(paste(SCHEMA), keyword))).toEqual(['"integer"', '"integer"']);
  });

  test.each([
    { name: 'a call', text: paste(chat.call('1', 'f', { n: '5' })) },
    { name: 'a call with the comma after it', text: `${paste(chat.call('1', 'f', { n: '5' }))},` },
    { name: 'a list of one call', text: paste([chat.call('1', 'f', { n: '5' })]) },
    { name: 'a response', text: paste(chat.response(chat.assistant(chat.call('1', 'f', { n: '5' })))) },
    { name: "Bedrock's toolUse", text: paste({ toolUseId: '1', name: 'f', input: { n: '5' } }) },
    { name: 'a tools/call request', text: paste(rpc.call(1, 'f', { n: '5' })) },
    { name: 'a pair', text: '"arguments": "{\\"n\\":\\"5\\"}",' },
    { name: 'a text with a BOM', text: '\ufeff{"n":"5"}\r\n' },
  ])('are found in $name, and fixed there', async ({ text }) => {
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
    const result = { content: [], structuredContent: value };
    for (const text of [JSON.stringify(value), result, rpc.result(1, result)]) {
      expect(states(await checkResult(text, { const: value }))).toBe('passed');
      expect(states(await checkResult(text, SCHEMA))).toBe('failed');
    }
  });

  test.each([
    { result: { content: [{ type: 'text', text: '{"n":1}' }] }, state: 'failed', message: 'only in the text block' },
    {
      result: { content: [{ type: 'text', text: 'No such user' }], isError: true },
      state: 'unchecked',
      message: 'No such user',
    },
    { result: rpc.error(1, -32602, 'Unknown tool'), state: 'unchecked', message: 'Unknown tool' },
  ])('with no structuredContent: $result', async ({ result, state, message }) => {
    const checked = await checkResult(result, SCHEMA);
    expect([states(checked), checked.findings[0].message]).toEqual([state, expect.stringContaining(message)]);
  });

  test.each([
    { result: { content: [{ type: 'text', text: '{"n":1}' }] } },
    { result: { content: [], structuredContent: '{"n":1}' } },
    { result: { content: [], structuredContent: { n: '1' } } },
  ])('$result has one error, whose fix makes it pass', async ({ result }) => {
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
  { pasted: SCHEMA, kind: 'schema' },
  { pasted: { type: 'string', minLength: 1 }, kind: 'schema' },
  { pasted: { anyOf: [{ type: 'null' }] }, kind: 'schema' },
  { pasted: chat.tool('f', SCHEMA), kind: 'model' },
  { pasted: { name: 'f', inputSchema: SCHEMA }, kind: 'server' },
  { pasted: { type: 'json_schema', json_schema: { name: 'r', schema: SCHEMA } }, kind: 'model' },
  { pasted: {}, kind: 'value' },
  { pasted: { items: [1], description: 'An order' }, kind: 'value' },
  { pasted: { type: 'Feature', properties: { name: 'Oslo' } }, kind: 'value' },
  { pasted: { name: 'age', column: { type: 'integer' } }, kind: 'value' },
  { pasted: chat.call('1', 'f', {}), kind: 'value' },
  { pasted: '{"a": ', kind: 'value' },
])('a paste of $pasted is classified as $kind', ({ pasted, kind }) => {
  expect(classifyPaste(paste(pasted))).toBe(kind);
});

test('a schema with propertyOrdering is read as Gemini reads it', async () => {
  const schema = object({ n: { type: 'integer', nullable: true } }, { propertyOrdering: ['n'] });
  expect(states(await checkArguments({ n: null }, schema))).toBe('passed unchecked');
});

test.each([
  { name: 'a pair', wrap: (value) => `"structuredContent": ${paste(value)},` },
  {
    name: 'an event of a stream',
    wrap: (value) => `event: message\ndata: ${paste(rpc.result(1, { content: [], structuredContent: value }))}\n`,
  },
  { name: "a model's response", wrap: (value) => chat.response({ role: 'assistant', content: paste(value) }, 'stop') },
])('a result is taken out of $name', async ({ wrap }) => {
  expect(states(await checkResult(wrap({ n: 1 }), SCHEMA))).toBe('passed');
  expect(errorsOf(await checkResult(wrap({ n: 1.5 }), SCHEMA))).toMatchObject([{ pointer: '/n' }]);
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

describe('a text with several calls', () => {
  const calls = [chat.call('a', 'f', { n: 1 }), chat.call('b', 'f', { n: 'x' }), chat.call('c', 'g', {})];
  const tools = paste([chat.tool('f', SCHEMA), chat.tool('g', object({}))]);

  test.each([
    { title: 'a response', value: paste(chat.response(chat.assistant(...calls))) },
    { title: 'a message', value: paste(chat.assistant(...calls)) },
    { title: 'a list', value: paste(calls) },
    {
      title: 'a log that repeats them',
      value: paste(chat.response(chat.assistant(...calls)), chat.response(chat.assistant(...calls))),
    },
    { title: 'lines', value: paste(...calls) },
    {
      title: 'requests',
      value: paste(...calls.map(({ id, function: f }) => rpc.call(id, f.name, JSON.parse(f.arguments)))),
    },
  ])('offers a choice in $title, and starts at the failing call', async ({ value }) => {
    const check = (choice) => createPaneChecker('arguments', analyzer.validator)(choice, value, tools, '');
    const first = await check({});
    expect(first).toMatchObject({ valueLabels: ['1. f (a)', '2. f (b)', '3. g (c)'], valueIndex: 1 });
    expect(errorsOf(first)).toMatchObject([{ pointer: '/n' }]);
    expect(await check({ valueIndex: 2 })).toMatchObject({ tool: 'g', findings: [] });
  });
});

test.each([
  { called: 'search', state: 'passed' },
  { called: 'mcp__shop__search', state: 'passed' },
  {
    called: 'refund',
    state: 'unchecked',
    reason: expect.stringContaining('defines search, but the call is to refund'),
  },
])('a call to $called beside a lone definition of search is $state', async ({ called, ...verdict }) => {
  const { verdicts } = await checkArguments(chat.call('a', called, { n: 1 }), chat.tool('search', SCHEMA));
  expect(verdicts[0]).toMatchObject(verdict);
});

test('a cut-off arguments pair is reported as cut off', async () => {
  const { findings } = await checkArguments(String.raw`"arguments": "{\"n\":1,\"no`, SCHEMA);
  expect(findings).toMatchObject([{ rule: 'syntax/cut-off' }]);
});

describe('Result', () => {
  const result = (n) => ({ content: [{ type: 'text', text: paste({ n }) }], structuredContent: { n } });

  test.each([
    { title: 'a response with no jsonrpc', value: { result: result(1) }, state: 'passed' },
    { title: 'a response with only an id', value: { id: 4, result: result('x') }, state: 'failed' },
    { title: 'an error with no jsonrpc', value: { id: 4, error: { code: -32602, message: 'No' } }, state: 'unchecked' },
    { title: 'data under the key result', value: { result: { n: 1 } }, state: 'failed' },
    {
      title: 'a request and its response',
      value: paste(rpc.call(1, 'f', {}), rpc.result(1, result(1))),
      state: 'passed',
    },
  ])('reads $title', async ({ value, state }) => expect(states(await checkResult(value, SCHEMA))).toBe(state));

  test('offers a choice of result', async () => {
    const check = await checkResult(paste(rpc.result(1, result(1)), rpc.result(2, result('x'))), SCHEMA);
    expect(check).toMatchObject({ valueLabels: ['1. Result with id 1', '2. Result with id 2'], valueIndex: 1 });
  });
});
