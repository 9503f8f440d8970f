import { describe, expect, test } from 'vitest';
import { createAnalyzer } from '../../../src/core/analyzer';
import { toReport } from '../../../src/core/report';
import { chat, object, paste, rpc } from '../support';

const { assistant, call, response, result, user } = chat;
const tool = (type, name = 'tide') => chat.tool(name, object({ port: { type } }, { required: ['port'] }));
const [texts, numbers] = [[tool('string')], [tool('integer')]];
const request = (tools, ...messages) => chat.request(tools, messages);
const calling = (id, port, name = 'tide') => assistant(call(id, name, { port }));
const reply = (id, port, name) => response(calling(id, port, name));
const turn = (id, port) => [calling(id, port), result(id, 'ok')];
const done = { role: 'assistant', content: 'Done.' };

/** Each file is a list of documents. */
async function reportOf(files) {
  const sources = files.map((parts, index) => ({ name: `file${index + 1}`, text: paste(...parts) }));
  return toReport(await createAnalyzer().analyze(sources));
}

/** `calls` has "conversation verdict" for each call. `problems` has "conversation rule" for errors and warnings. */
function cases(rows) {
  test.each(rows)('$title', async ({ files, labels, calls, problems = [] }) => {
    const report = await reportOf(files);
    expect({
      labels: report.conversations.map(({ label }) => label),
      calls: report.calls.map(({ conversation, verdict }) => `${conversation} ${verdict}`),
      problems: report.findings.flatMap(({ conversation, rule, severity }) =>
        severity === 'note' ? [] : `${conversation} ${rule}`,
      ),
    }).toEqual({ labels, calls, problems });
  });
}

describe('datasets', () => {
  const row = (tools, prompt = 'Go.') => ({ messages: [user(prompt), ...turn('call_0', 'Brest'), done], tools });
  const unanswered = request(texts, user('Go.'), calling('call_0', 'Brest'), user('Well?'));
  const longId = 'call_3FhX81kQpZ0aLm92xYt7';
  cases([
    {
      title: 'rows with an equal call are checked against their own schema',
      files: [[row(texts), row(numbers)]],
      labels: ['file1:1', 'file1:2'],
      calls: ['0 valid', '1 invalid'],
      problems: ['1 arguments/type'],
    },
    {
      title: 'rows in one array are labelled by their id',
      files: [
        [
          [
            { id: 'a', ...row(texts) },
            { id: 'b', ...row(texts) },
          ],
        ],
      ],
      labels: ['a', 'b'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'two files of an evaluation have the same task',
      files: [[{ task_id: 0, model: 'm', ...row(texts) }], [{ task_id: 0, model: 'm', ...row(texts) }]],
      labels: ['task_id 0', 'task_id 0 (2)'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'two files have the same history with other tools',
      files: [[{ model: 'm', ...row(texts) }], [{ model: 'm', ...row(numbers) }]],
      labels: ['file1:1', 'file2:1'],
      calls: ['0 valid', '1 invalid'],
      problems: ['1 arguments/type'],
    },
    {
      title: 'equal rows each have their own error',
      files: [[unanswered, unanswered, unanswered]],
      labels: ['file1:1', 'file1:2', 'file1:3'],
      calls: ['0 valid', '1 valid', '2 valid'],
      problems: [0, 1, 2].map((index) => `${index} conversation/unanswered-call`),
    },
    {
      title: 'rows may share a long id',
      files: [['One.', 'Two.'].map((prompt) => ({ messages: [user(prompt), ...turn(longId, 'Brest'), done] }))],
      labels: ['file1:1', 'file1:2'],
      calls: ['0 unchecked', '1 unchecked'],
    },
    {
      title: 'the tools of a record may follow its history',
      files: [[texts, numbers].map((tools) => ({ traj: row(tools).messages, tools }))],
      labels: ['file1:1', 'file1:2'],
      calls: ['0 valid', '1 invalid'],
      problems: ['1 arguments/type'],
    },
    {
      title: 'definitions that are pasted alone serve the conversations that have none',
      files: [[row(undefined, 'One.'), row(texts, 'Two.'), row(undefined, 'Three.')], [numbers]],
      labels: ['file1:1', 'file1:2', 'file1:3'],
      calls: ['0 invalid', '1 valid', '2 invalid'],
      problems: ['0 arguments/type', '2 arguments/type'],
    },
    {
      title: 'the trials of an evaluation are separate, also where one is the start of another',
      files: [[0, 1].map((trial) => ({ task_id: 3, trial, traj: row().messages.slice(0, 3 + trial) }))],
      labels: ['task_id 3, trial 0', 'task_id 3, trial 1'],
      calls: ['0 unchecked', '1 unchecked'],
    },
    {
      title: 'a history that is printed after each turn is one conversation',
      files: [
        [
          [user('Go.'), ...turn('a', 'Brest')],
          [user('Go.'), ...turn('a', 'Brest'), ...turn('b', 'Oban')],
        ],
      ],
      labels: ['file1:1'],
      calls: ['0 unchecked', '0 unchecked'],
    },
  ]);
});

describe('batches', () => {
  const claudeTool = (type) => ({ name: 'tide', description: 'A tool.', input_schema: object({ port: { type } }) });
  const geminiTool = (type) => ({ name: 'tide', description: 'A tool.', parameters: object({ port: { type } }) });
  const providers = {
    OpenAI: {
      input: (id, type) => ({
        custom_id: id,
        method: 'POST',
        url: '/v1/chat/completions',
        body: request([tool(type)], user('Go.')),
      }),
      output: (id, port) => ({
        id: `line-${id}`,
        custom_id: id,
        response: { status_code: 200, body: reply('call_0', port) },
      }),
    },
    Anthropic: {
      input: (id, type) => ({
        custom_id: id,
        params: { model: 'claude', max_tokens: 99, tools: [claudeTool(type)], messages: [user('Go.')] },
      }),
      output: (id, port) => {
        const content = [{ type: 'tool_use', id: 'toolu_1', name: 'tide', input: { port } }];
        const message = { type: 'message', role: 'assistant', content, stop_reason: 'tool_use' };
        return { custom_id: id, result: { type: 'succeeded', message } };
      },
    },
    Gemini: {
      input: (key, type) => ({
        key,
        request: {
          contents: [{ role: 'user', parts: [{ text: 'Go.' }] }],
          tools: [{ functionDeclarations: [geminiTool(type)] }],
        },
      }),
      output: (key, port) => {
        const content = { role: 'model', parts: [{ functionCall: { name: 'tide', args: { port } } }] };
        return { key, response: { candidates: [{ content, finishReason: 'STOP' }] } };
      },
    },
  };
  cases(
    Object.entries(providers).flatMap(([name, { input, output }]) => {
      const [inputs, outputs] = [
        [input('a', 'string'), input('b', 'integer')],
        [output('b', 7), output('a', 'Brest')],
      ];
      return [
        {
          title: `${name}: replies in another order`,
          files: [inputs, outputs],
          labels: ['a', 'b'],
          calls: ['1 valid', '0 valid'],
        },
        {
          title: `${name}: the output file first`,
          files: [outputs, inputs],
          labels: ['b', 'a'],
          calls: ['0 valid', '1 valid'],
        },
        {
          title: `${name}: a reply whose request is missing`,
          files: [[inputs[0]], [outputs[0]]],
          labels: ['a', 'b'],
          calls: ['1 unchecked'],
        },
      ];
    }),
  );
});

describe('logs of requests and replies', () => {
  const [one, two] = [request(texts, user('One.')), request(numbers, user('Two.'))];
  const rejection = { error: { message: 'Rate limit reached.', type: 'rate_limit_error', param: null } };
  cases([
    {
      title: 'a first turn starts a conversation, also with the same prompt',
      files: [[one, reply('call_0', 'Brest'), one, reply('call_0', 'Brest')]],
      labels: ['file1:1', 'file1:3'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'a retry after an error continues it',
      files: [[one, rejection, one, reply('call_0', 'Brest')]],
      labels: ['file1:1'],
      calls: ['0 valid'],
      problems: ['0 provider-error/other'],
    },
    {
      title: 'concurrent requests pair by their request id',
      files: [
        [
          { request_id: 'x', body: one },
          { request_id: 'y', body: two },
          { request_id: 'y', body: reply('a', 7) },
          { request_id: 'x', body: reply('b', 7) },
        ],
      ],
      labels: ['file1:1', 'file1:2'],
      calls: ['1 valid', '0 invalid'],
      problems: ['0 arguments/type'],
    },
    {
      title: 'concurrent requests pair by the id in a log line',
      files: [
        [
          ['req-1', one],
          ['req-2', two],
          ['req-2', reply('a', 7)],
          ['req-1', reply('b', 'Oban')],
        ].map(([id, body]) => `INFO [${paste(id)}] ${paste(body)}`),
      ],
      labels: ['file1:1', 'file1:2'],
      calls: ['1 valid', '0 valid'],
    },
    {
      title: 'concurrent requests pair by the history that a later request repeats',
      files: [[one, two, reply('a', 7), reply('b', 'Oban'), request(texts, user('One.'), ...turn('b', 'Oban'))]],
      labels: ['file1:1', 'file1:2'],
      calls: ['1 valid', '0 valid'],
    },
    {
      title: 'concurrent requests pair by the tools that they offer',
      files: [[one, request([tool('integer', 'moon')], user('Two.')), reply('a', 7, 'moon'), reply('b', 'Oban')]],
      labels: ['file1:1', 'file1:2'],
      calls: ['1 valid', '0 valid'],
    },
    {
      title: 'a reply is not checked if its possible requests give different verdicts',
      files: [[one, two, reply('a', 7), reply('b', 'Oban')]],
      labels: ['file1:1', 'file1:2'],
      calls: ['0 unchecked', '1 unchecked'],
    },
    {
      title: 'a reply is checked if its possible requests give the same verdict',
      files: [[one, two, reply('a', null), reply('b', null)]],
      labels: ['file1:1', 'file1:2'],
      calls: ['0 invalid', '1 invalid'],
      problems: ['0 arguments/type', '1 arguments/type'],
    },
    {
      title: 'a file of requests pairs with a file of responses',
      files: [
        [one, request(texts, user('One.'), ...turn('a', 'Brest'))],
        [reply('a', 'Brest'), reply('b', 7)],
      ],
      labels: ['file1:1'],
      calls: ['0 valid', '0 invalid'],
      problems: ['0 arguments/type'],
    },
    {
      title: 'a response may be in the file before its request',
      files: [[reply('a', 7)], [one]],
      labels: ['file1:1'],
      calls: ['0 invalid'],
      problems: ['0 arguments/type'],
    },
    {
      title: "another API's reply that calls none of a request's tools does not answer it",
      files: [
        [one],
        [{ type: 'message', role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'moon', input: {} }] }],
      ],
      labels: ['file1:1', 'file2:1'],
      calls: ['1 unchecked'],
    },
    {
      title: 'files with one response each are separate',
      files: [[reply('call_0', 'Brest')], [reply('call_0', 'Brest')]],
      labels: ['file1:1', 'file2:1'],
      calls: ['0 unchecked', '1 unchecked'],
    },
    {
      title: 'messages on their own lines are grouped by session and subagent',
      files: [
        [
          { sessionId: 's', message: calling('a', 'Brest') },
          { sessionId: 't', message: calling('a', 'Brest') },
          { sessionId: 's', agentId: 'helper', message: calling('a', 'Brest') },
          { sessionId: 's', message: calling('b', 'Oban') },
        ],
      ],
      labels: ['s', 't', 's, agent helper'],
      calls: ['0 unchecked', '1 unchecked', '2 unchecked', '0 unchecked'],
    },
    {
      title: 'a new trace continues the conversation whose reply it repeats',
      files: [
        [
          { trace_id: 't1', request: one, response: reply('a', 'Brest') },
          { trace_id: 't2', request: one, response: reply('b', 'Oban') },
          {
            trace_id: 't3',
            request: request(texts, user('One.'), ...turn('a', 'Brest')),
            response: reply('c', 'Cork'),
          },
        ],
      ],
      labels: ['t1', 't2'],
      calls: ['0 valid', '1 valid', '0 valid'],
    },
  ]);
});

describe('MCP sessions', () => {
  const schemaOf = (key) => object({ [key]: { type: 'string' } }, { required: [key] });
  const listing = (key) =>
    rpc.result(1, { tools: [{ name: 'search', description: `By ${key}.`, inputSchema: schemaOf(key) }] });
  const served = (id, key) => [rpc.call(id, 'search', { [key]: key }), rpc.result(id, { content: [] })];
  const log = (key) => [rpc.request(1, 'tools/list'), listing(key), ...served(2, key)];
  const searching = (prompt) => [
    request([chat.tool('search', schemaOf('query'))], user(prompt)),
    response(assistant(call('a', 'search', { query: 'query' }))),
  ];
  const interleave = (a, b) => a.flatMap((message, index) => [message, b[index]]);
  const at = (record, messages) => messages.map((message) => ({ ...record, message }));
  cases([
    {
      title: 'servers at two URLs have their own tools and ids',
      files: [
        interleave(at({ url: 'https://a.test/mcp' }, log('query')), at({ url: 'https://b.test/mcp' }, log('jql'))),
      ],
      labels: ['https://a.test/mcp', 'https://b.test/mcp'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'a second session with one server uses the listing of the first',
      files: [
        [
          ...at({ url: 'https://a.test/mcp', headers: { 'Mcp-Session-Id': 's1' } }, log('query')),
          ...at({ url: 'https://a.test/mcp', headers: { 'Mcp-Session-Id': 's2' } }, served(2, 'query')),
        ],
      ],
      labels: ['https://a.test/mcp, session s1', 'https://a.test/mcp, session s2'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'the logs of two servers in two files are separate',
      files: [log('query'), log('jql')],
      labels: ['file1:1', 'file2:1'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'a log that continues in a second file is one session',
      files: [log('query'), served(3, 'query')],
      labels: ['file1:1'],
      calls: ['0 valid', '0 valid'],
    },
    {
      title: "an unrelated server's call of the same name is a separate call",
      files: [searching('Go.'), log('jql')],
      labels: ['file1:1', 'file2:1'],
      calls: ['0 valid', '1 valid'],
    },
    {
      title: 'a session joins the conversation that it serves',
      files: [searching('Go.'), log('query')],
      labels: ['file1:1'],
      calls: ['0 valid'],
    },
    {
      title: 'one session may serve several conversations',
      files: [
        [...searching('One.'), ...searching('Two.')],
        [...log('query'), ...served(3, 'query')],
      ],
      labels: ['file1:1', 'file1:3'],
      calls: ['0 valid', '1 valid'],
    },
  ]);
});

describe('concurrent requests with ids', () => {
  /** The responses come in the opposite order. */
  const log = (first, second) => [
    { ...first, body: request(texts, user('One.')) },
    { ...second, body: request(numbers, user('Two.')) },
    { ...second, body: reply('call_0', 1) },
    { ...first, body: reply('call_0', 'Brest') },
  ];
  const calls = ['1 valid', '0 valid'];
  cases([
    { title: 'run_id', files: [log({ run_id: 'a' }, { run_id: 'b' })], labels: ['file1:1', 'file1:2'], calls },
    {
      title: 'litellm_call_id',
      files: [log({ litellm_call_id: 'a' }, { litellm_call_id: 'b' })],
      labels: ['file1:1', 'file1:2'],
      calls,
    },
    {
      title: 'episode_id',
      files: [log({ episode_id: 1 }, { episode_id: 2 })],
      labels: ['episode_id 1', 'episode_id 2'],
      calls,
    },
    {
      title: 'two ids whose digits are the same when joined',
      files: [log({ session_id: 1, request_id: 12 }, { session_id: 11, request_id: 2 })],
      labels: ['1', '11'],
      calls,
    },
  ]);
});
