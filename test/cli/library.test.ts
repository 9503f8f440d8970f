import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { slowRun, slowTitle } from '../slow-pattern';
import { callbench } from './command';

// Loaded by Node and not by Vitest, as it is from node_modules.
const { check, diff, InputError } = createRequire(import.meta.url)('../../dist-cli/index.js');

const read = (name) => ({ name, text: readFileSync(name, 'utf8') });
const command = (...args) => JSON.parse(callbench([...args, '--json']).stdout);

test('check gives the report of the command', async () => {
  const files = ['samples/ticket-lookup/chat.json', 'samples/ticket-lookup/mcp.log'];
  expect(await check(files.map(read))).toEqual(command('check', ...files));
  expect(await check(files.map(read), { groupBy: 'source', ignoreRules: ['hops/hidden-rule'] })).toEqual(
    command('check', ...files, '--group-by', 'source', '--ignore-rule', 'hops/hidden-rule'),
  );
});

test('diff gives the report of the command', async () => {
  const [a, b] = ['samples/clean-run/chat.json', 'samples/ticket-lookup/chat.json'];
  expect(await diff(read(a), [read(b)])).toEqual(command('diff', a, b));
  const values = await diff(
    { name: 'a', text: '{"n":1,"at":1}' },
    { name: 'b', text: '{"n":2,"at":2}' },
    { ignore: ['/at'] },
  );
  expect(values).toMatchObject({ changes: [{ pointer: '/n', before: 1, after: 2 }], hidden: 1 });
});

test.each([
  { name: 'no traffic', text: 'Good morning', says: 'Found plain text, but no tools, calls or results' },
  { name: 'deep nesting', text: '{"a":'.repeat(501), says: '500 levels' },
  { name: 'a large text', text: ' '.repeat(129 * 2 ** 20), says: 'at most 128 MB' },
  { name: 'bytes', text: Buffer.from('{}'), says: '{ name: string, text: string }', type: TypeError },
])('$name is rejected', async ({ text, says, type = InputError }) => {
  const error = await check([{ name: 'a', text }]).catch((reason) => reason);
  expect(error).toBeInstanceOf(type);
  expect(error.message).toContain(says);
});

test('a pattern that runs too long is stopped', async () => {
  const { calls } = await check([{ name: 'a', text: slowRun([slowTitle(50), 'no!']) }]);
  expect(calls.map(({ verdict }) => verdict)).toEqual(['unchecked', 'invalid']);
});
