import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RULE_FAILED } from '../../../src/core/rules/engine';
import { RULE_IDS } from '../../../src/core/rules/registry';
import { expectFindings } from './table';

const ids = [...RULE_IDS, RULE_FAILED];
const caseFiles = Object.entries(import.meta.glob('./**/*.cases.ts', { eager: true, import: 'default' }));

for (const [file, cases] of caseFiles) {
  describe(file, () => {
    for (const ruleCase of cases) test(ruleCase.title, () => expectFindings(ruleCase));
  });
}

const rows = [...readFileSync('docs/rules.md', 'utf8').matchAll(/^\| `([\w*-]+\/[\w-]+)` +\|(.*)\|$/gm)].map(
  ([, id, rest]) => ({
    id,
    cells: rest.split(/(?<!\\)\|/).map((cell) => cell.trim()),
    covers: ids.filter((one) => one === id || one.replace(/^[^/]+/, '*') === id),
  }),
);

const tests = readdirSync('test/unit', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(`test/unit/${file}`, 'utf8'))
  .join('\n');

test('no two rules share an id', () => {
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test('every rule has a row in docs/rules.md', () => {
  expect(ids.filter((id) => !rows.some(({ covers }) => covers.includes(id)))).toEqual([]);
});

test('every row in docs/rules.md is of a rule', () => {
  expect(rows.filter(({ covers }) => covers.length === 0).map(({ id }) => id)).toEqual([]);
});

test('every row has a severity, a meaning and an example', () => {
  const isWhole = ({ cells }) => cells.length === 3 && cells.every(Boolean) && /^(error|warning|note)\b/.test(cells[0]);
  expect(rows.filter((row) => !isWhole(row)).map(({ id }) => id)).toEqual([]);
});

test('every rule is named by a test', () => {
  const untested = rows.filter(({ covers }) => !covers.some((id) => tests.includes(`'${id}'`)));
  expect(untested.map(({ id }) => id)).toEqual([]);
});
