import { editor, expect, fillEditor, open, pasteOnPage, showPane, test } from './fixtures';

const summary = (page) => page.getByTestId('result-summary');

test('a schema pasted into Calls is offered here, and 0, false and null are values', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, '{"type": ["integer", "null"]}');
  await page.getByRole('button', { name: 'Use as the schema in Result' }).click();
  for (const { text, verdict } of [
    { text: '0', verdict: 'passed' },
    { text: 'false', verdict: 'failed' },
    { text: '{"content": [], "structuredContent": null}', verdict: 'passed' },
    { text: '{"content": [{"type": "text", "text": "No such order"}], "isError": true}', verdict: 'unchecked' },
    { text: '{"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": "7"}]}}', verdict: 'failed' },
  ]) {
    await fillEditor(page, 'Result', text);
    await expect(summary(page)).toHaveAttribute('data-verdicts', verdict);
  }
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('no structuredContent');
});

test('one of several tools is chosen from a list', async ({ page }) => {
  const tool = (name, type) => ({ name, inputSchema: { type: 'object' }, outputSchema: { type } });
  await open(page);
  await showPane(page, 'Result');
  await pasteOnPage(page, JSON.stringify({ tools: [tool('list', 'array'), tool('get', 'object')] }));
  await pasteOnPage(page, '{"id": 1}');
  await expect(summary(page)).toHaveAttribute('data-verdicts', 'failed');
  await page.getByRole('combobox', { name: 'Tool' }).selectOption('get');
  await expect(summary(page)).toHaveAttribute('data-verdicts', 'passed');
});

test('each of 200 errors in a huge value has its place', async ({ page }) => {
  const rows = Array.from({ length: 200_000 }, (_, id) => ({ id: id % 1000 === 999 ? `bad ${id}` : id }));
  await open(page);
  await showPane(page, 'Result');
  await pasteOnPage(page, '{"type": "array", "items": {"properties": {"id": {"type": "integer"}}}}');
  await pasteOnPage(page, JSON.stringify(rows));
  await expect(summary(page)).toHaveAttribute('data-places', '200');
  const revealed = page.getByRole('group', { name: 'Result' }).locator('.revealed');
  await expect(revealed).toHaveText('"bad 999"');
  await page.keyboard.press('p');
  await expect(revealed).toHaveText('"bad 199999"');
  await expect(editor(page, 'Result')).toHaveCount(0);
});

test('Undo goes back through the edits of both editors in order', async ({ page }) => {
  await open(page);
  await showPane(page, 'Result');
  await pasteOnPage(page, '[1]');
  await pasteOnPage(page, '{"a": 1}');
  await fillEditor(page, 'outputSchema', '{"type": "array"}');
  await expect(summary(page)).toHaveAttribute('data-verdicts', 'failed');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor(page, 'outputSchema')).not.toContainText('array');
  await expect(editor(page, 'Result')).toContainText('{"a": 1}');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor(page, 'Result')).toContainText('[1]');
});
