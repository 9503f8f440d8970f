import { secret } from '../unit/session/secrets';
import { chat, paste } from '../unit/support';
import {
  audit,
  editor,
  expect,
  expectSummary,
  loadSample,
  open,
  pasteOnPage,
  runCommand,
  showPane,
  showSource,
  test,
} from './fixtures';

const button = (page, name) => page.getByRole('button', { name, exact: true }).first();
const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const announced = (page) => page.locator('p[aria-live]');
const focused = (page) => page.locator(':focus');

async function auditCheckPane(page, pane) {
  await showPane(page, pane);
  await audit(page, page.getByRole('textbox', { name: pane, exact: true }));
  await button(page, 'Show an example').click();
  await audit(page, button(page, 'Apply fix'), page.locator('.squiggly-error'));
}

const TOURS = {
  async Calls(page) {
    await audit(page, button(page, 'Sessions'));
    await loadSample(page, 'Ticket lookup');
    await audit(page, page.locator('.entry-call'));
    await showSource(page);
    await button(page, 'Fix').click();
    await audit(page, button(page, 'Copy fixed value'), page.locator('.monaco-editor .revealed'));
    await page.getByRole('button', { name: 'Summary' }).click();
    await audit(page, page.getByRole('button', { name: 'Open in Tools' }));
    await pasteOnPage(page, '{"a":'.repeat(600));
    await audit(page, button(page, 'Try again'), button(page, 'Move to a new run'));
  },
  async Format(page) {
    await showPane(page, 'Format');
    await audit(page, page.getByRole('textbox', { name: 'Input' }));
    await pasteOnPage(page, "{'tide': [None, 2]}");
    await audit(page, button(page, 'Apply fix'), editor(page, 'Output'));
    await tab(page, 'Tree').click();
    await audit(page, page.getByRole('treeitem', { name: 'tide' }));
  },
  Arguments: (page) => auditCheckPane(page, 'Arguments'),
  Result: (page) => auditCheckPane(page, 'Result'),
  async Diff(page) {
    await showPane(page, 'Diff');
    await audit(page, button(page, 'Try a sample pair'));
    await pasteOnPage(page, '{"a": [1, 2, 3, 4, 5, 6], "b": 1}');
    await pasteOnPage(page, '{"a": [2, 3, 4, 5, 6, 1], "c": 1}');
    await audit(page, button(page, 'Ignore this path'), editor(page, 'Value B'));
    await loadSample(page, 'Prompt change');
    await page.getByRole('option', { name: 'create_return' }).click();
    await audit(page, page.getByRole('option', { name: 'wrong_size', selected: true }));
    await tab(page, 'Side by side').click();
    await audit(page, page.locator('.line-insert'));
  },
  async Tools(page) {
    await showPane(page, 'Tools');
    await audit(page, button(page, 'Try a sample catalog'));
    await loadSample(page, 'Library catalog');
    await audit(page, page.getByText('8 of 8 tools pass'));
    await tab(page, 'Cost').click();
    await page.getByRole('listbox', { name: 'Tools by cost' }).getByRole('option').first().click();
    await audit(page, page.getByRole('table'));
  },
  async 'the dialogs and menus'(page) {
    await pasteOnPage(page, paste(chat.response(chat.assistant(chat.call('1', 'login', { password: secret(1) })))));
    await expectSummary(page, 1, 0);
    for (const { opener, content } of [
      { opener: 'Share', content: page.getByText('1 secret masked') },
      { opener: 'Sessions', content: button(page, 'Delete') },
      { opener: 'Commands (Ctrl+K)', content: page.getByRole('option', { name: 'Go to Diff' }) },
      { opener: 'Samples', content: page.getByRole('menuitem', { name: 'Clean run' }) },
    ]) {
      await button(page, opener).press('Enter');
      await audit(page, content);
      await page.keyboard.press('Escape');
      await expect(button(page, opener)).toBeFocused();
    }
    await page.keyboard.press('?');
    await audit(page, page.getByRole('dialog').getByText('Next finding'));
  },
};

test.beforeEach(({ page }) => open(page));

for (const colorScheme of ['light', 'dark']) {
  for (const [name, tour] of Object.entries(TOURS)) {
    test(`axe finds nothing in ${name}, in the ${colorScheme} theme`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await tour(page);
    });
  }
}

test('every pane announces its verdict, and the finding that a shortcut selects', async ({ page }) => {
  const status = (text) => expect(page.getByRole('status').filter({ hasText: text })).toBeVisible();
  await loadSample(page, 'Bad structuredContent');
  await status('4 calls · 3 errors');
  await expect(page.locator('.finding.selected')).toBeVisible();
  await page.keyboard.press('n');
  await expect(announced(page)).toContainText('/trips/1/minutes');
  await showPane(page, 'Format');
  await pasteOnPage(page, '{"a": 1 "b"');
  await status('Not read as JSON. 1 finding.');
  for (const { pane, verdict, first } of [
    { pane: 'Arguments', verdict: '2 errors', first: '/limit' },
    { pane: 'Result', verdict: '1 error', first: '/in_stock' },
  ]) {
    await showPane(page, pane);
    await button(page, 'Show an example').click();
    await status(verdict);
    await page.keyboard.press('n');
    await expect(announced(page)).toContainText(first);
  }
  await loadSample(page, 'Prompt change');
  await status('1 newly fails');
  await loadSample(page, 'Library catalog');
  await status('8 of 8 tools pass');
  await page.keyboard.press('n');
  await expect(announced(page)).toHaveText('OpenAI strict rejects search_books.');
});

test('the focus stays nearby when the focused element is removed', async ({ page }) => {
  await page.getByRole('button', { name: 'Ticket lookup' }).press('Enter');
  await expect(page.getByRole('main')).toBeFocused();
  await expectSummary(page, 3, 1);
  await page.keyboard.press('/');
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('listbox', { name: 'Calls' })).toBeFocused();
  await page.keyboard.press('3');
  await expect(page.getByRole('main')).toBeFocused();
  await button(page, 'Show an example').press('Enter');
  await expect(page.getByRole('region', { name: 'Arguments column' })).toBeFocused();

  await button(page, 'Sessions').press('Enter');
  await button(page, 'Delete').press('Enter');
  await expect(button(page, 'Confirm delete')).toBeFocused();
  await button(page, 'New session').press('Enter');
  await expect(button(page, 'Sessions')).toBeFocused();
});

test('Escape and Tab leave the side-by-side view', async ({ page }) => {
  await loadSample(page, 'Prompt change');
  await tab(page, 'Side by side').click();
  const text = page.getByRole('textbox', { name: 'Text of B' });
  for (const key of ['Escape', 'Tab']) {
    await text.press(key);
    await expect(text).not.toBeFocused();
    await expect(focused(page)).toHaveCount(1);
  }
});

test('typing and composing in an empty pane or a name are not interrupted', async ({ page, context }) => {
  const keyboard = await context.newCDPSession(page);
  const compose = (text) =>
    keyboard.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await page.getByRole('textbox').pressSequentially('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"');
  await compose('けいひ');
  await keyboard.send('Input.insertText', { text: '経費' });
  await page.keyboard.type('"}}');
  await button(page, 'Read this text').click();
  await expect(page.getByRole('option')).toContainText('経費');

  await runCommand(page, 'Rename this run');
  await expect(page.getByLabel('Name of this run')).toBeFocused();
  await compose('ほんばん');
  await focused(page).dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  await keyboard.send('Input.insertText', { text: '本番' });
  await page.keyboard.press('Enter');
  await expect(tab(page, '本番')).toBeVisible();
});

test('a divider moves by keyboard, and stays where it was left', async ({ page }) => {
  await showPane(page, 'Format');
  await page.getByRole('separator').press('ArrowRight');
  await page.reload();
  await showPane(page, 'Format');
  await expect(page.getByRole('separator')).toHaveAttribute('aria-valuenow', '47');
});
