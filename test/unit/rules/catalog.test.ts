import { readFileSync } from 'node:fs';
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

test('every rule has a row in docs/rules.md', () => {
  expect(ids.filter((id) => !rows.some(({ covers }) => covers.includes(id)))).toEqual([]);
});

test('every row in docs/rules.md belongs to a rule', () => {
  expect(rows.filter(({ covers }) => covers.length === 0).map(({ id }) => id)).toEqual([]);
});

test('every row has a severity, a meaning and an example', () => {
  const isComplete = ({ cells }) =>
    cells.length === 3 && cells.every(Boolean) && /^(error|warning|note)\b/.test(cells[0]);
  expect(rows.filter((row) => !isComplete(row)).map(({ id }) => id)).toEqual([]);
});

// Each case is run above, and passes only if its findings are raised. engine.test.ts raises RULE_FAILED.
test('every rule is raised by a case', () => {
  const findings = caseFiles.flatMap(([, cases]) => cases.flatMap((ruleCase) => ruleCase.findings ?? []));
  const raised = new Set([RULE_FAILED, ...findings.map(({ rule }) => rule)]);
  expect(rows.filter(({ covers }) => !covers.some((id) => raised.has(id))).map(({ id }) => id)).toEqual([]);
});
