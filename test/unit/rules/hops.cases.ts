import { chat, object, rpc } from '../support';
import { asking, serving, text, TIDE } from './table';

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
const point = object({ lat: { type: 'number' } }, { required: ['lat'] });

const hiddenRules = [
  { title: 'both agree', input: drifting(BREST, TIDE, TIDE) },
  {
    title: 'a lost enum',
    input: drifting(BREST, TIDE, port({ enum: ['Cork', 'Vigo'] })),
    findings: [
      {
        severity: 'error',
        rule: 'hops/hidden-rule',
        underlined: '"Brest"',
        words: ['never shown', 'parameters has no enum for /port'],
      },
    ],
  },
  {
    title: 'another bound',
    input: drifting({ port: 80 }, port({ maximum: 100 }), port({ maximum: 50 })),
    findings: [
      { severity: 'error', rule: 'hops/hidden-rule', underlined: '80', words: ['never shown', 'maximum 100'] },
    ],
  },
  {
    title: 'a bound behind a reference',
    input: drifting(
      { port: [80] },
      port({ $ref: '#/$defs/p' }, { $defs: { p: { items: { maximum: 90 } } } }),
      port({ items: { maximum: 50 } }),
    ),
    findings: [
      {
        severity: 'error',
        rule: 'hops/hidden-rule',
        underlined: '80',
        words: ['never shown', 'maximum 90 for /port/0'],
      },
    ],
  },
  {
    title: 'lost properties',
    input: drifting({ port: {} }, port({ type: 'object' }), port(point)),
    findings: [
      {
        severity: 'error',
        rule: 'hops/hidden-rule',
        underlined: '"port"',
        words: ['never shown', '/port as a bare object'],
      },
    ],
  },
  {
    title: 'optional for the model',
    input: drifting({}, port({}), TIDE),
    findings: [
      {
        severity: 'error',
        rule: 'hops/hidden-rule',
        underlined: '"arguments"',
        words: ['never shown', 'port as optional'],
      },
    ],
  },
  {
    title: 'the null of strict mode',
    input: drifting({ port: null }, port({ type: ['string', 'null'] }), port({ type: 'string' })),
    findings: [
      { severity: 'error', rule: 'hops/hidden-rule', underlined: 'null', words: ['never shown', 'drop the null'] },
    ],
  },
  {
    title: 'a property that the server lost',
    input: drifting({ port: 'a', day: 1 }, TIDE, port({}, { additionalProperties: false })),
    findings: [
      {
        severity: 'error',
        rule: 'hops/hidden-rule',
        underlined: '"day"',
        words: ['never shown', 'parameters offers day'],
      },
    ],
  },
  {
    title: 'a property that the host may still add',
    input: [...asking({}, { schema: object({}) }), rpc.listing({ name: 'tide', inputSchema: TIDE })],
    findings: [{ severity: 'warning', rule: 'hops/hidden-rule', underlined: '{', words: ['bare object'] }],
  },
];

const changedArguments = [
  {
    title: 'a rounded integer',
    input: relaying('{"port":"a","day":9007199254740993}', { port: 'a', day: 2 ** 53 }),
    findings: [
      {
        severity: 'error',
        rule: 'hops/number-rounded',
        underlined: '9007199254740992',
        words: ['/day', 'from 9007199254740993 to 9007199254740992'],
      },
    ],
  },
  {
    title: 'a server that accepts invalid arguments',
    input: serving({ port: 1 }, text('noon')),
    findings: [
      { severity: 'error', rule: 'arguments/type', underlined: '1' },
      { severity: 'note', rule: 'hops/accepted-invalid', underlined: text('noon') },
    ],
  },
  {
    title: 'order and spelling do not count',
    input: relaying('{"day": 2.0, "port": "Br\\u0065st"}', { port: 'Brest', day: 2 }),
  },
  {
    title: 'a changed value',
    input: relaying({ port: 'a', day: 2 }, { port: 'a', day: 3 }),
    findings: [
      { severity: 'warning', rule: 'hops/arguments-changed', underlined: '3', words: ['/day went from 2 to 3'] },
    ],
  },
  {
    title: 'a dropped member',
    input: relaying({ port: 'a', day: 2 }, { port: 'a' }),
    findings: [
      {
        severity: 'warning',
        rule: 'hops/arguments-changed',
        underlined: { port: 'a' },
        words: ['/day (2) was dropped'],
      },
    ],
  },
  {
    title: 'an added member',
    input: relaying({ port: 'a' }, { port: 'a', day: 1 }),
    findings: [{ severity: 'note', rule: 'hops/arguments-changed', underlined: '1', words: ['/day (1) was added'] }],
  },
  {
    title: 'a string made a number',
    input: [...asking({ port: '7' }), rpc.call(1, 'tide', { port: 7 })],
    findings: [{ severity: 'warning', rule: 'hops/arguments-changed', underlined: '7', words: ['from "7" to 7'] }],
  },
  {
    title: 'a dropped null',
    input: relaying({ port: 'a', x: null }, { port: 'a' }),
    findings: [{ severity: 'note', rule: 'hops/arguments-changed', underlined: { port: 'a' }, words: ['/x'] }],
  },
  {
    title: 'a change that breaks the call',
    input: relaying({ port: 'a', day: 2 }, { port: 'a', day: '2' }),
    findings: [
      { severity: 'error', rule: 'hops/arguments-changed', underlined: '"2"', words: ['from 2 to "2"', 'not as sent'] },
    ],
  },
  {
    title: 'text passed on unparsed',
    input: relaying(BREST, JSON.stringify(BREST)),
    findings: [
      {
        severity: 'error',
        rule: 'hops/arguments-changed',
        underlined: '"{\\"port\\":\\"Brest\\"}"',
        words: ['as a string'],
      },
    ],
  },
  {
    title: 'broken text replaced',
    input: relaying('{"port": "a",}', { port: 'a' }),
    findings: [
      { severity: 'error', rule: 'syntax/trailing-comma', underlined: ',' },
      { severity: 'note', rule: 'hops/arguments-changed', underlined: { port: 'a' }, words: ['in their place'] },
    ],
  },
  { title: 'invalid, and served', input: serving({}, text('noon'), { inputSchema: { type: 'object' } }) },
];

const rows = JSON.stringify({ rows: Array.from({ length: 60 }, (_, i) => i) });
const failed = text('No such port.', { isError: true });

const changedResults = [
  { title: 'unchanged', input: handingBack(text(rows), rows) },
  { title: 'wrapped', input: handingBack(text(rows), `Result: ${rows}\n`) },
  { title: 'as JSON of the blocks', input: handingBack(text(rows), JSON.stringify(text(rows).content)) },
  { title: 'reformatted', input: handingBack(text(rows), JSON.stringify(JSON.parse(rows), null, 2)) },
  { title: 'summarised', input: handingBack(text(rows), 'Sixty rows...') },
  {
    title: 'cut without a marker',
    input: handingBack(text(rows), rows.slice(0, 50)),
    findings: [
      {
        severity: 'warning',
        rule: 'hops/result-cut',
        underlined: '{\\"rows\\":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,',
        words: ['first 50', 'broken JSON'],
      },
    ],
  },
  {
    title: 'cut with a mark',
    input: handingBack(text(rows), `${rows.slice(0, 50)}\n[truncated]`),
    findings: [
      {
        severity: 'warning',
        rule: 'hops/result-cut',
        underlined: '{\\"rows\\":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,\\n[truncated]',
        words: ['[truncated]'],
      },
    ],
  },
  {
    title: 'structuredContent left behind',
    input: handingBack({ content: [], structuredContent: { a: 1 } }, ''),
    findings: [
      { severity: 'warning', rule: 'hops/result-cut', underlined: '', words: ['got none'] },
      { severity: 'note', rule: 'results/text-mirror', underlined: [] },
    ],
  },
  {
    title: 'emptied',
    input: handingBack(text(rows), ''),
    findings: [{ severity: 'warning', rule: 'hops/result-cut', underlined: '', words: ['got none'] }],
  },
  {
    title: 'never serialised',
    input: handingBack(text(rows), '[object Object]'),
    findings: [
      { severity: 'warning', rule: 'hops/result-cut', underlined: '[object Object]', words: ['JSON.stringify'] },
    ],
  },
  {
    title: 'rounded',
    input: handingBack(text('{"id":9007199254740993}'), '{"id":9007199254740992}'),
    findings: [{ severity: 'error', rule: 'hops/number-rounded', underlined: '9007199254740992', words: ['/id'] }],
  },
  {
    title: 'an error that says so',
    input: handingBack(failed, 'Error: No such port.'),
    findings: [{ severity: 'note', rule: 'results/tool-error', underlined: text('No such port.', { isError: true }) }],
  },
  {
    title: 'an error as bare text',
    input: handingBack(failed, 'No such port.'),
    findings: [
      {
        severity: 'note',
        rule: 'hops/error-dropped',
        underlined: chat.result('call_1', 'No such port.'),
        words: ['no error flag'],
      },
      { severity: 'note', rule: 'results/tool-error', underlined: text('No such port.', { isError: true }) },
    ],
  },
  {
    title: 'an error turned into a success',
    input: handingBack(failed, 'Done.'),
    findings: [
      {
        severity: 'warning',
        rule: 'hops/error-dropped',
        underlined: chat.result('call_1', 'Done.'),
        words: ['"Done."'],
      },
      { severity: 'note', rule: 'results/tool-error', underlined: text('No such port.', { isError: true }) },
    ],
  },
];

const bothSchemasFail = [
  {
    title: 'an error against only inputSchema is reported beside one against both schemas',
    input: [
      rpc.listing({
        name: 'tide',
        inputSchema: object({ port: { type: 'string' }, day: { type: 'integer', maximum: 7 } }),
      }),
      ...asking({ port: 5, day: 9 }),
    ],
    findings: [
      { severity: 'error', rule: 'arguments/type', underlined: '5', words: ['/port'] },
      { severity: 'error', rule: 'hops/hidden-rule', underlined: '9', words: ['also fails inputSchema', '/day is 9'] },
    ],
  },
];

export default [...hiddenRules, ...changedArguments, ...changedResults, ...bothSchemasFail];
