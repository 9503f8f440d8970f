import {
  clipboardText,
  dropFile,
  editor,
  expect,
  fillEditor,
  loadSample,
  open,
  pasteOnPage,
  showPane,
  test,
} from './fixtures';

const DESCRIPTION =
  'Its state. **Not bold**, <b>no tag</b>, [no link](https://example.com) ![x](https://example.com/x.png)';
const schema = (status) => ({
  type: 'object',
  properties: { status, limit: { type: 'integer' } },
  required: ['status'],
});
const LOOSE = JSON.stringify({ type: 'function', function: { name: 'find', parameters: schema({ type: 'string' }) } });
const STRICT = JSON.stringify({
  name: 'find',
  inputSchema: schema({ enum: ['open', 'closed'], description: DESCRIPTION }),
});

const expectVerdicts = (page, verdicts) =>
  expect(page.getByTestId('arguments-summary')).toHaveAttribute('data-verdicts', verdicts);

async function start(page, value) {
  await open(page);
  await showPane(page, 'Arguments');
  for (const text of [STRICT, LOOSE, value]) await pasteOnPage(page, text);
}

test('each paste goes to the right editor, and each schema gives its own verdict', async ({ page }) => {
  await start(page, '{"status": "Open"}');
  await expectVerdicts(page, 'passed failed');
  await expect(editor(page, 'Arguments').locator('.squiggly-error')).toHaveCount(1);
  await expect(editor(page, 'inputSchema').locator('.revealed').first()).toBeVisible();
  await expect(editor(page, 'parameters').locator('.revealed')).toHaveCount(0);
  await page.getByRole('button', { name: 'Copy retry message' }).click();
  await expect.poll(() => clipboardText(page)).toMatch(/call to find[^]*\/status/);

  await fillEditor(page, 'Arguments', '{"status": "open"}');
  await expectVerdicts(page, 'passed passed');
  await page.keyboard.press('Backspace');
  await expectVerdicts(page, 'unchecked unchecked');
  await expect(page.getByTestId('verdict-json')).toHaveAttribute('data-state', 'failed');
});

test('a fix shows as a diff, and is a quick fix that Undo reverts', async ({ page }) => {
  await start(page, '{"status": "open", "limit": "5"}');
  await expect(page.locator('.fix-preview del').first()).toContainText('"');
  await editor(page, 'Arguments').click();
  await page.keyboard.press('F8');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText('5');
  await page.keyboard.press('Enter');
  await expectVerdicts(page, 'passed passed');
  await expect(editor(page, 'Arguments')).toContainText('"limit": 5}');
  await page.keyboard.press('ControlOrMeta+Z');
  await expectVerdicts(page, 'failed failed');
  await expect(editor(page, 'Arguments')).toContainText('"limit": "5"}');
});

test('the editor completes names and values, and shows a description as plain text', async ({ page }) => {
  await start(page, '{}');
  await expectVerdicts(page, 'failed failed');
  await fillEditor(page, 'Arguments', '');
  await page.keyboard.type('{"st');
  const choices = page.locator('.suggest-widget.visible .monaco-list-row');
  await expect(choices).toHaveText([/"status"/]);
  await page.keyboard.press('Enter');
  await expect(choices).toHaveText([/"open"/, /"closed"/]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Tab');
  await page.keyboard.type('}');
  await expect(editor(page, 'Arguments')).toContainText('{"status": "closed"}');
  await expectVerdicts(page, 'passed passed');

  const hover = page.locator('.monaco-hover', { hasText: 'Its state' });
  // Monaco drops a hover that is loading when the last verdict redraws the line.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await editor(page, 'Arguments').locator('.view-line').getByText('"status"').hover();
    await expect(hover).toBeVisible({ timeout: 3000 });
  }).toPass();
  await expect(hover).toContainText(DESCRIPTION);
  await expect(hover.locator('a, b, strong, img')).toHaveCount(0);
});

test('a remote $ref is not checked, and its place is shown', async ({ page }) => {
  await start(page, '{"status": "open"}');
  await expectVerdicts(page, 'passed passed');
  await dropFile(editor(page, 'parameters'), 'schema.json', '{"$ref": "https://example.com/order.json"}');
  await expectVerdicts(page, 'unchecked passed');
  await expect(page.getByRole('region', { name: 'parameters column' }).locator('.slot-reason')).toContainText(
    'example.com',
  );
  await expect(editor(page, 'parameters').locator('.squiggly-warning').first()).toBeVisible();
});

test('Edit a copy brings a call with both its schemas', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Ticket lookup');
  await page.getByRole('button', { name: 'Edit a copy' }).click();
  await page.getByRole('menuitem', { name: 'Edit a copy in Arguments' }).click();
  await expectVerdicts(page, 'passed failed');
  await page.getByRole('button', { name: 'Apply fix' }).click();
  await expectVerdicts(page, 'passed passed');
});

test('several fixes can be seen and applied as one', async ({ page }) => {
  await start(page, '{"status": "Open", "limit": "5"}');
  await page.getByRole('button', { name: 'Fix all at once' }).click();
  await page.locator('.fix-all').getByRole('button', { name: 'Apply fix' }).click();
  await expect(editor(page, 'Arguments')).toContainText('{"status": "open", "limit": 5}');
  await expectVerdicts(page, 'passed passed');
});

test('a backslash that became a control character and a leaked token get warnings', async ({ page }) => {
  await start(page, String.raw`{"status": "open", "path": "C:\new\temp\file.txt", "note": "a</parameter>"}`);
  await expectVerdicts(page, 'passed passed');
  const findings = page.getByRole('list', { name: 'Findings' });
  await expect(findings).toContainText('syntax/bad-escape');
  await expect(findings).toContainText('syntax/template-token');
  // Only one of the two schemas has the enum.
  await expect(findings).toContainText('definition/drift');
  await expect(page.getByTestId('arguments-summary')).toHaveText('Passes parameters and inputSchema · 3 warnings');
});

test('a response with several calls offers a choice', async ({ page }) => {
  const call = (id, status) => ({
    id,
    type: 'function',
    function: { name: 'find', arguments: JSON.stringify({ status }) },
  });
  await start(page, JSON.stringify({ role: 'assistant', tool_calls: [call('a', 'open'), call('b', 7)] }));
  await expectVerdicts(page, 'failed failed');
  await page.getByLabel('Call to check').selectOption('1. find (a)');
  await expectVerdicts(page, 'passed passed');
});
