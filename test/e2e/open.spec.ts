import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, expectSummary, test } from './fixtures';
import { followTutorial } from './tutorial.mjs';

const call = (id) =>
  `{"callbench":1,"from":"client","session_id":"a","body":{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"tool_${id}"}}}\n`;

test('the tutorial goes from a failing agent to both causes and a link', async ({ page }) => {
  expect(await followTutorial(page)).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#z=/);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('open --watch follows a file, also when the page is cached for offline use', async ({ page }, testInfo) => {
    const file = testInfo.outputPath('run.jsonl');
    writeFileSync(file, call(1) + call(2));
    const command = spawn(process.execPath, ['dist-cli/callbench.js', 'open', file, '--watch', '--port', '0']);
    try {
      await page.goto(/http:\S+/.exec(String(await once(command.stdout, 'data')))[0]);
      await expectSummary(page, 2, 0);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await page.reload();
      const calls = page.getByRole('listbox', { name: 'Calls' });
      await calls.getByRole('option', { name: /tool_2/ }).click();

      appendFileSync(file, call(3) + call(4).slice(0, 110));
      await expectSummary(page, 3, 0);
      await expect(calls.getByRole('option', { selected: true })).toContainText('tool_2');
      await expect(page.getByText(/cut off|not closed|not well formed/)).toHaveCount(0);
      appendFileSync(file, call(4).slice(110));
      await expectSummary(page, 4, 0);

      writeFileSync(file, call(9));
      await expectSummary(page, 1, 0);
      await expect(calls).toContainText('tool_9');
    } finally {
      command.kill();
    }
    await expect(page.getByText('No longer watching')).toBeVisible();
  });
});
