import { readFileSync } from 'node:fs';
import { callbench } from '../cli/command';
import { clipboardText, expect, fillEditor, loadSample, open, pasteOnPage, showPane, test } from './fixtures';

const [BEFORE, AFTER] = ['samples/prompt-before/chat.json', 'samples/prompt-after/chat.json'];
const list = (page, name) => page.getByRole('listbox', { name });
const selected = (page, name) => list(page, name).getByRole('option', { selected: true });
const expectChanges = (page, changes) =>
  expect(page.getByTestId('diff-summary')).toHaveAttribute('data-changes', String(changes));

async function compare(page, a, b) {
  await open(page);
  await showPane(page, 'Diff');
  await pasteOnPage(page, typeof a === 'string' ? a : JSON.stringify(a));
  await pasteOnPage(page, typeof b === 'string' ? b : JSON.stringify(b));
}

test('the sample pair opens at the first difference, and the keys step through the differences', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Prompt change');
  await expect(page.getByTestId('diff-summary')).toContainText('1 fixed · 1 newly fails');
  await expect(selected(page, 'Calls and setup')).toContainText(/get_return_policy.*added/);
  await expect(selected(page, 'Differences')).toContainText('footwear');
  await page.keyboard.press('n');
  await page.keyboard.press('n');
  await expect(selected(page, 'Differences')).toHaveText('reason"too small" → "wrong_size"');
  await page.keyboard.press('p');
  await expect(selected(page, 'Differences')).toContainText('free_label');

  await page.getByRole('option', { name: 'System prompt' }).click();
  await expect(page.getByRole('group', { name: 'Changed words' }).locator('ins').last()).toHaveText(' and friendly');
  await page.getByRole('option', { name: 'notify_customer definition' }).click();
  await expect(page.getByRole('list', { name: 'Why' })).toContainText('sms');
});

test('a paste brings the second run, and the export is what the command prints', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, readFileSync(BEFORE, 'utf8'));
  await showPane(page, 'Diff');
  await expect(page.getByRole('textbox', { name: 'Paste the second run' })).toBeVisible();
  await pasteOnPage(page, readFileSync(AFTER, 'utf8'));
  await expectChanges(page, 8);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export report' }).click();
  const printed = callbench(['diff', BEFORE, AFTER, '--json']).stdout;
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(printed.trimEnd());

  await pasteOnPage(page, readFileSync(BEFORE, 'utf8'));
  await expectChanges(page, 0);
  await page.getByLabel('Run to compare as B').selectOption('Run B');
  await expectChanges(page, 8);

  await pasteOnPage(page, readFileSync(AFTER, 'utf8'));
  await page.getByRole('button', { name: 'Compare these two' }).last().click();
  await expect(page.getByLabel('Run to compare as A').locator(':checked')).toHaveText('Run B');
  await expectChanges(page, 0);
});

test('removing another run leaves the pair as it is', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Clean run');
  await loadSample(page, 'Prompt change');
  await expectChanges(page, 8);
  await showPane(page, 'Calls');
  await page.getByRole('tab', { name: 'Clean run' }).click();
  await page.getByRole('button', { name: 'Run actions' }).click();
  await page.getByRole('menuitem', { name: 'Remove this run' }).click();
  await showPane(page, 'Diff');
  await expectChanges(page, 8);
});

test('each side opens its own file, as a run or as a value', async ({ page }) => {
  async function choose(name, path) {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name }).click();
    await (await chooser).setFiles(path);
  }
  await open(page);
  await pasteOnPage(page, readFileSync(BEFORE, 'utf8'));
  await showPane(page, 'Diff');
  await choose('Open files', AFTER);
  await expectChanges(page, 8);
  await page.getByRole('tab', { name: 'Values' }).click();
  await choose('Open a file in Value B', AFTER);
  await choose('Open a file in Value A', AFTER);
  await expectChanges(page, 0);
});

test('two pastes keep their order while the pane is still loading', async ({ page }) => {
  await open(page);
  let release;
  const isPasted = new Promise((resolve) => (release = resolve));
  await page.route('**/assets/add-input-*.js', (route) => isPasted.then(() => route.continue()));
  await showPane(page, 'Diff');
  await pasteOnPage(page, '"first"');
  await pasteOnPage(page, '"second"');
  release();
  await expect(selected(page, 'Differences')).toContainText('"first" → "second"');
});

test('two files dropped together are the two runs', async ({ page }) => {
  await open(page);
  await showPane(page, 'Diff');
  await page.evaluate(
    (texts) => {
      const dataTransfer = new DataTransfer();
      for (const text of texts) dataTransfer.items.add(new File([text], 'chat.json'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [BEFORE, AFTER].map((path) => readFileSync(path, 'utf8')),
  );
  await expectChanges(page, 8);
});

test('one click hides a path or an order, and the patch stays complete', async ({ page }) => {
  const value = (at, tags) => ({ rows: [1, 2].map((id) => ({ id, at })), tags });
  await compare(page, value(5, ['a', 'b']), value(6, ['b', 'a']));
  await expectChanges(page, 3);
  await page.getByRole('button', { name: 'Ignore this path' }).click();
  await expectChanges(page, 1);
  await expect(page.getByRole('group', { name: 'Filters' })).toContainText('/rows/*/at');
  await expect(page.getByText('value /tags/0')).toBeVisible();
  await page.getByRole('button', { name: 'Treat as unordered' }).click();
  await expectChanges(page, 0);
  await expect(page.getByTestId('diff-hidden')).toHaveText('3 differences hidden');
  await page.getByRole('button', { name: 'Copy JSON Patch' }).click();
  await expect.poll(async () => (await clipboardText(page)).match(/"op"/g)).toHaveLength(3);
  await page.getByRole('button', { name: 'Remove the filter: ignored' }).click();
  await expectChanges(page, 2);
});

test('values are shown as text and as written, and a syntax error is named', async ({ page }) => {
  await compare(page, '{"b":1.50,"7":1234567890123456789}', '{"b":"<img src=x>","7":1234567890123456788}');
  await expect(list(page, 'Differences').getByRole('option')).toHaveText([
    'value',
    'b1.50 → "<img src=x>"',
    '71234567890123456789 → 1234567890123456788',
  ]);
  await fillEditor(page, 'Value B', '{"b":');
  await expect(page.getByRole('alert').filter({ hasText: 'B is not JSON' })).toBeVisible();
  await expect(page.getByTestId('diff-summary')).not.toHaveAttribute('data-changes');
});

test('a long array is folded, unfolds into a virtual list, and is too long for the text view', async ({ page }) => {
  const items = Array.from({ length: 50_000 }, (_, id) => ({ id, name: `item number ${id}` }));
  await compare(page, items, ['first', ...items.slice(0, -1)]);
  await expectChanges(page, 2);
  await page.getByText('49,999 unchanged items').click();
  await expect(page.getByRole('option', { name: 'item number 3"' })).toBeVisible();
  await page.keyboard.press('n');
  await expect(selected(page, 'Differences')).toContainText('item number 49999');
  expect(await page.getByRole('option').count()).toBeLessThan(100);
  await page.getByRole('tab', { name: 'Side by side' }).click();
  await expect(page.getByText('too long for the text view')).toBeVisible();
});

test('the side-by-side view marks only what differs', async ({ page }) => {
  await compare(page, '{"a":1.0,"b":2,"c":3}', '{"c":3,"b":5,"a":1}');
  await fillEditor(page, 'Value B', '{"c":3,"b":4,"a":1}');
  await page.getByRole('tab', { name: 'Side by side' }).click();
  const modified = page.locator('.monaco-diff-editor .editor.modified');
  await expect(modified).toContainText(/"b":\s4/);
  await expect(modified.locator('.line-insert')).toHaveCount(1);
});

test('the side-by-side view steps to a change that is out of view', async ({ page }) => {
  const numbers = Array.from({ length: 300 }, (_, i) => i);
  await compare(
    page,
    [...numbers, 'a', 'b', 'c', 'd', 'old'],
    [...numbers.map((i) => i + 0.5), 'a', 'b', 'c', 'd', 'last'],
  );
  await page.getByRole('tab', { name: 'Side by side' }).click();
  await page.locator('.line-insert').first().waitFor();
  await expect(page.locator('.monaco-diff-editor')).not.toContainText('"last"');
  await page.getByRole('button', { name: 'Previous difference' }).click();
  await expect(page.locator('.monaco-diff-editor')).toContainText('"last"');
});

test('a filter that hides nothing gets a hint', async ({ page }) => {
  await compare(page, { id: 1 }, { id: 2 });
  const filters = page.getByRole('group', { name: 'Filters' });
  await filters.getByRole('textbox').fill('/ids');
  await page.keyboard.press('Enter');
  await expect(filters).toContainText('hides nothing');
  await expect(filters).toContainText('A path starts at the root.');
});
