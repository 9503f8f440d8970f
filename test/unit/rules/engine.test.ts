import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/limits';
import { RuleEngine } from '../../../src/core/rules/engine';

const [call, otherCall] = [{ name: 'a' }, { name: 'b' }];

/** A module with one rule, which reports once for each of `problems`. */
const reporting = (rule, { phase = 'value', problems = [{ call }], ...meta } = {}) => ({
  phase,
  rules: { [rule]: { severity: 'warning', ...meta } },
  check: () => problems.map((problem) => ({ rule, message: `${rule}.`, ...problem })),
});
const run = (...modules) => new RuleEngine(modules).run({});
const rulesOf = async (...modules) => (await run(...modules)).map(({ rule }) => rule);

test('a finding has the default severity unless it gives another', async () => {
  const findings = await run(reporting('x/a', { problems: [{}, { severity: 'note' }] }));
  expect(findings.map(({ severity }) => severity)).toEqual(['warning', 'note']);
});

test('the order of the modules does not affect the order of the findings', async () => {
  const modules = [
    reporting('x/b'),
    reporting('x/effect', { phase: 'result' }),
    reporting('x/a'),
    reporting('x/cause', { phase: 'syntax' }),
  ];
  for (const list of [modules, modules.toReversed()])
    expect(await rulesOf(...list)).toEqual(['x/cause', 'x/a', 'x/b', 'x/effect']);
});

test.each([
  { title: 'on the same call', cause: { call }, effect: { call }, isDropped: true },
  { title: 'in the same scope', cause: { scope: call }, effect: { scope: call }, isDropped: true },
  { title: 'not on another call', cause: { call }, effect: { call: otherCall }, isDropped: false },
  { title: 'not on another part', cause: { call }, effect: { call, part: 'result' }, isDropped: false },
  { title: 'not without a scope', cause: {}, effect: {}, isDropped: false },
])('a rule supersedes another: $title', async ({ cause, effect, isDropped }) => {
  const modules = [
    reporting('x/cause', { phase: 'result', supersedes: ['x/effect'], problems: [cause] }),
    reporting('x/effect', { problems: [effect] }),
  ];
  expect(await rulesOf(...modules)).toEqual(isDropped ? ['x/cause'] : ['x/effect', 'x/cause']);
});

test('a rule that absorbs another takes its message and severity', async () => {
  const findings = await run(
    reporting('x/cause', { absorbs: ['x/effect'] }),
    reporting('x/effect', { severity: 'error' }),
  );
  expect(findings).toMatchObject([{ rule: 'x/cause', severity: 'error', message: 'x/cause. As a result: x/effect.' }]);
});

test('a check that throws gives one finding, and no other finding is lost', async () => {
  const throwing = {
    ...reporting('x/b'),
    *check() {
      yield { rule: 'x/b', message: 'Found first.' };
      throw new TypeError('boom');
    },
  };
  const rejecting = { ...reporting('x/c'), check: () => Promise.reject(new Error('later')) };
  expect(await run(reporting('x/a'), throwing, rejecting, reporting('x/d'))).toMatchObject([
    { rule: 'x/a' },
    { rule: 'x/b' },
    { rule: 'internal/rule-failed', severity: 'error', message: expect.stringMatching(/x\/b.*boom/) },
    { rule: 'internal/rule-failed', severity: 'error', message: expect.stringMatching(/x\/c.*later/) },
    { rule: 'x/d' },
  ]);
});

test('input past a limit is not reported as a bug', async () => {
  const module = { ...reporting('x/a'), check: () => Promise.reject(new InputError('Too large.')) };
  await expect(run(module)).rejects.toThrow('Too large.');
});
