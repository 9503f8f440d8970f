import { expect, test } from 'vitest';
import { analysisOf, chat, object, rpc } from '../../support';
import { bareArray, claude, claudeTool, curl, integer, listed, request, string, tool, withSchemas } from './inputs';

const findingsOf = async (...parts) =>
  (await analysisOf(...parts)).findings.filter(({ rule }) => rule.startsWith('definition/'));

test('a message names the tool, the place and the fix, once however often the tool is sent', async () => {
  const sent = request('gpt-4o', [tool(bareArray)]);
  const turn = [
    { role: 'assistant', content: 'Yes?' },
    { role: 'user', content: 'Go.' },
  ];
  const history = (turns) => [
    turn[1],
    ...Array(turns - 1)
      .fill(turn)
      .flat(),
  ];
  expect(
    (await findingsOf(...[1, 2, 3].map((turns) => ({ ...sent, messages: history(turns) })))).map(
      ({ message }) => message,
    ),
  ).toEqual(['OpenAI may reject tag: /properties/ids is an array with no items. Give it an items schema; {} will do.']);
});

test('drift comes with a value that shows it', async () => {
  const [{ message }] = await findingsOf(rpc.listing(listed(object({ n: { type: 'integer', maximum: 50 } }))), [
    tool(object({ n: { type: 'integer' } })),
  ]);
  expect(message).toBe(
    'The two schemas of tag have drifted: only inputSchema has "maximum": 50 on /n. So {"n":51} passes parameters and fails inputSchema.',
  );
});

test('one problem in very many tools is summarised', async () => {
  const findings = await findingsOf(claude(Array.from({ length: 1000 }, (_, i) => claudeTool(`a.${i}`))));
  expect(findings).toHaveLength(26);
  expect(findings.at(-1).message).toMatch(/^There are 975 more findings of this kind, on a\.25, /);
});

test('an error pasted without its request is traced to the listed tool that breaks that rule', async () => {
  const tools = [
    listed(object({ $top: string }), { name: 'other' }),
    listed(object({}, { oneOf: [{ required: ['a'] }] })),
  ];
  const message = 'tools.41.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level';
  const findings = await findingsOf(rpc.listing(...tools), {
    type: 'error',
    error: { type: 'invalid_request_error', message },
  });
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('tag: the root has oneOf') }]);
});

test('a model that is named only in the URL suggests its provider', async () => {
  const url = 'https://bedrock-runtime.us-east-1.amazonaws.com/model/anthropic.claude-sonnet-4/invoke';
  expect(await findingsOf(curl(url, { ...claude([claudeTool('a.b')]), model: undefined }))).toMatchObject([
    { severity: 'warning' },
  ]);
});

test('a repeated name is named once, whether or not the provider rejects it', async () => {
  const error = {
    type: 'error',
    error: { type: 'invalid_request_error', message: 'tools: Tool names must be unique.' },
  };
  const rejected = await findingsOf(claude([claudeTool('tag'), claudeTool('tag', bareArray)]), error);
  expect(rejected).toMatchObject([
    { severity: 'error', message: expect.stringContaining('tag is declared more than once') },
  ]);
  const anywhere = await findingsOf(request('m', [tool(object({})), tool(bareArray)]));
  expect(anywhere).toMatchObject([{ rule: 'definition/duplicate', severity: 'warning', tool: 'tag' }]);
});

test('harmful drift is explained first, and what is left of it is still a warning', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `t${index}`);
  const bounded = object({ day: { ...integer, maximum: 7 } });
  const [harmless, harmful] = [
    [bounded, object({ day: integer })],
    [object({ day: integer }), bounded],
  ];
  const pairOf = (index) => (index < 20 ? harmless : harmful);
  const { findings } = await analysisOf(
    rpc.listing(...names.map((name, index) => ({ name, inputSchema: pairOf(index)[1] }))),
    chat.request(names.map((name, index) => chat.tool(name, pairOf(index)[0]))),
  );
  expect(findings.map(({ severity }) => severity)).toEqual([...Array(13).fill('warning'), 'note']);
  expect(findings[0].tool).toBe('t20');
  expect(findings[12].message).toContain('8 more tools have drifted');
  expect(findings[13].message).toContain('20 more tools');
});

test('a very wide schema gets its example', async () => {
  const wide = (last) =>
    object({ ...Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`p${i}`, string])), last });
  const { findings } = await analysisOf(...withSchemas(wide(integer), wide({ ...integer, maximum: 7 })));
  expect(findings[0].message).toContain('So {"last":8} passes parameters and fails inputSchema.');
});
