import { randomBytes } from 'node:crypto';
import { releasedFile, releasedLinkHash, releasedStorage } from '../unit/saving/released';
import { paste, rpc } from '../unit/support';
import { blockDatabase, expect, expectSummary, open, pasteOnPage, showSource, test } from './fixtures';

/** A log of `amount` calls, each padded to about `length` characters. */
const calls = (amount, length = 0) =>
  paste(
    ...Array.from({ length: amount }, (_, id) =>
      rpc.call(id, 'work', { pad: randomBytes(length / 2).toString('hex') }),
    ),
  );
const saved = (page) => page.getByRole('list', { name: 'Saved sessions' }).getByRole('listitem');
const showSaved = (page) => page.getByRole('button', { name: 'Sessions' }).click();

/** The list is only shown once the open session is saved. */
async function expectSaved(page, amount) {
  await showSaved(page);
  await expect(saved(page)).toHaveCount(amount);
  await page.keyboard.press('Escape');
}

async function clearAll(page) {
  await page.getByRole('button', { name: 'Clear all' }).click();
  await page.getByRole('button', { name: /^Delete \d+ session/ }).click();
  await expect(page.getByText('Nothing is saved yet.')).toBeVisible();
}

async function begin(page, text, amount) {
  await open(page);
  await pasteOnPage(page, text);
  await expectSummary(page, amount, 0);
}

test('work comes back after an immediate reload, and after the tab is closed', async ({ page, context }) => {
  await begin(page, calls(3), 3);
  await page.getByRole('option').last().click();
  const selected = await page.getByRole('option', { selected: true }).textContent();
  await page.reload();
  await expect(page.getByRole('option', { selected: true })).toHaveText(selected);
  await page.close();
  const next = await context.newPage();
  await open(next);
  await expectSummary(next, 3, 0);
});

for (const action of ['reload', 'close']) {
  test(`an edit survives a ${action} while its write waits for another transaction`, async ({ page, context }) => {
    await begin(page, calls(1), 1);
    await expectSaved(page, 1);
    const other = await context.newPage();
    await blockDatabase(other);
    await pasteOnPage(page, paste(rpc.call('more', 'work', {})));
    if (action === 'reload') await page.reload();
    else await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
    await other.close();
    const next = action === 'reload' ? page : await context.newPage();
    if (next !== page) await open(next);
    await expectSummary(next, 2, 0);
    await expectSaved(next, 1);
    expect(await next.evaluate(() => JSON.stringify(localStorage))).not.toContain('more');
  });
}

test('the browser asks before it closes a paste that is not saved and too large for a backup', async ({
  page,
  context,
}) => {
  await begin(page, calls(1), 1);
  await expectSaved(page, 1);
  const other = await context.newPage();
  await blockDatabase(other);
  await pasteOnPage(page, paste(rpc.call('more', 'work', { pad: 'a b '.repeat(1_500_000) })));
  const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe('beforeunload');
  await dialog.dismiss();
  await other.close();
  await expectSaved(page, 1);
  await page.reload();
  await expectSummary(page, 2, 0);
});

test('a paste made before the saved session is back is kept, and so is that session', async ({ page }) => {
  await begin(page, calls(3), 3);
  await expectSaved(page, 1);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/restore-*.js', (route) => released.then(() => route.continue()));
  const asked = page.waitForRequest('**/restore-*.js');
  await page.reload();
  await asked;
  await pasteOnPage(page, calls(1));
  await expectSummary(page, 1, 0);
  release();
  await expectSaved(page, 2);
  await expectSummary(page, 1, 0);
});

test('two tabs work on one session, and a cleared session is not written back', async ({ page, context }) => {
  await begin(page, calls(1, 100_000), 1);
  await expectSaved(page, 1);
  const other = await context.newPage();
  await open(other);
  await expectSummary(other, 1, 0);
  await pasteOnPage(other, paste(rpc.call('b', 'second', {})));
  await expectSummary(page, 2, 0);
  await pasteOnPage(page, paste(rpc.call('c', 'first', {})));
  await expectSummary(other, 3, 0);
  await other.reload();
  await expectSummary(other, 3, 0);
  await expectSaved(other, 1);

  await showSaved(page);
  await clearAll(page);
  await expect(other.getByRole('log', { name: 'Notices' })).toContainText('deleted in another tab');
  await other.getByRole('tab', { name: 'Format' }).click();
  await showSaved(other);
  await expect(other.getByText('Nothing is saved yet.')).toBeVisible();
  await other.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expectSummary(other, 3, 0);
  await expect(saved(page)).toHaveCount(1);
});

test('edits and reloads keep one row, which can be renamed and reopened with its history', async ({ page }) => {
  await begin(page, calls(1), 1);
  for (const amount of [2, 3]) {
    await expectSaved(page, 1);
    await pasteOnPage(page, paste(rpc.call(`more ${amount}`, 'work', {})));
    await page.reload();
    await expectSummary(page, amount, 0);
  }
  await showSource(page);
  await page.getByRole('button', { name: 'Remove this source' }).click();
  await page.reload();
  await expectSummary(page, 2, 0);
  await showSaved(page);
  await page.getByRole('button', { name: 'New session' }).click();
  await showSaved(page);
  await expect(saved(page)).toHaveCount(1);
  await saved(page).getByRole('button', { name: 'Rename' }).click();
  await page.keyboard.type('Tuesday\n');
  await saved(page).getByRole('button', { name: 'Tuesday' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+Z');
  await expectSummary(page, 3, 0);
});

test('a double click does not delete, and Delete and Clear all can be undone', async ({ page }) => {
  const undo = page.getByRole('dialog').getByRole('button', { name: 'Undo' });
  await begin(page, calls(4, 20_000), 4);
  await showSaved(page);
  await page.getByRole('button', { name: 'New session' }).click();
  await pasteOnPage(page, calls(5));
  await expectSummary(page, 5, 0);
  await showSaved(page);
  await page.getByRole('button', { name: 'Clear all' }).dblclick();
  await expect(page.getByRole('button', { name: 'Delete 2 sessions' })).toBeVisible();
  await saved(page).nth(1).getByRole('button', { name: 'Delete' }).dblclick();
  await page.getByRole('button', { name: 'Confirm delete' }).click();
  await expect(saved(page)).toHaveText([/5 calls/]);
  await undo.click();
  await expect(saved(page)).toHaveText([/5 calls/, /4 calls/]);

  await clearAll(page);
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(page.getByRole('log', { name: 'Notices' })).toContainText('Nothing to undo');
  await showSaved(page);
  await undo.click();
  await expectSummary(page, 5, 0);
  await saved(page).getByRole('button', { name: '4 calls' }).click();
  await expectSummary(page, 4, 0);

  await showSaved(page);
  await clearAll(page);
  await page.reload();
  await showSaved(page);
  await expect(page.getByText('Nothing is saved yet.')).toBeVisible();
});

test("the released build's storage, link and file open", async ({ page }) => {
  async function expectBothRuns() {
    await expectSummary(page, 2, 0);
    await page.getByRole('tab', { name: 'Before' }).click();
    await expectSummary(page, 12, 0);
  }
  await page.goto('/icon.svg');
  await page.evaluate(async ({ records, tab }) => {
    Object.assign(sessionStorage, tab);
    const request = indexedDB.open('callbench');
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore('sessions');
      for (const [key, value] of records) store.put(value, key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, releasedStorage());
  await open(page);
  await expectBothRuns();
  await page.evaluate((hash) => (location.hash = hash), releasedLinkHash());
  await expectBothRuns();
  const file = { name: 'session.json', mimeType: 'application/json', buffer: Buffer.from(releasedFile()) };
  await page.getByTestId('open-file').setInputFiles(file);
  await expectBothRuns();
  await expectSaved(page, 4);
});

test('a long text is written once, however the session changes around it', async ({ page }) => {
  await page.addInitScript(() => {
    const put = Reflect.get(IDBObjectStore.prototype, 'put');
    window.written = 0;
    IDBObjectStore.prototype.put = function (value, key) {
      window.written += JSON.stringify(value).length;
      return put.call(this, value, key);
    };
  });
  const text = calls(30, 100_000);
  await begin(page, text, 30);
  await expectSaved(page, 1);
  await page.getByRole('option').nth(3).click();
  await expectSaved(page, 1);
  await pasteOnPage(page, paste(rpc.call('more', 'work', {})));
  await expectSaved(page, 1);
  expect((await page.evaluate(() => window.written)) / text.length).toBeCloseTo(1, 1);
  await page.reload();
  await expectSummary(page, 31, 0);
  await expectSaved(page, 1);
  expect(await page.evaluate(() => window.written)).toBeLessThan(10_000);
});

test('with full storage it shows a warning, keeps working, and saves again when there is space', async ({
  page,
  baseURL,
}) => {
  const devtools = await page.context().newCDPSession(page);
  const limit = (quotaSize) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  await limit(500_000);
  await begin(page, calls(20, 100_000), 20);
  await expect(page.getByRole('log', { name: 'Notices' })).toContainText('storage is full');
  await expect(page.getByRole('button', { name: 'Not saving' })).toBeVisible();
  await limit(undefined);
  await pasteOnPage(page, paste(rpc.call('more', 'work', {})));
  await expectSaved(page, 1);
  await page.reload();
  await expectSummary(page, 21, 0);
});

test('with blocked storage it shows a warning, keeps working, and keeps the previous session in the list', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await begin(page, calls(2), 2);
  await expect(page.getByRole('button', { name: 'Not saving' })).toHaveAttribute('title', /storage is blocked/);
  await page.getByTestId('open-file').setInputFiles('test/fixtures/session.json');
  await expect(page.getByRole('tab', { name: 'Knowledge search' })).toBeVisible();
  await page.getByRole('button', { name: 'Go back' }).click();
  await expect(page.getByRole('tab', { name: 'Knowledge search' })).toBeHidden();
  await expectSummary(page, 2, 0);
  await page.getByRole('button', { name: 'Not saving' }).click();
  await expect(saved(page)).toHaveText([/Not saved/, /Not saved/]);
});

test('a paste survives a reload that does not wait for its verdict', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, calls(30, 100_000));
  await page.reload();
  await expectSummary(page, 30, 0);
});

test('a session file opens with a BOM and CRLF', async ({ page }) => {
  const session = { version: 1, runs: [{ sources: [{ text: calls(2) }] }] };
  const buffer = Buffer.from(`\ufeff${JSON.stringify(session, null, 2).replaceAll('\n', '\r\n')}`);
  await open(page);
  await page.getByTestId('open-file').setInputFiles({ name: 'session.json', mimeType: 'application/json', buffer });
  await expectSummary(page, 2, 0);
  await expect(page.getByText('session.json')).toHaveCount(0);
});
