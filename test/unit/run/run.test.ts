import { describe, expect, test } from 'vitest';
import { chat, object, reportOf, rpc } from '../support';

const { assistant, call, request, response, result, user } = chat;
const tools = [chat.tool('tide', object({ port: { type: 'string' } }))];
const tide = (id, port) => call(id, 'tide', { port });
const ports = async (...parts) => (await reportOf(...parts)).calls.map((one) => one.arguments?.port ?? null);
const verdicts = async (...parts) =>
  (await reportOf(...parts)).calls.map(({ verdict, output }) => `${verdict}/${output}`);
const turn = (id, port) => [assistant(tide(id, port)), result(id, 'ok')];
const asked = (...messages) => request(tools, [user('Go.'), ...messages]);

describe('an echo is the same call', () => {
  test.each([
    ['with its id', tide('a', 'Brest')],
    ['with a new id', tide('other', 'Brest')],
    ['with no id', tide('', 'Brest')],
    ['with its arguments laid out anew', call('a', 'tide', '{ "port" : "Brest" }')],
    ['with its arguments replaced', call('a', 'tide', '{}')],
  ])('%s', async (_, echo) => {
    const history = asked(assistant(echo), result(echo.id, 'ok'));
    expect(await ports(asked(), response(assistant(tide('a', 'Brest'))), history, history)).toEqual(['Brest']);
  });

  test('after the start of the history was trimmed', async () => {
    const first = asked(...turn('a', 'Brest'), ...turn('b', 'Oban'));
    const trimmed = request(tools, [user('Summary.'), ...turn('b', 'Oban'), ...turn('c', 'Brest')]);
    expect(await ports(first, trimmed)).toEqual(['Brest', 'Oban', 'Brest']);
  });

  test('in a history longer than any look-back', async () => {
    const turns = Array.from({ length: 300 }, (_, i) => turn('call_0', `port ${i % 2}`)).flat();
    expect(await ports(asked(...turns), asked(...turns, ...turn('call_0', 'last')))).toHaveLength(301);
  });
});

describe('calls stay apart', () => {
  test.each([
    ['with one id and other arguments', [asked(...turn('a', 'Brest'), ...turn('a', 'Oban'))], ['Brest', 'Oban']],
    ['when the model repeats itself', [asked(...turn('a', 'Brest'), ...turn('b', 'Brest'))], ['Brest', 'Brest']],
    [
      'when one request is sent twice',
      [asked(), response(assistant(tide('a', 'Brest'))), asked(), response(assistant(tide('a', 'Brest')))],
      ['Brest', 'Brest'],
    ],
    [
      'in two conversations',
      [asked(...turn('a', 'Brest')), request(tools, [user('Another day.'), ...turn('b', 'Brest')])],
      ['Brest', 'Brest'],
    ],
  ])('%s', async (_, parts, expected) => expect(await ports(...parts)).toEqual(expected));
});

describe("a model's call and its tools/call", () => {
  const reply = response(assistant(tide('a', 'Brest'), tide('b', 'Oban')));
  const sent = (id, port) => rpc.call(id, 'tide', { port });

  test.each([
    ['in another order', [reply, sent(1, 'Oban'), sent(2, 'Brest')], ['Brest', 'Oban']],
    ['with the MCP log first', [sent(1, 'Oban'), sent(2, 'Brest'), reply], ['Oban', 'Brest']],
    ['with changed arguments', [reply, sent(1, 'BREST'), sent(2, 'Oban')], ['Brest', 'Oban']],
    ['but a retry is its own call', [reply, sent(1, 'Brest'), sent(2, 'Brest')], ['Brest', 'Oban', 'Brest']],
  ])('are one, %s', async (_, parts, expected) => expect(await ports(...parts)).toEqual(expected));

  test.each(['mcp__harbour__tide', 'mcp_harbour_tide', 'harbour.tide', 'harbour_tide', 'harbour-tide'])(
    'are one through the prefix in %s',
    async (name) => {
      expect(await ports(response(assistant(call('a', name, { port: 'Brest' }))), sent(1, 'Brest'))).toEqual(['Brest']);
    },
  );

  test('are two when a name merely ends like another', async () => {
    expect(await ports(response(assistant(call('a', 'low_tide', { port: 'Brest' }))), sent(1, 'Oban'))).toEqual([
      'Brest',
      'Oban',
    ]);
  });
});

describe('the definition that counts', () => {
  const strict = [chat.tool('tide', object({ port: { type: 'integer' } }))];
  const reply = response(assistant(tide('a', 'Brest')));

  test.each([
    [
      'is the one given at that point',
      [request(strict), reply, request(tools), reply],
      ['invalid/unchecked', 'valid/unchecked'],
    ],
    ['is the first one after, where none comes before', [reply, strict, tools], ['invalid/unchecked']],
    ['is none, where none is pasted', [reply], ['unchecked/unchecked']],
    [
      'is inputSchema, where that is the only one',
      [rpc.listing({ name: 'tide', inputSchema: strict[0].function.parameters }), reply],
      ['invalid/unchecked'],
    ],
  ])('%s', async (_, parts, expected) => expect(await verdicts(...parts)).toEqual(expected));
});
