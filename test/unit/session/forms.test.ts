import { describe, expect, test } from 'vitest';
import { line, pastesOf } from '../read/forms';
import { chat, reportOf, rpc } from '../support';
import { masked } from './sessions';

const curly = (text) => text.replace(/"((?:[^"\\]|\\.)*)"/g, '“$1”');
const entities = (text) => text.replaceAll('"', '&quot;');

// These secrets can only be recognised by their names.
const planted = { user: 'ann', password: 'opensesame', api_key: 'swordfish' };
const LEAK = /opens|esame|swordf|fish/;
/** The readers for these forms depend on the line width, which a mask changes. */
const FIXED_WIDTH = ['wrapped by a terminal', "Rich's print"];

describe.each([
  {
    name: 'arguments in a string',
    messages: [chat.request([]), chat.response(chat.assistant(chat.call('a', 'login', planted)))],
  },
  { name: 'inline arguments', messages: [rpc.call(1, 'login', planted), rpc.result(1, { content: [] })] },
])('$name are masked', ({ messages }) => {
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
  { name: 'curly quotes', write: curly },
  { name: 'entities', write: entities },
])('with $name', ({ write }) => {
  const call = rpc.call(1, 'login', {});
  test.each([
    { name: 'a document that is not traffic', text: write(line(planted)) },
    { name: 'the last of many such documents', text: write(`${'{"n":1}\n'.repeat(200)}${line(planted)}`) },
    { name: 'a record around a message', text: write(line({ ...planted, payload: call })) },
    { name: 'a record around a string', text: write(line({ ...planted, payload: line(call) })) },
  ])('$name is masked', ({ text }) =>
    expect(masked(text)).toBe(text.replace('opensesame', 'MASKED_1').replace('swordfish', 'MASKED_2')),
  );
});

test.each(pastesOf([planted, { n: 1 }]))('a document that is not traffic is masked in %s', (_, text) =>
  expect(masked(text)).not.toMatch(LEAK),
);
