import { expect, expectSummary, loadSample, open, test } from './fixtures';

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
