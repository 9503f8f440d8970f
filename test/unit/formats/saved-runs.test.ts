import { describe, expect, test } from 'vitest';
import { analysisOf, chat, paste, reportOf, textAt } from '../support';
import { atif, claudeLine, codexItem, CORK, inspectEvent, inspectSample, SAVED_RUNS } from './saved-runs';
import { BREST, callsOf, replyOf, runOf } from './support';

const outcomesOf = async (...parts) => (await reportOf(...parts)).calls.map(({ outcome }) => outcome);
const labelsOf = async (...parts) => (await reportOf(...parts)).conversations.map(({ label }) => label);

function textsOf(...parts) {
  const steps = runOf(...parts).exchanges.flatMap(({ request, replies }) =>
    [request, ...replies].flatMap((one) => one?.steps ?? []),
  );
  return [...new Set(steps.flatMap(({ type, role, text }) => (type === 'text' ? `${role}: ${text.text}` : [])))];
}

/** Copies of a value in which one member at a time is replaced. */
function* withOneReplaced(value, other) {
  yield other;
  for (const key of typeof value === 'object' && value ? Object.keys(value) : [])
    for (const changed of withOneReplaced(value[key], other))
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: changed });
}

describe.each(SAVED_RUNS)('$source', ({ source, parts, label = 'paste:1', usage, hasTools }) => {
  test('has each call once, with its result and outcome', async () => {
    const { calls, conversations, findings } = await reportOf(...parts);
    expect(calls).toMatchObject([
      { tool: 'tide', arguments: BREST, outcome: 'ok' },
      { tool: 'tide', arguments: CORK, outcome: 'failed' },
    ]);
    expect(callsOf(...parts)).toEqual([expect.stringMatching(/→ high$/), expect.stringMatching(/closed$/)]);
    expect(calls[0].verdict === 'valid').toBe(hasTools === true);
    expect(conversations).toMatchObject([{ label }]);
    expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  });

  test('is named, and has the texts and the token counts', () => {
    const [{ readAs, unknownCount }] = runOf(...parts).sources;
    expect([...readAs.keys()].filter((name) => !name.startsWith(source))).toEqual([]);
    expect(unknownCount).toBe(0);
    expect(textsOf(...parts)).toEqual(['user: Tide?', 'reasoning: Hm.', 'assistant: Done.']);
    expect({ usage: replyOf(...parts)?.usage }).toMatchObject({ usage });
  });

  test('does not throw when any one value is of another type', () => {
    for (const changed of withOneReplaced(parts, 7)) expect(() => runOf(...[changed].flat())).not.toThrow();
  });
});

describe('Claude Code', () => {
  const call = (uuid, rest) =>
    claudeLine(
      'assistant',
      uuid,
      { id: uuid, content: [{ type: 'tool_use', id: uuid, name: 'tide', input: BREST }] },
      rest,
    );

  test.each([
    { name: 'an id', line: call('b', { agentId: 'x' }), label: 's1, agent x' },
    { name: 'no id', line: call('b', { isSidechain: true }), label: 's1, agent b' },
    { name: 'a parent call', line: call('b', { parent_tool_use_id: 'a' }), label: 's1, agent a' },
    {
      name: 'a progress line',
      line: { isSidechain: false, sessionId: 's1', type: 'progress', data: { agentId: 'x', message: call('b') } },
      label: 's1, agent x',
    },
  ])('a subagent with $name is a conversation of its own', async ({ line, label }) => {
    const { conversations, calls } = await reportOf(call('a'), line, call('c'));
    expect(conversations).toMatchObject([{ label: 's1' }, { label }]);
    expect(calls.map(({ conversation }) => conversation)).toEqual([0, 1, 0]);
  });

  test("another agent's lines with the same keys are left to their format", () => {
    const message = { role: 'model', parts: [{ functionCall: { name: 'tide', args: BREST } }] };
    expect(callsOf({ parentUuid: null, sessionId: 's1', type: 'assistant', message })).toHaveLength(1);
  });

  test('a repeated line is read once', () => expect(callsOf(call('a'), call('b'), call('a'))).toHaveLength(2));

  test("a provider's error is not the model's text", () => {
    const text =
      'API Error: 400 {"type":"error","error":{"type":"invalid_request_error","message":"prompt is too long"}}';
    const line = claudeLine('assistant', 'e', { content: [{ type: 'text', text }] }, { isApiErrorMessage: true });
    expect(runOf(claudeLine('user', 'u', { content: 'Hi' }), line).exchanges).toMatchObject([
      { replies: [], error: { message: 'prompt is too long' } },
    ]);
  });
});

describe('Codex', () => {
  const call = codexItem({ type: 'function_call', call_id: 'a', name: 'shell', arguments: '{}' });

  test.each([
    { output: 'Exit code: 2\nWall time: 0 seconds\nOutput:\nno', outcome: 'failed' },
    { output: 'Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 1\nOutput:\n', outcome: 'failed' },
    { output: '{"output":"no","metadata":{"exit_code":1,"duration_seconds":0.1}}', outcome: 'failed' },
    { output: 'Exit code: 0\nOutput:\nExit code: 1', outcome: 'ok' },
  ])('$output is $outcome', async ({ output, outcome }) => {
    expect(await outcomesOf(call, codexItem({ type: 'function_call_output', call_id: 'a', output }))).toEqual([
      outcome,
    ]);
  });

  test('exec --json has each item once', async () => {
    const item = { id: 'item_0', type: 'mcp_tool_call', tool: 'tide', arguments: BREST };
    const events = [
      { type: 'thread.started', thread_id: 's1' },
      { type: 'item.started', item },
      { type: 'item.completed', item: { ...item, result: { content: [{ text: 'high' }] }, status: 'completed' } },
      { type: 'item.completed', item: { id: 'item_1', type: 'command_execution', command: 'ls', exit_code: 2 } },
    ];
    expect(await outcomesOf(...events)).toEqual(['ok', 'failed']);
    expect(await labelsOf(...events)).toEqual(['s1']);
  });
});

test("Gemini CLI's stream-json is read", () => {
  const events = [
    { type: 'init', session_id: 's1', model: 'm' },
    { type: 'message', role: 'user', content: 'Tide?' },
    { type: 'tool_use', tool_name: 'tide', tool_id: 'a', parameters: BREST },
    { type: 'tool_result', tool_id: 'a', status: 'error', error: { type: 'x', message: 'closed' } },
    ...['So', 'rry.'].map((content) => ({ type: 'message', role: 'assistant', content, delta: true })),
  ];
  expect(callsOf(...events)).toEqual(['tide {"port":"Brest"} → error closed']);
  expect(textsOf(...events)).toEqual(['user: Tide?', 'assistant: Sorry.']);
});

test('the traces of one thread are one conversation, even if the latest is first', async () => {
  const run = (trace_id, start_time, messages, outputs) => ({
    run_type: 'llm',
    trace_id,
    start_time,
    inputs: { messages },
    outputs,
  });
  const [question, call] = [chat.user('Tide?'), chat.assistant(chat.call('a', 'tide', BREST))];
  const later = run('t2', '2', [question, call, chat.result('a', 'high')], { role: 'assistant', content: 'Done.' });
  const runs = [later, run('t1', '1', [question], call)];
  expect(await labelsOf(runs)).toEqual(['t1']);
  expect(await outcomesOf(runs)).toEqual(['ok']);
});

test("Python's print of the Agents SDK's items has the schemas", async () => {
  const agent = "Agent(name='a', tools=[FunctionTool(name='tide', params_json_schema={'required': ['day']})])";
  const call = `ResponseFunctionToolCall(arguments='{}', call_id='a', name='tide', type='function_call')`;
  const result = "{'call_id': 'a', 'output': 'high', 'type': 'function_call_output'}";
  const items = `[ToolCallItem(agent=${agent}, raw_item=${call}), ToolCallOutputItem(agent=${agent}, raw_item=${result})]`;
  expect((await reportOf(items)).calls).toMatchObject([{ verdict: 'invalid', outcome: 'ok' }]);
});

test('an OpenTelemetry tool span with an error status is a failed call', () => {
  const attributes = { 'gen_ai.tool.name': 'tide', 'gen_ai.tool.call.id': 'a', 'gen_ai.tool.call.arguments': '{}' };
  expect(callsOf({ attributes, status: { code: 2, message: 'closed' } })).toEqual(['tide {} → error closed']);
});

test('an ATIF subagent is a conversation of its own', async () => {
  const trajectory = { ...atif, subagent_trajectories: [{ ...atif, trajectory_id: 'x' }] };
  expect(await labelsOf(trajectory)).toEqual(['s1', 's1, agent x']);
});

test("Inspect's epochs and subagents are conversations of their own", async () => {
  const message = { role: 'assistant', tool_calls: [{ id: 'call_c', function: 'tide', arguments: BREST }] };
  const events = [
    { event: 'span_begin', id: 'x', name: 'helper' },
    inspectEvent(message, { span_id: 'x' }),
    { event: 'tool', id: 'call_c', result: 'low' },
  ];
  const log = { samples: [inspectSample, { ...inspectSample, epoch: 2, events }] };
  expect(await labelsOf(log)).toEqual(['id 7, epoch 1', 'id 7, epoch 2', 'id 7, epoch 2, agent helper']);
  expect(await outcomesOf(log)).toEqual(['ok', 'failed', 'ok', 'failed', 'ok']);
});

describe('an OpenTelemetry agent span', () => {
  const messages = JSON.stringify([
    { role: 'assistant', parts: [{ type: 'tool_call', id: 'c', name: 'tide', arguments: BREST }] },
  ]);
  const span = (traceId, operation, key) => ({
    traceId,
    attributes: { 'gen_ai.operation.name': operation, [key]: messages },
  });

  test.each(['gen_ai.output.messages', 'pydantic_ai.all_messages'])('with %s is read only if it is alone', (key) => {
    const [agent, model] = [span('t1', 'invoke_agent', key), span('t1', 'chat', 'gen_ai.output.messages')];
    expect(callsOf(agent)).toHaveLength(1);
    expect(runOf(agent, model).exchanges).toMatchObject([{ replies: [{ node: { value: model.attributes } }] }]);
    expect(callsOf(model, { ...agent, traceId: 't2' })).toHaveLength(2);
  });
});

test.each([
  { name: 'JSON', calls: JSON.stringify([chat.call('a', 'tide', BREST)]) },
  { name: 'a Python repr', calls: `[{'id': 'a', 'function': {'name': 'tide', 'arguments': '{"port":"Brest"}'}}]` },
  { name: "LangChain's JSON", calls: JSON.stringify([{ id: 'a', name: 'tide', args: BREST }]) },
])('tool_calls is read from a string with $name', ({ calls }) => {
  const messages = [chat.user('Go.'), { role: 'assistant', content: '', tool_calls: calls }, chat.result('a', 'high')];
  expect(callsOf(messages)).toEqual(['tide {"port":"Brest"} → high']);
});

describe('printed messages', () => {
  const title = (type) => `${'='.repeat(32)} ${type} Message ${'='.repeat(33)}`;
  const printed = paste(
    `${title('Human')}\n\nTide?`,
    `${title('Ai')}\nTool Calls:\n  tide (a)\n Call ID: a\n  Args:\n    port: Le "Havre"\n    day: 2`,
    '  tide (b)\n Call ID: b\n  Args:',
    `${title('Tool')}\nName: tide\n\n{"h": 4}`,
    `${title('Tool')}\nName: tide\n\nError: closed`,
    `${title('Ai')}\n\nDone.\n\nBye.`,
  );

  test.each(['\n', '\r\n'])('pretty_print() with %j is read and not validated', async (newline) => {
    const text = printed.replaceAll('\n', newline);
    const tools = [chat.tool('tide', { type: 'object', properties: { day: { type: 'string' } } })];
    expect(callsOf(text)).toEqual(['tide {"port":"Le \\"Havre\\"","day":2} → {"h": 4}', 'tide {} → Error: closed']);
    expect(textsOf(text)).toEqual(['user: Tide?', `assistant: Done.${newline}${newline}Bye.`]);
    const { findings, calls } = await analysisOf(text, '', tools);
    expect(calls[0].modelTool).toBeDefined();
    expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
    expect(textAt(text, calls[0].model.result.content)).toBe('{"h": 4}');
  });

  test("Spring AI's toString() is read", () => {
    const call = (id, sent) => `ToolCall[id=${id}, type=function, name=tide, arguments=${sent}]`;
    const result = (id, data) => `ToolResponse[id=${id}, name=tide, responseData=${data}]`;
    const line = `12:00 DEBUG request: [${[
      "UserMessage{content='It's high?', metadata={messageType=USER}, messageType=USER}",
      `AssistantMessage [messageType=ASSISTANT, toolCalls=[${call('a', '{"days":[1]}')}, ${call('b', '{"port": "Br')}], textContent=null, metadata={index=0}]`,
      `ToolResponseMessage{responses=[${result('b', 'two\nlines')}, ${result('a', '[4]')}], messageType=TOOL, metadata={messageType=TOOL}}`,
    ].join(', ')}]`;
    expect(callsOf(line, line)).toEqual(['tide {"days":[1]} → [4]', 'tide {"port": "Br → two\nlines']);
    expect(textsOf(line)).toEqual(["user: It's high?"]);
  });
});
