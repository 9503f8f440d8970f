import { describe, expect, test } from 'vitest';
import { maskSession } from '../../../src/core/session/masks';
import { emptySession } from '../../../src/core/session/session';
import { line, pastesOf } from '../read/forms';
import { chat, reportOf, rpc } from '../support';

const sessionOf = (text) => ({ ...emptySession(), runs: [{ name: 'Run A', sources: [{ name: 'paste', text }] }] });
const masked = (text) => maskSession(sessionOf(text), { unmasked: [], added: [] }).session.runs[0].sources[0].text;
const curly = (text) => text.replace(/"((?:[^"\\]|\\.)*)"/g, '“$1”');
const entities = (text) => text.replaceAll('"', '&quot;');

// Neither has a shape that gives it away.
const planted = { user: 'ann', password: 'opensesame', api_key: 'swordfish' };
const LEAK = /opens|esame|swordf|fish/;
/** These are read by the width of their rows, which a mask changes. */
const FIXED_WIDTH = ['wrapped by a terminal', "Rich's print"];

describe.each([
  ['arguments in a string', [chat.request([]), chat.response(chat.assistant(chat.call('a', 'login', planted)))]],
  ['inline arguments', [rpc.call(1, 'login', planted), rpc.result(1, { content: [] })]],
])('%s are masked', (_, messages) => {
  const json = messages.map(line).join('\n');
  test.each([...pastesOf(messages), ['curly quotes', curly(json)], ['bare entities', entities(json)]])(
    'in %s',
    async (form, text) => {
      expect(masked(text)).not.toMatch(LEAK);
      if (FIXED_WIDTH.includes(form)) return;
      expect((await reportOf(masked(text))).calls).toMatchObject([
        { arguments: { user: 'ann', password: 'MASKED_1', api_key: 'MASKED_2' } },
      ]);
    },
  );
});

describe.each([
  ['curly quotes', curly],
  ['entities', entities],
])('with %s', (_, write) => {
  const call = rpc.call(1, 'login', {});
  test.each([
    ['a document that is no traffic', write(line(planted))],
    ['the last of many such', write(`${'{"n":1}\n'.repeat(200)}${line(planted)}`)],
    ['a record around a message', write(line({ ...planted, payload: call }))],
    ['a record around a string', write(line({ ...planted, payload: line(call) }))],
  ])('%s is masked', (_, text) =>
    expect(masked(text)).toBe(text.replace('opensesame', 'MASKED_1').replace('swordfish', 'MASKED_2')),
  );
});

test.each(pastesOf([planted, { n: 1 }]))('a document that is no traffic is masked in %s', (_, text) =>
  expect(masked(text)).not.toMatch(LEAK),
);
