import { audit, editor, expect, open, pasteOnPage, runCommand, showPane, test } from './fixtures';

const LIGHT = { page: 'rgb(247, 247, 249)', editor: 'rgb(255, 255, 255)' };
const DARK = { page: 'rgb(17, 18, 22)', editor: 'rgb(23, 24, 29)' };

const showSettings = (page) => page.getByRole('button', { name: 'Settings' }).click();

test('the page and the editor follow the theme, which applies before any script loads', async ({ page, context }) => {
  async function expectColors(colors) {
    await expect(page.locator('body')).toHaveCSS('background-color', colors.page);
    await expect(editor(page, 'Input')).toHaveCSS('background-color', colors.editor);
  }
  await open(page);
  await showPane(page, 'Format');
  await pasteOnPage(page, '{"a": 1}');
  await expectColors(LIGHT);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectColors(DARK);
  await runCommand(page, 'Theme: light');
  await expectColors(LIGHT);
  await page.emulateMedia({ colorScheme: 'light' });
  await showSettings(page);
  await page.getByRole('radio', { name: 'Dark' }).check();
  await expectColors(DARK);
  await audit(page, page.getByRole('dialog'));

  const next = await context.newPage();
  await next.route('**/*.js', (route) => route.abort());
  await next.goto('/');
  await expect(next.locator('body')).toHaveCSS('background-color', DARK.page);
});

test('single-key shortcuts can be turned off, and stay off after a reload', async ({ page }) => {
  const selected = page.getByRole('tablist', { name: 'Panes' }).getByRole('tab', { selected: true });
  await open(page);
  await showSettings(page);
  await page.getByLabel('Single-key shortcuts').uncheck();
  await open(page);
  await showPane(page, 'Calls');
  await page.keyboard.press('2');
  await expect(selected).toHaveText('Calls');

  await runCommand(page, 'Show settings');
  await page.getByLabel('Single-key shortcuts').check();
  await page.keyboard.press('Escape');
  await showPane(page, 'Calls');
  await page.keyboard.press('2');
  await expect(selected).toHaveText('Format');
});
