import { describe, expect, test } from 'vitest';
import { chat, object, reportOf, rpc } from '../support';

const pretty = (value) => JSON.stringify(value, null, 2);
const schema = object({ port: { type: 'string' } }, { required: ['port'] });
const request = chat.request([chat.tool('tide', schema)]);
const sent = { port: 'Brest' };
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

describe('a paste that starts at any line raises no error and adds no call', () => {
  const chunk = (delta, finish_reason = null) => ({
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta, finish_reason }],
  });
  const piece = (text) => chunk({ tool_calls: [{ index: 0, function: { arguments: text } }] });
  const sorted = { function: { arguments: JSON.stringify(sent), name: 'tide' }, id: 'call_1', type: 'function' };
  const use = { input: sent, id: 'toolu_1', name: 'tide', type: 'tool_use' };
  test.each([
    { title: 'a call with sorted keys', documents: [chat.response(chat.assistant(sorted)), request] },
    { title: 'a call whose name follows its input', documents: [{ role: 'assistant', content: [use] }, request] },
    {
      title: 'a stream',
      documents: [
        chunk({ tool_calls: [{ index: 0, ...chat.call('call_1', 'tide', '') }] }),
        piece('{"port":'),
        piece('"Brest"}'),
        chunk({}, 'tool_calls'),
        request,
      ],
    },
    {
      title: 'MCP messages',
      documents: [
        { result: { tools: [{ name: 'tide', inputSchema: schema }] }, jsonrpc: '2.0', id: 1 },
        rpc.call(2, 'tide', sent),
        { result: { content: [] }, jsonrpc: '2.0', id: 2 },
      ],
    },
  ])('in $title', async ({ documents }) => {
    const lines = documents.map(pretty).join('\n').split('\n');
    expect((await reportOf(lines.join('\n'))).calls).toMatchObject([{ tool: 'tide', verdict: 'valid' }]);
    for (let dropped = 1; dropped < lines.length; dropped++) {
      const report = await reportOf(lines.slice(dropped).join('\n'));
      expect(errorsOf(report), `from line ${dropped}`).toEqual([]);
      expect(report.calls.length, `from line ${dropped}`).toBeLessThanOrEqual(1);
    }
  });
});

test('the end of a call is still checked if it contains the arguments', async () => {
  const { calls } = await reportOf(request, '"name": "tide",\n  "arguments": "{}"\n}');
  expect(calls).toMatchObject([{ verdict: 'invalid' }]);
});

describe("OpenTelemetry's log events", () => {
  const message = (body) => ({ role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: body }] });
  const choice = (body) => ({ index: 0, finish_reason: 'tool_calls', message: message(body) });
  test.each([
    { title: 'an attribute', event: (body) => ({ body: choice(body), attributes: { 'event.name': 'gen_ai.choice' } }) },
    { title: 'a field', event: (body) => ({ event_name: 'gen_ai.assistant.message', body: message(body) }) },
    { title: 'a flat event', event: (body) => ({ 'event.name': 'gen_ai.assistant.message', ...message(body) }) },
    {
      title: 'a body in a string',
      event: (body) => ({ eventName: 'gen_ai.choice', body: JSON.stringify(choice(body)) }),
    },
  ])('check only recorded arguments: $title', async ({ event }) => {
    expect((await reportOf(request, event({ name: 'tide' }))).calls).toMatchObject([{ verdict: 'unchecked' }]);
    const recorded = event({ name: 'tide', arguments: '{}' });
    expect((await reportOf(request, recorded)).calls).toMatchObject([{ verdict: 'invalid' }]);
  });
});

test("a partialArgs stream at google-genai's depth limit lists each call once", async () => {
  const chunk = (...keys) =>
    `GenerateContentResponse(candidates=[Candidate(content=Content(parts=[Part(function_call=FunctionCall(${keys
      .map((key) => `${key}=<... Max depth ...>`)
      .join(', ')}))], role='model'))], response_id='r')`;
  const piece = chunk('partial_args', 'will_continue');
  const call = [chunk('name', 'will_continue'), piece, piece, chunk('will_continue'), chunk()];
  const report = await reportOf(...call, ...call);
  expect(report.calls).toMatchObject([{ verdict: 'unchecked' }, { verdict: 'unchecked' }]);
  expect(errorsOf(report)).toEqual([]);
});
