import { describe, expect, test } from 'vitest';
import { analysisOf, chat, object, paste, rpc, textAt } from '../support';
import { asking, serving, table, text, TIDE } from './table';

const port = (schema, rest) => object({ port: schema }, rest);
const drifting = (sent, schema, inputSchema) => [
  ...asking(sent, { schema }),
  ...serving(sent, undefined, { inputSchema }),
];
const relaying = (written, sent) => [...asking(written), ...serving(sent)];
const BREST = { port: 'Brest' };
const handingBack = (result, content) => [
  ...asking(BREST),
  ...serving(BREST, result),
  chat.request(
    [chat.tool('tide', TIDE)],
    [chat.user('Go.'), chat.assistant(chat.call('call_1', 'tide', BREST)), chat.result('call_1', content)],
  ),
];

describe('a rule that only the server has', () => {
  const hidden = (...words) => ['error', 'hops/hidden-rule', 'never shown', ...words];
  const point = object({ lat: { type: 'number' } }, { required: ['lat'] });
  table([
    ['both agree', drifting(BREST, TIDE, TIDE)],
    [
      'a lost enum',
      drifting(BREST, TIDE, port({ enum: ['Cork', 'Vigo'] })),
      hidden('parameters has no enum for /port'),
    ],
    ['another bound', drifting({ port: 80 }, port({ maximum: 100 }), port({ maximum: 50 })), hidden('maximum 100')],
    [
      'a bound behind a reference',
      drifting(
        { port: [80] },
        port({ $ref: '#/$defs/p' }, { $defs: { p: { items: { maximum: 90 } } } }),
        port({ items: { maximum: 50 } }),
      ),
      hidden('maximum 90 for /port/0'),
    ],
    [
      'lost properties',
      drifting({ port: {} }, port({ type: 'object' }), port(point)),
      hidden('/port as a bare object'),
    ],
    ['optional for the model', drifting({}, port({}), TIDE), hidden('port as optional')],
    [
      'the null of strict mode',
      drifting({ port: null }, port({ type: ['string', 'null'] }), port({ type: 'string' })),
      hidden('drop the null'),
    ],
    [
      'a property that the server lost',
      drifting({ port: 'a', day: 1 }, TIDE, port({}, { additionalProperties: false })),
      hidden('parameters offers day'),
    ],
    [
      'a property that the host may still add',
      [...asking({}, { schema: object({}) }), rpc.listing({ name: 'tide', inputSchema: TIDE })],
      ['warning', 'hops/hidden-rule', 'bare object'],
    ],
  ]);
});

describe('arguments on their way to the server', () => {
  table([
    ['order and spelling do not count', relaying('{"day": 2.0, "port": "Br\\u0065st"}', { port: 'Brest', day: 2 })],
    [
      'a changed value',
      relaying({ port: 'a', day: 2 }, { port: 'a', day: 3 }),
      ['warning', 'hops/arguments-changed', '/day went from 2 to 3'],
    ],
    [
      'a dropped member',
      relaying({ port: 'a', day: 2 }, { port: 'a' }),
      ['warning', 'hops/arguments-changed', '/day (2) was dropped'],
    ],
    [
      'an added member',
      relaying({ port: 'a' }, { port: 'a', day: 1 }),
      ['note', 'hops/arguments-changed', '/day (1) was added'],
    ],
    [
      'a string made a number',
      [...asking({ port: '7' }), rpc.call(1, 'tide', { port: 7 })],
      ['warning', 'hops/arguments-changed', 'from "7" to 7'],
    ],
    ['a dropped null', relaying({ port: 'a', x: null }, { port: 'a' }), ['note', 'hops/arguments-changed', '/x']],
    [
      'a change that breaks the call',
      relaying({ port: 'a', day: 2 }, { port: 'a', day: '2' }),
      ['error', 'hops/arguments-changed', 'from 2 to "2"', 'not as sent'],
    ],
    [
      'text passed on unparsed',
      relaying(BREST, JSON.stringify(BREST)),
      ['error', 'hops/arguments-changed', 'as a string'],
    ],
    [
      'broken text replaced',
      relaying('{"port": "a",}', { port: 'a' }),
      ['error', 'syntax/trailing-comma'],
      ['note', 'hops/arguments-changed', 'in their place'],
    ],
    ['invalid, and served', serving({}, text('noon'), { inputSchema: { type: 'object' } })],
  ]);

  test('a rounded integer is placed in tools/call', async () => {
    const parts = relaying('{"port":"a","day":9007199254740993}', { port: 'a', day: 2 ** 53 });
    const errors = (await analysisOf(...parts)).findings.filter(({ severity }) => severity !== 'note');
    expect(errors).toMatchObject([{ rule: 'hops/number-rounded', pointer: '/day' }]);
    expect(errors[0].message).toContain('from 9007199254740993 to 9007199254740992');
    expect(textAt(paste(...parts), errors[0].place)).toBe('9007199254740992');
  });

  test('a server that takes invalid arguments gets a note', async () => {
    const { findings } = await analysisOf(...serving({ port: 1 }, text('noon')));
    expect(findings.slice(1)).toMatchObject([{ rule: 'hops/accepted-invalid', severity: 'note' }]);
  });
});

describe('a result on its way to the model', () => {
  const rows = JSON.stringify({ rows: Array.from({ length: 60 }, (_, i) => i) });
  const failed = text('No such port.', { isError: true });
  const shown = ['note', 'results/tool-error'];
  table([
    ['whole', handingBack(text(rows), rows)],
    ['wrapped', handingBack(text(rows), `Result: ${rows}\n`)],
    ['as JSON of the blocks', handingBack(text(rows), JSON.stringify(text(rows).content))],
    ['laid out afresh', handingBack(text(rows), JSON.stringify(JSON.parse(rows), null, 2))],
    ['summarised', handingBack(text(rows), 'Sixty rows...')],
    [
      'cut in silence',
      handingBack(text(rows), rows.slice(0, 50)),
      ['warning', 'hops/result-cut', 'first 50', 'broken JSON'],
    ],
    [
      'cut with a mark',
      handingBack(text(rows), `${rows.slice(0, 50)}\n[truncated]`),
      ['warning', 'hops/result-cut', '[truncated]'],
    ],
    [
      'structuredContent left behind',
      handingBack({ content: [], structuredContent: { a: 1 } }, ''),
      ['warning', 'hops/result-cut', 'got none'],
      ['note', 'results/text-mirror'],
    ],
    ['emptied', handingBack(text(rows), ''), ['warning', 'hops/result-cut', 'got none']],
    ['never serialised', handingBack(text(rows), '[object Object]'), ['warning', 'hops/result-cut', 'JSON.stringify']],
    [
      'rounded',
      handingBack(text('{"id":9007199254740993}'), '{"id":9007199254740992}'),
      ['error', 'hops/number-rounded', '/id'],
    ],
    ['an error that says so', handingBack(failed, 'Error: No such port.'), shown],
    [
      'an error as bare text',
      handingBack(failed, 'No such port.'),
      ['note', 'hops/error-dropped', 'no error flag'],
      shown,
    ],
    [
      'an error turned into a success',
      handingBack(failed, 'Done.'),
      ['warning', 'hops/error-dropped', '"Done."'],
      shown,
    ],
  ]);
});

// prettier-ignore
table([
  ['a fault that only inputSchema sees is told beside one that both do',
    [rpc.listing({ name: 'tide', inputSchema: object({ port: { type: 'string' }, day: { type: 'integer', maximum: 7 } }) }), ...asking({ port: 5, day: 9 })],
    ['error', 'arguments/type', '/port'], ['error', 'hops/hidden-rule', 'also fails inputSchema', '/day is 9']],
]);
