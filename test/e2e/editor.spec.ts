import { editor, expect, fillEditor, loadSample, open, pasteOnPage, showPane, showSource, test } from './fixtures';

test('the first finding is in view once Monaco has loaded, and the focus does not move', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Ticket lookup');
  await showSource(page);
  await expect(editor(page, 'mcp.log').locator('.revealed')).toBeInViewport();
  await expect(page.getByRole('textbox', { name: 'mcp.log' })).not.toBeFocused();
});

test('a verdict does not wait for Monaco, and typing continues when it has loaded', async ({ page }) => {
  let release;
  const isReleased = new Promise((resolve) => (release = resolve));
  await page.route('**/MonacoEditor-*.js', (route) => isReleased.then(() => route.continue()));
  await open(page);
  await showPane(page, 'Result');
  await pasteOnPage(page, '{"type": "array"}');
  await page.getByRole('textbox', { name: 'Result', exact: true }).pressSequentially('[1]');
  await expect(page.getByTestId('result-summary')).toHaveAttribute('data-verdicts', 'passed');
  await page.keyboard.press('ArrowLeft');
  release();
  await expect(editor(page, 'Result').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('2');
  await expect(editor(page, 'Result')).toContainText('[12]');
});

test('a re-check does not interrupt an IME composition, and Escape leaves the editor', async ({ page, context }) => {
  await open(page);
  await showPane(page, 'Result');
  await fillEditor(page, 'Result', '""');
  await page.keyboard.press('ArrowLeft');
  const input = await context.newCDPSession(page);
  const compose = (text) =>
    input.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await compose('けい');
  await pasteOnPage(page, '{"type": "string", "minLength": 2, "maxLength": 2}');
  await expect(page.getByTestId('result-summary')).toHaveAttribute('data-verdicts', 'failed');
  await compose('けいひ');
  await input.send('Input.insertText', { text: '経費' });
  await expect(page.getByTestId('result-summary')).toHaveAttribute('data-verdicts', 'passed');
  await expect(editor(page, 'Result')).toContainText('"経費"');
  await page.keyboard.press('Escape');
  await expect(editor(page, 'Result').getByRole('textbox')).not.toBeFocused();
});
