import { expect, loadSample, open, test } from './fixtures';

test('the samples of raw text and of an error message show their cause', async ({ page }) => {
  await open(page);
  await expect(page.getByText('An error message is enough')).toBeVisible();
  await loadSample(page, 'Raw model text');
  await expect(page.getByTestId('summary')).toHaveAttribute('data-calls', '1');
  await expect(page.getByText('--tool-call-parser qwen3_coder').first()).toBeVisible();
  await loadSample(page, 'Error message');
  await expect(page.getByText('is a string that contains an array').first()).toBeVisible();
});
