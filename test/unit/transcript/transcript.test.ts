import { describe, expect, test } from 'vitest';
import { buildTranscript } from '../../../src/core/transcript/build';
import { contentOf } from '../../../src/core/transcript/content';
import { imagesOf } from '../../../src/core/transcript/images';
import { findEarlier, findText } from '../../../src/core/transcript/search';
import { runOf } from '../formats/support';
import { WIRES } from '../formats/wires';
import { chat, rpc } from '../support';
import { PNG, supportHistory, supportLog } from './runs';

const transcriptOf = (...parts) => buildTranscript(runOf(...parts).conversations[0]);
const line = (entry) => `${entry.type === 'text' ? entry.step.role : entry.type} ${contentOf(entry).text}`.trim();
const linesOf = (...parts) => transcriptOf(...parts).entries.map(line);

const WRITTEN = '<function=tide><parameter=port>Brest</parameter></function>';
const { user, result } = chat;
const say = (content) => ({ role: 'assistant', content });
const tide = (id, port = 'Brest') => chat.call(id, 'tide', { port });
const calls = chat.assistant;
const ask = (...messages) => chat.request(undefined, messages);
const reply = chat.response;
const inSession = (...parts) => parts.map((body) => ({ session_id: 's', body }));

test.each([
  ['88', 'call port (string): 88'],
  ['["a"]', 'call port (string): ["a"]'],
  [88, 'call port: 88'],
  ['88 West', 'call port: 88 West'],
])('a string that looks like another type is labelled: %j', (port, expected) => {
  expect(linesOf(reply(calls(tide('a', port))))).toContain(expected);
});

describe('each message is in the transcript once', () => {
  test.each([
    {
      name: 'a user who says the same twice',
      parts: [ask(user('yes')), reply(say('Sure?')), ask(user('yes'), say('Sure?'), user('yes')), reply(say('Sure?'))],
      lines: ['user yes', 'turn', 'assistant Sure?', 'user yes', 'turn', 'assistant Sure?'],
    },
    {
      name: 'the result of a text call, as tagged text of the user',
      parts: [ask(user('Go'), say(`<tool_call>${WRITTEN}</tool_call>`), user('<tool_response>high</tool_response>'))],
      lines: ['user Go', 'turn', `assistant <tool_call>${WRITTEN}</tool_call>`, 'call port: Brest', 'result high'],
    },
    {
      name: 'a history without its start',
      parts: inSession(ask(user('yes'), say('A'), user('no')), reply(say('B')), ask(user('no'), say('B'), user('yes'))),
      lines: ['user yes', 'turn', 'assistant A', 'user no', 'turn', 'assistant B', 'user yes'],
    },
    {
      name: 'a reply before the request that repeats it',
      parts: [reply(calls(tide('a'))), ask(user('Go'), calls(tide('a')), result('a', 'high'))],
      lines: ['user Go', 'turn', 'call port: Brest', 'result high'],
    },
    {
      name: 'parallel calls, whose results are in another order',
      parts: [ask(user('Go'), calls(tide('a'), tide('b', 'Cork')), result('b', 'low'), result('a', 'high'))],
      lines: ['user Go', 'turn', 'call port: Brest', 'result high', 'call port: Cork', 'result low'],
    },
    {
      name: 'a system prompt that changes, and a text that the host rewrites',
      parts: inSession(
        ask({ role: 'system', content: 'One' }, user('Go')),
        reply({ ...calls(tide('a')), content: 'Wait.', reasoning_content: 'Hm.' }),
        ask({ role: 'system', content: 'Two' }, user('Go'), { ...calls(tide('a')), content: '…' }, result('a', 'high')),
      ),
      lines: [
        'system One',
        'user Go',
        'turn',
        'reasoning Hm.',
        'assistant Wait.',
        'call port: Brest',
        'result high',
        'system Two',
      ],
    },
    {
      name: 'a history that the provider stores',
      parts: [undefined, 'r0'].flatMap((previous_response_id, index) => [
        { model: 'm', instructions: 'Be brief.', input: 'more', previous_response_id },
        { object: 'response', id: `r${index}`, output: [{ type: 'message', ...say('ok') }] },
      ]),
      lines: ['system Be brief.', 'user more', 'turn', 'assistant ok', 'user more', 'turn', 'assistant ok'],
    },
    {
      name: 'a rejected request that is sent again',
      parts: [
        ask(user('Go')),
        { error: { type: 'rate_limit_error', message: 'Slow.' } },
        ask(user('Go')),
        reply(say('Hi')),
      ],
      lines: ['user Go', 'error Slow.', 'turn', 'assistant Hi'],
    },
    {
      name: 'a result with no call',
      parts: inSession(ask(user('Go'), result('x', 'high')), ask(user('Go'), result('x', 'high'))),
      lines: ['user Go', 'result high'],
    },
    {
      name: 'a call that is written as text',
      parts: [ask(user('Go'), say(WRITTEN), { role: 'tool', content: 'high' }, say('High.'))],
      lines: ['user Go', 'turn', `assistant ${WRITTEN}`, 'call port: Brest', 'result high', 'turn', 'assistant High.'],
    },
    {
      name: 'MCP traffic alone',
      parts: [
        rpc.call(1, 'tide', { at: [{ port: 'Brest' }] }),
        rpc.call(2, 'tide', {}),
        rpc.error(2, -32602, 'No port'),
        rpc.result(1, { content: [{ type: 'text', text: 'high' }] }),
      ],
      lines: ['call at[0].port: Brest', 'result high', 'call', 'result No port'],
    },
  ])('$name', ({ parts, lines }) => expect(linesOf(...parts)).toEqual(lines));

  test('a log of 60 requests reads like its last history', () => {
    expect(linesOf(...supportLog(60))).toEqual(linesOf(supportHistory(60)).slice(0, -1));
  });

  test.each(Object.entries(WIRES))('in %s', (_, { request, response }) => {
    const call = { id: 'a', name: 'tide', sent: { port: 'Brest' } };
    const lines = linesOf(request({}, []), response([call]), request({}, [call]));
    expect(lines).toEqual(['user Go.', 'turn', 'call port: Brest', expect.stringMatching(/^result .*high/)]);
  });
});

describe('a turn', () => {
  const [request, response] = [ask(user('Go')), reply(say('Hi'), 'stop')];
  const [start, end] = ['2026-01-01T10:00:00Z', '2026-01-01T10:00:01.5Z'];
  const span = { attributes: { 'gen_ai.completion.0.content': 'Hi' } };
  const har = {
    startedDateTime: start,
    time: 1500,
    request: { url: 'https://example.com', postData: { text: JSON.stringify(request) } },
    response: { content: { mimeType: 'application/json', text: JSON.stringify(response) } },
  };

  test.each([
    { name: 'a HAR entry', parts: [{ log: { entries: [har] } }] },
    { name: 'a latency field', parts: [{ request, response, latencyMs: 1500 }] },
    { name: 'a start and an end', parts: [{ request, response, start_time: 1767261600, end_time: 1767261601.5 }] },
    {
      name: 'an OTLP span',
      parts: [{ ...span, startTimeUnixNano: '1767261600000000000', endTimeUnixNano: '1767261601500000000' }],
    },
    { name: 'a span of the JavaScript SDK', parts: [{ ...span, startTime: [10, 0], endTime: [11, 5e8] }] },
    {
      name: 'two timestamps',
      parts: [
        { timestamp: start, request },
        { timestamp: end, response },
      ],
    },
    { name: 'Ollama', parts: [{ message: say('Hi'), done: true, total_duration: 15e8 }] },
  ])('has the duration of $name', ({ parts }) => expect(transcriptOf(...parts).turns[0].durationMs).toBeCloseTo(1500));

  test('does not have the duration of a complete run', () => {
    const { turns } = transcriptOf({ duration_ms: 9000, run: supportHistory(2) });
    expect(turns.map(({ durationMs }) => durationMs)).toEqual([undefined, undefined]);
  });

  test('has the model, the stop reason and the tokens', () => {
    const usage = { input: 1050, output: 38, cached: 40 };
    expect(transcriptOf(...supportLog(2)).turns[1]).toMatchObject({
      number: 2,
      model: 'shop-1',
      stop: { reason: 'tool_calls' },
      usage,
    });
  });

  test('of a saved history has the tokens of its message', () => {
    const ai = {
      type: 'ai',
      content: 'Hi',
      usage_metadata: { input_tokens: 5 },
      response_metadata: { model_name: 'm' },
    };
    expect(transcriptOf([{ type: 'human', content: 'Go' }, ai]).turns).toMatchObject([
      { model: 'm', usage: { input: 5 } },
    ]);
  });
});

describe('images', () => {
  const url = `data:image/png;base64,${PNG}`;
  const text = { type: 'text', text: 'See' };
  const block = { type: 'image', source: { type: 'base64', data: PNG } };
  const imagesIn = (...parts) => transcriptOf(...parts).entries.map(imagesOf);

  test.each([
    {
      name: 'a data URL between two texts',
      parts: [ask(user([text, { type: 'image_url', image_url: { url } }, text]))],
    },
    { name: 'a message with no text', parts: [{ system: 'S', messages: [user([block])] }] },
    {
      name: 'Gemini',
      parts: [{ contents: [{ role: 'user', parts: [{ text: 'See' }, { inlineData: { data: PNG } }] }] }],
    },
    { name: 'Ollama', parts: [ask({ ...user('See'), images: [PNG] })] },
    {
      name: 'a result beside a text',
      parts: [ask(user([{ type: 'tool_result', tool_use_id: 'a', content: [block] }, text]))],
    },
    {
      name: 'an MCP result',
      parts: [rpc.call(1, 'shot', {}), rpc.result(1, { content: [{ type: 'image', data: PNG }] })],
    },
  ])('are found once in $name', ({ parts }) => {
    expect(imagesIn(...parts).flatMap(({ inline }) => inline)).toEqual([url]);
    expect(linesOf(...parts).join()).not.toContain(PNG);
  });

  test.each(['https://example.com/a.png', `data:image/svg+xml;base64,${btoa('<svg/>')}`])(
    'do not include %s',
    (link) => {
      expect(imagesIn(ask(user([{ type: 'image_url', image_url: { url: link } }])))).toEqual([
        { inline: [], otherCount: 1 },
      ]);
    },
  );
});

describe('search', () => {
  const found = ({ entries }, matches) =>
    matches.map(({ entry, start, end }) => contentOf(entries[entry]).text.slice(start, end));
  function earlier(transcript) {
    const entry = transcript.entries.findLastIndex(({ type }) => type === 'call');
    return found(transcript, findEarlier(transcript, { entry, ...contentOf(transcript.entries[entry]).values[0] }));
  }

  test('covers messages, arguments and results, and ignores case', () => {
    const transcript = transcriptOf(ask(user('BREST (a)'), calls(tide('a')), result('a', '{"at":"\\u0062rest"}')));
    expect(found(transcript, findText(transcript, 'brest'))).toEqual(['BREST', 'Brest', 'brest']);
    expect(found(transcript, findText(transcript, '(a'))).toEqual(['(a']);
  });

  test.each([
    { value: '1950', before: '19500 21950 0.1950 1950.5 1,950 1950.00 1950kg', expected: ['1,950', '1950.00', '1950'] },
    { value: '19.5', before: '19.55 119.5 $19.50.', expected: ['19.50'] },
    { value: '12345678901234567891', before: '12345678901234567890', expected: [] },
    { value: '"A-1"', before: 'A-14 BA-1 a-1', expected: ['a-1'] },
    { value: '"a\\nb"', before: '{"text":"a\\nb"}', expected: ['a\\nb'] },
    { value: '"東京"', before: '明日の東京は', expected: ['東京'] },
  ])('finds $value only as a complete value', ({ value, before, expected }) => {
    expect(earlier(transcriptOf(ask(user(before), calls(chat.call('a', 'pay', `{"x":${value}}`)))))).toEqual(expected);
  });

  test('does not take a value from a result that the model had not seen', () => {
    const [first, second, answer] = [tide('a'), tide('b', 'Cork'), result('a', 'Try Cork')];
    expect(earlier(transcriptOf(ask(user('Go'), calls(first, second), answer)))).toEqual([]);
    expect(earlier(transcriptOf(ask(user('Go'), calls(first), answer, calls(second))))).toEqual(['Cork']);
  });
});
