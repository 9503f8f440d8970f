import { expect, test } from 'vitest';
import { FORMAT_BY_ID } from '../../../src/core/formats';
import { analysisOf } from '../support';
import cases from './requests.cases';

// Many request rules share one rule id, so catalog.test.ts does not notice one that has no case.
test('every request rule is raised by a case', async () => {
  const raised = [];
  for (const { input } of cases) {
    const { exchanges, findings } = await analysisOf(...input);
    for (const { message } of findings) raised.push({ format: exchanges[0].request.format, message });
  }
  const missing = Object.entries(FORMAT_BY_ID).flatMap(([id, { requestRules = [] }]) =>
    requestRules
      .filter(({ advice }) => !raised.some(({ format, message }) => format === id && message.includes(advice)))
      .map(({ advice }) => `${id}: ${advice}`),
  );
  expect(missing).toEqual([]);
});
