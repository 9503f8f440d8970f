import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { analysisOf, object } from '../support';
import { CLIENTS, runClient, soundReplies } from './session';

const VERSIONS = Object.keys(CLIENTS);

beforeAll(() => {
  // The clients log each unknown format and each missing capability.
  for (const name of ['warn', 'debug']) vi.spyOn(console, name).mockImplementation(() => {});
  return () => vi.restoreAllMocks();
});

async function compare(version, replies) {
  const { log, failedAt } = await runClient(CLIENTS[version], replies);
  const { findings } = await analysisOf(...log);
  return { failedAt, problems: findings.filter(({ severity }) => severity !== 'note') };
}

function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [path];
  return [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))];
}

/** `undefined` removes the member. */
function mutate(path, value) {
  const replies = soundReplies();
  const owner = path.slice(0, -1).reduce((part, key) => part[key], replies);
  if (value === undefined && Array.isArray(owner)) owner.splice(path.at(-1), 1);
  else owner[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(replies));
}

const at = (method, path, value) => mutate([method, ...path.split('/')], value);
const output = (schema, value, rest?) => soundReplies(object({ v: schema }, rest), value);
const draft = (number) => ({ $schema: `http://json-schema.org/draft-0${number}/schema#` });

describe.each(VERSIONS)('the TypeScript client %s', (version) => {
  test('accepts the sound replies, and so does Callbench', async () => {
    expect(await compare(version, soundReplies())).toEqual({ failedAt: undefined, problems: [] });
  });

  test('fails on a mutated reply only if Callbench has a finding', async () => {
    // Without `jsonrpc`, a message looks like a copy from the Inspector. Without its id, like a part of another log.
    const paths = pathsIn(soundReplies()).filter((path) => path.length > 1 && !['jsonrpc', 'id'].includes(path[1]));
    const values = fc.constantFrom(undefined, null, true, 7, -1.5, '', 'b?', [], [null], {}, { a: 1 });
    const missed = [];
    let failures = 0;
    for (const [path, value] of fc.sample(fc.tuple(fc.constantFrom(...paths), values), { seed: 16, numRuns: 400 })) {
      const { failedAt, problems } = await compare(version, mutate(path, value));
      if (failedAt) failures++;
      // The log of a client that never asks for tools is that of a valid server with only resources.
      if (path.join('/') === 'initialize/result/capabilities/tools' && value === undefined) continue;
      if (failedAt && problems.length === 0) missed.push(`${path.join('/')} = ${JSON.stringify(value)}`);
    }
    expect(missed).toEqual([]);
    expect(failures).toBeGreaterThan(200);
  }, 60_000);

  test('fails on a valid output exactly when Callbench names it', async () => {
    const part = fc.constantFrom(
      ...['date-time', 'int32', 'url', 'byte', 'regex', 'email', 'unknown'].map((format) => ({ format })),
      ...['^[\\w-.]*', '\\-?', '.*'].map((pattern) => ({ pattern })),
      { multipleOf: 0.01 },
      { nullable: true },
      { id: 'a' },
      { prefixItems: [{}], items: false },
      { contains: { type: 'null' }, minContains: 0 },
      { dependencies: { a: ['b'] } },
      { dependentRequired: { a: ['b'] } },
      { properties: { constructor: { type: 'string' } } },
      { $ref: '#/definitions/any' },
      { maxLength: 1 },
      { const: 1 },
    );
    const value = fc.constantFrom('2026-01-01T10:00:00', '(', 'AA==', 19.99, 2 ** 40, [1], { a: 1 }, null);
    const dialect = fc.constantFrom({}, {}, draft(7), draft(6), draft(4), {
      $schema: 'https://json-schema.org/draft/2019-09/schema',
    });
    const wrong = [];
    for (const [a, b, v, root] of fc.sample(fc.tuple(part, part, value, dialect), { seed: 16, numRuns: 200 })) {
      const replies = output({ ...a, ...b }, v, { ...root, definitions: { any: {} } });
      const { failedAt, problems } = await compare(version, replies);
      const isNamed = problems.some(({ rule, message }) => rule.startsWith('mcp/client-') && message.includes(version));
      const isInvalid = problems.some(({ severity }) => severity === 'error');
      if (!isInvalid && isNamed !== (failedAt !== undefined)) wrong.push(JSON.stringify([a, b, v, root, failedAt]));
    }
    expect(wrong).toEqual([]);
  }, 60_000);
});

const both = (step) => [step, step];
const SCHEMA = 'mcp/client-rejects-schema';
const OUTPUT = 'mcp/client-rejects-output';

test.each([
  ...['nextCursor', ...['description', 'title', 'outputSchema', 'annotations'].map((key) => `tools/0/${key}`)].map(
    (path) => ({ title: `null for ${path}`, replies: at('tools/list', `result/${path}`, null), failsAt: both('list') }),
  ),
  {
    title: 'a hint as a string',
    replies: at('tools/list', 'result/tools/0/annotations/readOnlyHint', 'yes'),
    failsAt: both('list'),
  },
  { title: 'no name', replies: at('tools/list', 'result/tools/0/name'), failsAt: both('list') },
  { title: 'null for isError', replies: at('tools/call', 'result/isError', null), rule: 'results/unflagged-error' },
  {
    title: 'mime_type',
    replies: at('tools/call', 'result/content/1', { type: 'image', data: '', mime_type: 'a/b' }),
    rule: 'results/content',
  },
  {
    title: 'null for annotations',
    replies: at('tools/call', 'result/content/0/annotations', null),
    rule: 'results/content',
  },
  {
    title: 'data that is not base64',
    replies: at('tools/call', 'result/content/1/data', "b'AA=='"),
    rule: 'results/content',
  },
  {
    title: 'a blob in base64url',
    replies: at('tools/call', 'result/content/5/resource/blob', 'A-_A'),
    rule: 'results/content',
  },
  { title: 'null for _meta', replies: at('tools/call', 'result/_meta', null) },
  { title: 'an unknown key', replies: at('tools/call', 'took', 5) },
  { title: 'a string as the result', replies: at('tools/call', 'result', 'noon') },
  {
    title: 'the id as a string',
    replies: at('tools/call', 'id', '2'),
    failsAt: both(undefined),
    rule: 'mcp/response-id',
  },
  { title: 'no serverInfo', replies: at('initialize', 'result/serverInfo'), failsAt: both('connect') },
  {
    title: 'true as a capability',
    replies: at('initialize', 'result/capabilities/tools', true),
    failsAt: both('connect'),
  },
  {
    title: 'an unknown revision',
    replies: at('initialize', 'result/protocolVersion', '1.0'),
    failsAt: both('connect'),
    rule: 'mcp/handshake',
  },
  {
    title: 'no tools capability',
    replies: at('initialize', 'result/capabilities', {}),
    failsAt: [undefined, 'list'],
    rule: 'mcp/handshake',
  },
  ...Object.entries({ 'date-time': '2026-01-01T10:00:00', int32: 2 ** 40, url: 'a', byte: '?', regex: '(' }).map(
    ([format, value]) => ({ title: `the format ${format}`, replies: output({ format }, value), rule: OUTPUT }),
  ),
  ...[{ pattern: '\\-' }, { pattern: '[\\w-.]' }, { nullable: true }, { id: 'a' }].map((schema) => ({
    title: JSON.stringify(schema),
    replies: output(schema, '-'),
    failsAt: ['list', 'call'],
    rule: SCHEMA,
  })),
  { title: 'multipleOf', replies: output({ multipleOf: 0.01 }, 19.99), rule: OUTPUT },
  {
    title: 'a tuple',
    replies: output({ prefixItems: [{}], items: false }, [1]),
    failsAt: ['call', undefined],
    rule: OUTPUT,
  },
  { title: 'draft-04', replies: output({}, 1, draft(4)), failsAt: [undefined, 'call'], rule: SCHEMA },
  {
    title: 'a sibling of $ref',
    replies: output({ $ref: '#/definitions/a', maximum: 0 }, 1, { ...draft(7), definitions: { a: {} } }),
    rule: OUTPUT,
  },
  { title: 'dependencies', replies: output({ dependencies: { a: ['b'] } }, { a: 1 }), rule: OUTPUT },
])('$title gives one finding', async ({ replies, failsAt = both('call'), rule = 'mcp/shape' }) => {
  const results = [];
  for (const version of VERSIONS) results.push(await compare(version, replies));
  expect(results.map(({ failedAt }) => failedAt)).toEqual(failsAt);
  expect(results.map(({ problems }) => problems.map((problem) => problem.rule))).toEqual(both([rule]));
});
