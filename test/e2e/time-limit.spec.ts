import { SLOW_SCHEMA, slowRun, slowTitle } from '../slow-pattern';
import { expect, open, pasteOnPage, showPane, test } from './fixtures';

const PAST_THE_LIMIT = { timeout: 25_000 };

test('a pattern that runs too long is stopped and reported, and the other calls get their verdicts', async ({
  page,
}) => {
  await open(page);
  await pasteOnPage(page, slowRun([slowTitle(50), 'a fine title', 'no!']));
  await expect(page.getByTestId('summary')).toHaveAttribute('data-errors', '1', PAST_THE_LIMIT);
  await expect(page.getByTestId('summary')).toContainText('1 not checked');
});

test('the Arguments pane reports a slow pattern too', async ({ page }) => {
  await open(page);
  await showPane(page, 'Arguments');
  await pasteOnPage(page, JSON.stringify({ name: 'note', inputSchema: SLOW_SCHEMA }));
  await pasteOnPage(page, JSON.stringify({ title: slowTitle(50) }));
  await expect(page.getByText('The pattern ^(\\w+\\s?)*$ in inputSchema').first()).toBeVisible(PAST_THE_LIMIT);
});
