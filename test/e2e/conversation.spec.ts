import { chat, paste, rpc } from '../unit/support';
import { PNG, supportHistory, supportLog } from '../unit/transcript/runs';
import { audit, editor, expect, expectSummary, open, pasteOnPage, showSource, test } from './fixtures';

const view = (page) => page.getByTestId('conversation');
const entry = (page, text) => view(page).getByRole('article').filter({ hasText: text });
const selected = (page) => view(page).locator('.entry-call[aria-current]');
const search = (page) => view(page).getByRole('searchbox');
const details = (page) => page.getByRole('region', { name: 'Details' });
const origin = (page, value) => selected(page).getByRole('button', { name: `Where did this come from? ${value}` });

async function start(page, ...parts) {
  await open(page);
  await pasteOnPage(page, paste(...parts));
  await expect(view(page).locator('.entry').first()).toBeVisible();
}

async function selectInList(page, text) {
  await page.getByRole('searchbox', { name: 'Filter calls' }).fill(text);
  await page.getByRole('region', { name: 'Calls' }).locator('.virtual > .row', { hasText: text }).first().click();
}

test('a refund in the wrong unit is found in 60 turns without opening the source', async ({ page }) => {
  await start(page, ...supportLog(60));
  await expectSummary(page, 60, 0);
  await selectInList(page, 'refund');
  await expect(selected(page)).toContainText('amount: 1950');
  await expect(selected(page)).toBeInViewport();
  await expect(entry(page, 'Turn 42')).toContainText(
    /shop-1.*tool_calls.*3,050 tokens in \(1,640 cached\), 38 out.*1\.3 s/,
  );

  await origin(page, '1950').click();
  await expect(view(page)).toContainText('1 earlier occurrence');
  const cause = entry(page, 'amounts are in cents');
  await expect(cause).toContainText('Result of call 14');
  await expect(cause.locator('mark')).toHaveText('1950');
  await expect(cause).toBeInViewport({ ratio: 1 });
  await expect(cause).toBeFocused();
  await audit(page, cause);

  await page.keyboard.press('Escape');
  await expect(selected(page)).toBeInViewport();
  await search(page).fill('cents');
  await expect(view(page)).toContainText('1 of 1');
  await cause.click();
  await expect(details(page).getByRole('heading', { level: 2 })).toContainText('call_14');
  await expect(page.locator('.editor')).toHaveCount(0);
});

test('the keyboard reads, selects, traces a value and uses the chart', async ({ page }) => {
  await start(page, ...supportLog(20));
  await page.keyboard.press('m');
  await expect(search(page)).toBeFocused();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('End');
  await expect(entry(page, 'order: A-20')).toBeFocused();
  await expect(entry(page, 'order: A-20')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(details(page).getByRole('heading', { level: 2 })).toContainText('call_20');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(view(page)).toContainText('does not occur earlier');

  await page.keyboard.press('Tab');
  await page.keyboard.press('Home');
  await expect(view(page).getByRole('slider', { name: 'Context' })).toHaveAttribute(
    'aria-valuetext',
    'turn 1: 1,000 tokens',
  );
  await expect(entry(page, 'Next is order 1.')).toBeInViewport();
});

test('long text folds, a match opens it, and only images in the input are shown', async ({ page }) => {
  const long = Array.from({ length: 300 }, (_, line) => `<b>rule ${line}.</b>`).join('\n');
  const images = [`data:image/png;base64,${PNG}`, 'https://example.com/a.png'];
  const prompt = chat.user(images.map((url) => ({ type: 'image_url', image_url: { url } })));
  await start(page, chat.request(undefined, [{ role: 'system', content: long }, prompt]));
  await expect(view(page).locator('img')).toHaveJSProperty('naturalWidth', 1);
  await expect(view(page)).toContainText('1 image not shown');
  await expect(view(page)).not.toContainText('rule 250.');
  await search(page).fill('rule 250.');
  await expect(view(page).locator('mark')).toBeInViewport();
  await search(page).fill('');
  await view(page).getByRole('button', { name: 'Show more' }).click();
  await expect(view(page)).toContainText('<b>rule 299.</b>');
  await search(page).fill('rule 250.');
  await expect(view(page).locator('mark')).toBeInViewport();
  await page.emulateMedia({ colorScheme: 'dark' });
  await audit(page, view(page).getByRole('button', { name: 'Show less' }));
});

test('10,000 turns keep few entries in the page', async ({ page }) => {
  await start(page, supportHistory(10_000));
  await search(page).fill('order 9876.');
  await expect(view(page).locator('mark')).toBeInViewport();
  await view(page)
    .getByRole('feed')
    .evaluate((feed) => feed.scrollTo({ top: feed.scrollHeight / 2 }));
  await expect(entry(page, /Turn (?:49|50)\d\d/).first()).toBeVisible();
  expect(await view(page).getByRole('article').count()).toBeLessThan(60);
});

test('the view follows the selection to a subagent and to an MCP session', async ({ page }) => {
  const history = (prompt, name) =>
    chat.request(undefined, [chat.user(prompt), chat.assistant(chat.call(name, name, {})), chat.result(name, 'ok')]);
  await start(
    page,
    { session_id: 's', request: history('Plan a trip', 'delegate') },
    { session_id: 's', agent_id: 'scout', request: history('Find a hotel', 'hotels') },
    rpc.call(1, 'tide', { port: 'Brest' }),
    rpc.result(1, { content: [{ type: 'text', text: 'No such port' }], isError: true }),
  );
  await selectInList(page, 'hotels');
  await expect(view(page)).toContainText(/Subagent.*scout.*Find a hotel/);
  await selectInList(page, 'tide');
  await expect(entry(page, 'No such port')).toContainText('failed');
  await view(page).getByRole('button', { name: 'Next conversation' }).click();
  await expect(view(page)).toContainText('Plan a trip');
  await expect(view(page)).not.toContainText('Subagent');
});

test('the source is one click away, and is shown if there are no turns', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, JSON.stringify([chat.tool('tide', { type: 'object' })]));
  await expect(editor(page, 'Paste 1')).toBeVisible();
  await pasteOnPage(page, paste(chat.response(chat.assistant(chat.call('a', 'tide', { port: 'Brest' })))));
  await expect(selected(page)).toContainText('port: Brest');
  await page.getByRole('button', { name: 'Show in the source' }).click();
  await expect(editor(page, 'Paste 2').locator('.revealed').first()).toBeVisible();
  await page.getByRole('tab', { name: 'Conversation' }).click();
  await expect(selected(page)).toBeVisible();
  await showSource(page);
  await expect(view(page)).toHaveCount(0);
});
