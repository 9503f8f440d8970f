import { readFileSync } from 'node:fs';
import { readLink } from '../../src/core/session/link';
import { paste, rpc } from '../unit/support';
import { editor, expect, expectSummary, open, pasteOnPage, showPane, showSource, test } from './fixtures';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const notices = (page) => page.getByRole('log', { name: 'Notices' });
const undo = (page) => page.keyboard.press('ControlOrMeta+Z');

test('Undo never reaches into another session, and each session keeps its history', async ({ page }) => {
  await open(page);
  await showPane(page, 'Format');
  await pasteOnPage(page, '["first"]');
  await pasteOnPage(page, '["replacement"]');
  await expect(button(page, 'Undo')).toBeVisible();
  const other = { version: 1, runs: [{ sources: [] }], view: { pane: 'format' }, format: { text: '["other"]' } };
  const buffer = Buffer.from(JSON.stringify(other));
  await page.getByTestId('open-file').setInputFiles({ name: 'other.json', mimeType: 'application/json', buffer });
  await expect(editor(page, 'Input')).toContainText('["other"]');
  await expect(button(page, 'Undo')).toBeHidden();
  await editor(page, 'Input').click();
  await undo(page);
  await expect(notices(page)).toContainText('Nothing to undo');
  await expect(editor(page, 'Input')).toContainText('["other"]');

  await button(page, 'Sessions').click();
  await page.locator('.sessions li[aria-current=false]').getByRole('button').first().click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(editor(page, 'Input')).toContainText('["replacement"]');
  await undo(page);
  await expect(editor(page, 'Input')).toContainText('["first"]');
});

test('an edited source is marked, undone from anywhere and reverted, and its original is not shared', async ({
  page,
}) => {
  await open(page);
  await pasteOnPage(page, paste(rpc.call(1, 'tide', { port: 'Calais' })));
  await showSource(page);
  await editor(page, 'Paste 1').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('%');
  const tab = page.getByRole('tablist', { name: 'Sources' }).getByRole('tab').first();
  await expect(tab).toContainText('edited');
  await showPane(page, 'Diff');
  await undo(page);
  await expect(notices(page)).toContainText('Undone: Edited Paste 1.');
  await expect(editor(page, 'Paste 1')).toContainText('Calais');
  await expect(tab).not.toContainText('edited');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(editor(page, 'Paste 1')).toContainText('%');

  await page.reload();
  await page.getByTestId('share').click();
  await expect(page.getByTestId('share-link')).toHaveValue(/#/);
  const shared = await readLink(new URL(await page.getByTestId('share-link').inputValue()).hash);
  expect(shared.runs[0].sources).toEqual([{ name: 'Paste 1', text: '%' }]);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save session file' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).not.toContain('Calais');
  await page.keyboard.press('Escape');
  await button(page, 'Revert').click();
  await expectSummary(page, 1, 0);
  await expect(editor(page, 'Paste 1')).toContainText('Calais');
});

test('typing after a fix is undone first, in view, and can be redone', async ({ page }) => {
  await open(page);
  await showPane(page, 'Format');
  await pasteOnPage(page, '{"a": 1 "b": 2}');
  await button(page, 'Apply fix').click();
  await editor(page, 'Input').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('7');
  await expect(button(page, 'Undo')).toBeHidden();
  await showPane(page, 'Result');
  await undo(page);
  await expect(notices(page)).toContainText('Undone: Edited the text in Format.');
  await expect(editor(page, 'Input').locator('.view-lines')).toHaveText('{"a": 1, "b": 2}');
  await button(page, 'Redo').click();
  await expect(editor(page, 'Input').locator('.view-lines')).toHaveText('{"a": 1, "b": 2}7');

  // In the editor it is the same history, and typing continues at the change.
  await editor(page, 'Input').click();
  await undo(page);
  await undo(page);
  await expect(notices(page)).toContainText('Undone: Applied:');
  await page.keyboard.type('xy');
  await expect(editor(page, 'Input').locator('.view-lines')).toHaveText('{"a": 1xy "b": 2}');
});

test('text in the welcome box survives a pane switch, a reload and a link', async ({ page }) => {
  const box = page.getByRole('textbox', { name: /^Paste a request/ });
  await open(page);
  await button(page, 'Sessions').waitFor();
  await box.fill('half a thought');
  await showPane(page, 'Format');
  await showPane(page, 'Calls');
  await page.reload();
  await expect(box).toHaveValue('half a thought');
  await page.evaluate((hash) => (location.hash = hash), readFileSync('test/fixtures/link-z.txt', 'utf8').trim());
  await expect(box).toBeHidden();
  await button(page, 'Sessions').click();
  await page.getByRole('button', { name: 'Typed text' }).click();
  await button(page, 'Read this text').click();
  await expect(page.getByRole('tab', { name: 'Paste 1' })).toBeVisible();
  await undo(page);
  await expect(box).toHaveValue('half a thought');
});
