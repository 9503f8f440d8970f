import { describe, expect, test } from 'vitest';
import { chat, reportOf } from '../support';
import { BREST, callsOf, replyOf, requestOf, runOf, TIDE } from './support';
import { chunk } from './wires';

const SENT = '{"port":"Brest"}';
const call = chat.call('call_1', 'tide', BREST);
const tool = chat.tool('tide', TIDE);
const delta = (index, id, name, sent) => chunk({ tool_calls: [{ index, id, function: { name, arguments: sent } }] });
const _ = undefined;

describe('Chat', () => {
  test.each([
    { title: 'a tool_calls array', excerpt: [call] },
    { title: 'one call', excerpt: call },
    { title: 'tool_calls alone', excerpt: { tool_calls: [call] } },
    { title: 'a function', excerpt: call.function },
    { title: 'a name and an object', excerpt: { name: 'tide', arguments: BREST } },
    { title: 'arguments alone', excerpt: { arguments: SENT } },
    { title: 'a choice', excerpt: chat.response(chat.assistant(call)).choices[0] },
    { title: 'a legacy call', excerpt: { role: 'assistant', function_call: call.function } },
    { title: 'camelCase', excerpt: { choices: [{ message: { toolCalls: [call] }, finishReason: 'tool_calls' }] } },
    {
      title: 'arguments as an object',
      excerpt: chat.assistant({ ...call, function: { name: 'tide', arguments: BREST } }),
    },
    { title: 'a complete call with an index', excerpt: [{ ...call, index: 0 }] },
  ])('checks $title against a tool pasted before or after', async ({ title, excerpt }) => {
    const orders =
      title === 'arguments alone'
        ? [[tool, excerpt]]
        : [
            [[tool], excerpt],
            [excerpt, { tools: [tool] }],
            [tool.function, excerpt],
          ];
    for (const parts of orders) {
      expect((await reportOf(...parts)).calls).toMatchObject([{ tool: 'tide', arguments: BREST, verdict: 'valid' }]);
    }
  });

  test('pairs a legacy result by name', () => {
    const messages = [
      { role: 'assistant', function_call: call.function },
      { role: 'function', name: 'tide', content: 'high' },
    ];
    expect(callsOf({ model: 'm', functions: [tool.function], messages })).toEqual([`tide ${SENT} → high`]);
  });

  test('leaves the input of a custom tool unparsed', async () => {
    const request = chat.request([{ type: 'custom', custom: { name: 'sql' } }]);
    const response = chat.response(
      chat.assistant({ id: 'c', type: 'custom', custom: { name: 'sql', input: 'SELECT {' } }),
    );
    expect(await reportOf(request, response)).toMatchObject({
      calls: [{ arguments: 'SELECT {', verdict: 'unchecked' }],
      findings: [],
    });
  });

  test.each([
    { options: { tool_choice: 'none' }, choice: { mode: 'none' } },
    {
      options: { tool_choice: { type: 'function', function: { name: 'tide' } } },
      choice: { mode: 'required', names: ['tide'] },
    },
    {
      options: { tool_choice: { type: 'allowed_tools', allowed_tools: { mode: 'auto', tools: [tool] } } },
      choice: { mode: 'auto', names: ['tide'] },
    },
    { options: { function_call: { name: 'tide' } }, choice: { mode: 'required', names: ['tide'] } },
    { options: { parallel_tool_calls: false }, choice: { mode: 'auto', single: true } },
  ])('reads $options', ({ options, choice }) => {
    expect(requestOf(chat.request([tool], undefined, options)).toolChoice).toMatchObject(choice);
  });

  test.each([
    { reason: 'length', kind: 'limit' },
    { reason: 'model_length', kind: 'limit' },
    { reason: 'content_filter', kind: 'cut' },
    { reason: 'error', kind: 'failed' },
    { reason: 'new_reason', kind: 'finished' },
  ])('reads finish_reason $reason as $kind', ({ reason, kind }) => {
    expect(replyOf(chat.response({ content: 'x' }, reason)).stop).toMatchObject({
      kind,
      reason,
      field: 'finish_reason',
    });
  });

  test('checks an answer against a response_format pasted alone', () => {
    const format = { type: 'json_schema', json_schema: { schema: TIDE } };
    expect(runOf(format, chat.response({ content: SENT }, 'stop')).answers).toHaveLength(1);
  });

  test('separates reasoning and `refusal` text from the answer', () => {
    const { steps, stop } = replyOf(chat.response({ reasoning_content: 'Hm.', content: null, refusal: 'No.' }, 'stop'));
    expect([steps, stop]).toMatchObject([[{ role: 'reasoning' }], { kind: 'refused', reason: 'No.' }]);
  });

  test('keeps the choices of a response in one exchange', () => {
    const choices = [0, 1].map((index) => ({ index, message: chat.assistant(call), finish_reason: 'tool_calls' }));
    const { exchanges, calls } = runOf(chat.request([tool]), { choices });
    expect([exchanges.length, exchanges[0].replies.length, calls.length]).toEqual([1, 2, 2]);
  });

  test('counts once a call that is printed as a stream, a response and an excerpt', () => {
    const response = { ...chat.response(chat.assistant(call)), id: 'chatcmpl-1' };
    expect(
      callsOf(delta(0, 'call_1', 'tide', SENT), chunk({}, 'tool_calls'), response, [call], call.function),
    ).toHaveLength(1);
  });

  test.each([
    {
      title: 'a second message with calls',
      between: [chat.assistant(chat.call('call_2', 'moon', {})), chat.result('call_2', 'full')],
    },
    { title: 'a message of text', between: [{ role: 'assistant', content: 'Wait.' }] },
  ])('a result is late after $title', ({ between }) => {
    const messages = [chat.assistant(call), ...between, chat.result('call_1', 'high')];
    expect(runOf(chat.request([tool], messages)).pairingErrors).toMatchObject([{ kind: 'late-result' }]);
  });

  test('reports no missing result in a history with an omitted part', () => {
    const text = `{"model": "m", "messages": [${JSON.stringify(chat.assistant(call))}, ..., {"role": "user", "content": "And?"}]}`;
    expect(runOf(text)).toMatchObject({ calls: [{ name: 'tide' }], pairingErrors: [] });
  });
});

describe('Chat streams', () => {
  test.each([
    {
      title: 'a reused index',
      chunks: [delta(0, 'a', 'x', '{"n"'), delta(0, _, _, ':1}'), delta(0, 'b', 'x', '{"n":2}')],
    },
    { title: 'no index', chunks: [delta(_, 'a', 'x', '{"n"'), delta(_, _, _, ':1}'), delta(_, 'b', 'x', '{"n":2}')] },
    { title: 'neither index nor id', chunks: [delta(_, '', 'x', '{"n":1}'), delta(_, '', 'x', '{"n":2}')] },
    {
      title: 'a gap in the indexes',
      chunks: [delta(3, 'a', 'x', ''), delta(7, 'b', 'x', '{"n":2}'), delta(3, '', '', '{"n":1}')],
    },
    {
      title: 'the id and name in every delta',
      chunks: [delta(0, 'a', 'x', '{"n"'), delta(0, 'a', 'x', ':1}'), delta(1, 'b', 'x', '{"n":2}')],
    },
    {
      title: 'a new id in every delta',
      chunks: [delta(0, 'a', 'x', '{"n"'), delta(0, 'c', _, ':1}'), delta(1, 'b', 'x', '{"n":2}')],
    },
    {
      title: 'one id for all calls',
      chunks: [delta(0, 'a', 'x', '{"n":1}'), delta(1, 'a', 'x', ''), delta(1, _, _, '{"n":2}')],
    },
    {
      title: 'a name that comes late',
      chunks: [delta(0, 'a', _, _), delta(0, _, 'x', '{"n":1}'), delta(1, 'b', 'x', '{"n":2}')],
    },
    {
      title: 'a finish after each call',
      chunks: [delta(0, 'a', 'x', '{"n":1}'), chunk({}, 'tool_calls'), delta(1, 'b', 'x', '{"n":2}')],
    },
  ])('rebuilds calls with $title', ({ chunks }) => {
    const forms = [chunks, chunks.map((one, i) => ({ ...one, id: `chunk-${i}` }))];
    for (const form of forms) expect(callsOf(...form, chunk({}, 'tool_calls'))).toEqual(['x {"n":1}', 'x {"n":2}']);
  });

  test('marks a call that reuses an index', () => {
    const { steps } = replyOf(delta(0, 'a', 'x', '{}'), delta(0, 'b', 'y', '{}'), delta(1, 'c', 'y', '{}'));
    expect(steps.map((step) => step.type === 'call' && step.reusedIndex)).toEqual([_, 0, _]);
  });

  test('separates two streams that are interleaved in a log', () => {
    const of = (id, part) => chunk({ role: part.id && 'assistant', tool_calls: [{ index: 0, ...part }] }, null, id);
    const rest = (sent) => ({ function: { arguments: sent } });
    const chunks = [
      of('s1', chat.call('a', 'x', '{"n":')),
      of('s2', chat.call('b', 'y', '{"n":')),
      of('s1', rest('1}')),
      of('s2', rest('2}')),
    ];
    expect(callsOf(...chunks)).toEqual(['x {"n":1}', 'y {"n":2}']);
  });

  test('reads deltas that a loop printed without their chunks', () => {
    const deltas = [delta(0, 'a', 'x', ''), delta(0, null, null, '{"n"'), delta(0, null, null, ':1}')].map(
      ({ choices }) => choices[0].delta,
    );
    expect(callsOf(...deltas)).toEqual(['x {"n":1}']);
    expect(callsOf(...deltas.map((one) => one.tool_calls))).toEqual(['x {"n":1}']);
  });

  test('gives no verdict on a call whose start was not captured', async () => {
    const { calls } = await reportOf(delta(0, _, _, 'rest"}'), chunk({}, 'tool_calls'));
    expect(calls).toMatchObject([{ tool: '(unnamed)', verdict: 'unchecked' }]);
  });

  test('counts once a stream that is printed twice, with usage after its end', () => {
    const usage = { ...chunk({ role: 'assistant', content: '' }), usage: {} };
    const stream = [delta(0, 'a', 'x', '{"n"'), delta(0, _, _, ':1}'), chunk({}, 'tool_calls'), usage];
    expect([callsOf(...stream, ...stream), runOf(...stream, ...stream).exchanges.length]).toEqual([['x {"n":1}'], 1]);
  });

  test('puts an error that ends a stream in the same exchange', () => {
    const { exchanges } = runOf(chat.request([tool]), {
      ...chunk({ content: '' }, 'error'),
      error: { message: 'Down.' },
    });
    expect(exchanges).toMatchObject([{ replies: [{ stop: { kind: 'failed' } }], error: { message: 'Down.' } }]);
  });

  test('keeps a truncated stream separate from its retry', () => {
    const attempt = (sent) => [chat.request([tool]), chunk({ role: 'assistant' }), delta(0, 'a', 'tide', sent)];
    const { exchanges } = runOf(...attempt('{"po'), ...attempt(SENT), chunk({}, 'tool_calls'));
    expect(exchanges.map(({ replies }) => replies.map(({ isIncomplete }) => isIncomplete))).toEqual([[true], [_]]);
  });
});

describe('Responses', () => {
  const flat = { type: 'function', name: 'tide', parameters: TIDE };
  const item = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'tide', arguments: SENT };
  const output = { type: 'function_call_output', call_id: 'call_1', output: '{"port":1}' };
  const response = (items, rest = {}) => ({ object: 'response', status: 'completed', output: items, ...rest });
  const verdicts = async (...parts) => (await reportOf(...parts)).calls.map(({ verdict }) => verdict);

  test("checks a response by its own tools, but by the request's where that is pasted", async () => {
    const echo = response([item], { tools: [{ ...flat, parameters: { ...TIDE, required: ['day'] } }] });
    expect(await verdicts(echo)).toEqual(['invalid']);
    expect(await verdicts({ model: 'm', input: 'Go.', tools: [flat] }, echo)).toEqual(['valid']);
  });

  test('looks a tool up by namespace and name', async () => {
    const tools = [
      { type: 'namespace', name: 'sea', tools: [flat] },
      { type: 'namespace', name: 'soap', tools: [{ ...flat, parameters: { required: ['kg'] } }] },
    ];
    const items = ['sea', 'soap'].map((namespace) => ({ ...item, call_id: namespace, namespace }));
    expect(await verdicts({ model: 'm', input: 'Go.', tools }, response(items))).toEqual(['valid', 'invalid']);
  });

  test('checks an output against output_schema, across a stored response', async () => {
    const tools = [{ ...flat, output_schema: TIDE }];
    const parts = [
      { model: 'm', input: 'Go.', tools },
      response([item]),
      { model: 'm', previous_response_id: 'r', input: [output] },
    ];
    expect((await reportOf(...parts)).calls).toMatchObject([{ output: 'invalid' }]);
    expect(runOf(parts[2]).pairingErrors).toEqual([]);
  });

  test('makes one call of an approval request and its MCP call, checked by the listing', async () => {
    const hosted = { server_label: 'sea', name: 'tide', arguments: SENT };
    const listing = { type: 'mcp_list_tools', server_label: 'sea', tools: [{ name: 'tide', input_schema: TIDE }] };
    const asked = { ...hosted, type: 'mcp_approval_request', id: 'mcpr_1' };
    const ran = {
      ...hosted,
      type: 'mcp_call',
      id: 'mcp_1',
      approval_request_id: 'mcpr_1',
      error: { type: 'http_error', message: 'down' },
    };
    const parts = [
      response([listing, asked]),
      { model: 'm', input: [listing, asked] },
      response([ran]),
      { model: 'm', input: [asked, ran] },
    ];
    expect(callsOf(...parts)).toEqual([`tide ${SENT} → error down`]);
    expect(await verdicts(...parts)).toEqual(['valid']);
  });

  test('keeps built-in calls out of the calls, and checks the answer after them', () => {
    const message = (text, phase?) => ({
      type: 'message',
      role: 'assistant',
      phase,
      content: [{ type: 'output_text', text }],
    });
    const items = [
      { type: 'web_search_call', id: 'ws_1', action: { query: 'tides' } },
      message('Looking.', 'commentary'),
      message(SENT),
    ];
    const { calls, builtinCalls, answers } = runOf(
      response(items, { text: { format: { type: 'json_schema', schema: TIDE } } }),
    );
    expect([calls, builtinCalls[0].name, answers[0].text.passage.text]).toEqual([[], 'web_search', SENT]);
  });

  test('reads why a response is incomplete', () => {
    const { stop } = replyOf(
      response([item], { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } }),
    );
    expect(stop).toMatchObject({ kind: 'limit', reason: 'max_output_tokens' });
  });

  test.each([
    { title: 'lists no items', items: [] },
    { title: 'gives the items other ids', items: [{ ...item, id: 'fc_other' }] },
    { title: 'adds an item before them', items: [{ type: 'reasoning', id: 'rs_1' }, item] },
  ])('a stream has its call once when the final response $title', ({ items }) => {
    const events = [
      { type: 'response.output_item.added', output_index: 0, item: { ...item, arguments: '' } },
      { type: 'response.function_call_arguments.delta', output_index: 0, item_id: 'changed', delta: '{"po' },
      { type: 'response.function_call_arguments.done', output_index: 0, arguments: SENT },
      { type: 'response.completed', response: response(items) },
    ];
    expect(callsOf(...events)).toEqual([`tide ${SENT}`]);
  });
});
