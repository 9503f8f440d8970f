import { FLAKY, record, status } from '../unit/summary/runs';
import { audit, clipboardText, expect, expectSummary, open, pasteOnPage, showPane, test } from './fixtures';

const lines = (records) => records.map((item) => JSON.stringify(item)).join('\n');
const run = (...values) => lines(values.map((value, index) => record({ run: index + 1, sent: status(value) })));

test('the Summary counts, groups, filters the list and copies', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, lines(FLAKY));
  await expectSummary(page, 7, 4);
  await page.getByRole('button', { name: /^Summary/ }).click();
  const list = page.getByRole('region', { name: 'Calls' });
  await page
    .getByRole('group', { name: 'What fails' })
    .getByRole('button', { name: 'find arguments/enum 3 of 5' })
    .click();
  await expect(list.getByText(/"status":/)).toHaveCount(3);
  await page.getByRole('button', { name: '1× "SHIPPED"' }).click();
  await expect(list.getByText(/"status":/)).toHaveText([/SHIPPED/]);

  await page.getByRole('combobox', { name: 'Group by' }).selectOption('team');
  await page.getByTitle('List only team blue · Failing calls').click();
  await expect(list.getByText(/"status":/)).toHaveCount(2);
  await audit(page);
  await page.getByRole('button', { name: 'Copy Markdown' }).click();
  await expect.poll(() => clipboardText(page)).toContain('| `red` | 3 | 2 (66.7%) |');
  await page.getByRole('button', { name: 'Copy CSV' }).click();
  await expect.poll(() => clipboardText(page)).toContain('"By team","red","Conversations",3,,');
});

test('Diff compares two conversations of one run', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, run('open', 'shipped', 'Open'));
  await expectSummary(page, 3, 1);
  await showPane(page, 'Diff');
  await page.getByRole('button', { name: 'Compare two conversations of this run' }).click();
  await expect(page.getByTestId('diff-summary')).toHaveText('Calls: 1 changed · 1 newly fails');
  await page.getByRole('combobox', { name: 'Conversation to compare as B' }).selectOption('run 2');
  await expect(page.getByRole('region', { name: 'Aligned runs' })).toContainText('"open" → "shipped"');
});

test('Diff pairs two runs of many, and opens each pair', async ({ page }) => {
  await open(page);
  await showPane(page, 'Diff');
  await expect(page.getByText('See where two runs differ')).toBeVisible();
  await pasteOnPage(page, run('open', 'Shipped', 'open'));
  await expect(page.getByText('1 source')).toBeVisible();
  await pasteOnPage(page, run('open', 'shipped', 'Open'));
  const pairs = page.getByRole('listbox', { name: 'Conversations' }).getByRole('option');
  await expect(pairs).toHaveText([/run 3.*newly fails/, /run 2.*fixed/, /run 1.*same/]);
  await expect(page.getByRole('row', { name: 'Failing conversations 1 (33.3%) 1 (33.3%)' })).toBeVisible();
  const entries = page.getByRole('region', { name: 'Aligned runs' });
  await expect(entries).toContainText('"open" → "Open"');
  await audit(page);
  await pairs.nth(1).click();
  await expect(entries).toContainText('"Shipped" → "shipped"');
});
