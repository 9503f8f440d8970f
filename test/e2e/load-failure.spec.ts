import { editor, expect, expectSummary, loadSample, open, pasteOnPage, showPane, test } from './fixtures';

const notice = (scope) => scope.getByRole('alert').filter({ hasText: 'could not be loaded' });

/** Fails the downloads of a chunk. The returned function allows them again, and presses "Try again". */
async function block(page, chunk) {
  let isBlocked = true;
  await page.context().route(`**/assets/${chunk}`, (route) => (isBlocked ? route.abort() : route.continue()));
  return async (scope = page) => {
    await expect(notice(scope)).toBeVisible();
    isBlocked = false;
    await notice(scope).getByRole('button', { name: 'Try again' }).click();
  };
}

test('a pane that fails to load says so, and a retry shows it with the pasted text', async ({ page }) => {
  const retry = await block(page, 'FormatPane-*');
  await open(page);
  await showPane(page, 'Format');
  await pasteOnPage(page, '{"kept":1}');
  await retry();
  await expect(editor(page, 'Output')).toContainText('"kept": 1');
  await expect(notice(page)).toBeHidden();
});

test('a retry that fails offers a reload, which keeps the text', async ({ page, context }) => {
  await block(page, 'FormatPane-*');
  await open(page);
  await showPane(page, 'Format');
  await pasteOnPage(page, '{"kept":1}');
  await page.getByRole('button', { name: 'Sessions' }).waitFor();
  await notice(page).getByRole('button', { name: 'Try again' }).click();
  await expect(notice(page)).toContainText('reload the page');
  await context.unrouteAll();
  await notice(page).getByRole('button', { name: 'Reload' }).click();
  await expect(editor(page, 'Output')).toContainText('"kept": 1');
});

test('a worker that fails to load says so, and a retry gives the verdict', async ({ page }) => {
  const retry = await block(page, 'checker-*');
  await open(page);
  await loadSample(page, 'Ticket lookup');
  await retry();
  await expectSummary(page, 3, 1);
});

test("a worker's chunk that fails to load is reported in the open dialog", async ({ page }) => {
  const retry = await block(page, 'share-*.js');
  await open(page);
  await loadSample(page, 'Ticket lookup');
  await expectSummary(page, 3, 1);
  await page.getByTestId('share').click();
  await retry(page.getByRole('dialog'));
  await expect(page.getByTestId('share-link')).toHaveValue(/#/);
});

test('a validator that fails to load gives no verdict until the retry', async ({ page }) => {
  const retry = await block(page, 'hyperjump-*');
  await open(page);
  await showPane(page, 'Arguments');
  await pasteOnPage(page, '{"name": "a", "inputSchema": {"type": "object", "unevaluatedProperties": false}}');
  await pasteOnPage(page, '{"extra": 1}');
  await expect(notice(page)).toBeVisible();
  await expect(page.locator('[data-verdicts~=passed], [data-verdicts~=failed]')).toHaveCount(0);
  await retry();
  await expect(page.getByTestId('arguments-summary')).toHaveAttribute('data-verdicts', /failed/);
});
