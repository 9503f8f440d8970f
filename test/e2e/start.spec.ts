import { readFileSync } from 'node:fs';
import { editor, expect, expectSummary, loadSample, open, pasteOnPage, showPane, test } from './fixtures';

test("the worker downloads without the page's script", async ({ page }) => {
  await page.route('**/assets/index-*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  const request = page.context().waitForEvent('request', (one) => /checker-/.test(one.url()));
  await page.goto('./');
  expect((await (await request).response()).ok()).toBe(true);
});

test('the page uses the worker that warmed up, and shows nothing of that work', async ({ page }) => {
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const lastChunk = page.context().waitForEvent('requestfinished', (one) => /assets\/diff-/.test(one.url()));
  await open(page);
  await lastChunk;
  await expect(page.getByTestId('summary')).toHaveText('Nothing pasted yet');
  await loadSample(page, 'Ticket lookup');
  await expectSummary(page, 3, 1);
  expect(workers.filter((url) => /main-/.test(url))).toHaveLength(1);
});

test("a paste and a file that come before the page's script are checked once it has loaded", async ({ page }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/assets/index-*.js', (route) => released.then(() => route.continue()));
  await page.goto('./', { waitUntil: 'commit' });
  await expect(page.getByText('You can paste already.')).toBeVisible();
  await pasteOnPage(page, readFileSync('samples/ticket-lookup/chat.json', 'utf8'));
  await page.getByTestId('open-file').setInputFiles('samples/ticket-lookup/mcp.log');
  release();
  await expectSummary(page, 3, 1);
  await expect(page.getByText('You can paste already.')).toBeHidden();
});

test('an empty editor does not load Monaco until it has the focus', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await open(page);
  await showPane(page, 'Arguments');
  await expect(page.getByTestId('arguments-summary')).toHaveText('Not checked');
  await page.getByRole('button', { name: 'Show an example' }).hover();
  expect(requests.filter((url) => /textModel/.test(url))).toEqual([]);
  await page.getByRole('textbox', { name: 'parameters', exact: true }).click();
  await expect(editor(page, 'parameters').getByRole('textbox')).toBeFocused();
  await expect(editor(page, 'Arguments')).toBeHidden();
});
