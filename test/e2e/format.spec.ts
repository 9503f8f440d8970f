import { clipboardText, dropFile, editor, expect, fillEditor, open, pasteOnPage, showPane, test } from './fixtures';

const output = (page) => page.getByTestId('format-output');
const showAs = (page, name) => page.getByRole('tablist', { name: 'Show as' }).getByRole('tab', { name }).click();

async function copied(page, button = 'Copy the output') {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await page.getByRole('button', { name: button }).click();
  await expect.poll(() => clipboardText(page)).not.toBe('');
  return clipboardText(page);
}

test.beforeEach(async ({ page }) => {
  await open(page);
  await showPane(page, 'Format');
});

test('an escaped arguments pair comes out pretty, minified and escaped, with its tokens intact', async ({ page }) => {
  const sent = String.raw`{"q":"\u7d4c\u8cbb","id":12345678901234567890,"w":1.0,"f":"{\"y\":1}"}`;
  const minified = sent.replace(String.raw`\u7d4c\u8cbb`, '経費');
  await pasteOnPage(page, `"arguments": ${JSON.stringify(sent)},`);
  await expect(editor(page, 'Output')).toContainText('"q": "経費"');
  await showAs(page, 'Minified');
  expect(await copied(page)).toBe(minified);
  await showAs(page, 'Escaped');
  expect(await copied(page)).toBe(JSON.stringify(minified));
  await showAs(page, 'Pretty');
  await page.getByLabel('Expand nested JSON').check();
  expect(await copied(page)).toBe(
    '{\n  "q": "経費",\n  "id": 12345678901234567890,\n  "w": 1.0,\n  "f": {\n    "y": 1\n  }\n}',
  );
});

test('cut-off and broken JSON get different findings, and a repair is a diff that can be applied and undone', async ({
  page,
}) => {
  await fillEditor(page, 'Input', '{"a": 1, "b": "unfini');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('cut off');
  await expect(editor(page, 'Input').locator('.squiggly-error')).toHaveCount(1);

  await fillEditor(page, 'Input', '{"a": 1 "b": 2}');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('syntax/missing-comma');
  await expect(page.locator('.fix-preview ins')).toHaveText(',');
  await page.getByRole('button', { name: 'Apply fix' }).click();
  await expect(output(page)).toHaveAttribute('data-documents', '1');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(output(page)).toHaveAttribute('data-errors', '1');
  await expect(editor(page, 'Input')).toContainText('{"a": 1 "b": 2}');
});

test('the tree is virtual, and is searched and walked by keyboard', async ({ page }) => {
  const items = Array.from({ length: 5000 }, (_, id) => ({ id, 'a/b': `item ${id}.` }));
  await dropFile(page.getByRole('main'), 'items.json', JSON.stringify({ items }));
  await showAs(page, 'Tree');
  await page.getByRole('tree').focus();
  await page.keyboard.press('/');
  await page.keyboard.type('ITEM 4321.');
  const selected = page.getByRole('treeitem', { selected: true });
  await expect(selected).toContainText('"item 4321."');
  await expect(selected).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(100);
  expect(await copied(page, 'Copy pointer')).toBe('/items/4321/a~1b');

  await page.getByRole('tree').press('ArrowLeft');
  await expect(page.getByTestId('tree-pointer')).toHaveText('/items/4321');
  await page.keyboard.press('ArrowLeft');
  await expect(selected).toHaveAttribute('aria-expanded', 'false');
  await page.keyboard.press('v');
  await expect.poll(() => clipboardText(page)).toBe(JSON.stringify(items[4321], null, 2));
});

test('a huge line is shown in pages, and never in Monaco', async ({ page }) => {
  const value = Array.from({ length: 150_000 }, (_, id) => ({ id, name: `n${id}` }));
  await pasteOnPage(page, JSON.stringify(value));
  await expect(output(page)).toHaveAttribute('data-characters', String(JSON.stringify(value, null, 2).length));
  await expect(page.locator('.monaco-editor')).toHaveCount(0);
  await page.getByRole('searchbox', { name: 'Find in Output' }).fill('"N149999"');
  await page.keyboard.press('Enter');
  await expect(output(page).locator('.revealed')).toBeInViewport();
  await page.getByRole('tab', { name: 'Calls' }).click();
  await page.getByRole('tab', { name: 'Format' }).click();
  await expect(output(page).locator('.revealed')).toBeInViewport();
  await page.getByRole('button', { name: 'Clear Input' }).click();
  await expect(output(page)).toHaveAttribute('data-documents', '0');
});
