import { editor, expect, loadSample, open, test } from './fixtures';

test('the first finding is in view once Monaco has taken over, and the focus is left alone', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Ticket lookup');
  await expect(editor(page, 'mcp.log').locator('.revealed')).toBeInViewport();
  await expect(page.getByRole('textbox', { name: 'mcp.log' })).not.toBeFocused();
});
