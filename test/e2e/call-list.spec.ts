import axe from 'axe-core';
import { chat, object, paste, rpc } from '../unit/support';
import { editor, expect, expectSummary, fillEditor, open, pasteOnPage, showSource, test } from './fixtures';

const tools = [chat.tool('tide', object({ port: { type: 'string' } }, { required: ['port'] }))];

/** One dataset row. Each call is its arguments and its result. */
const record = (id, ...calls) =>
  JSON.stringify({
    id,
    tools,
    messages: [
      { role: 'user', content: `Tides for ${id}` },
      ...calls.flatMap(([sent, content], i) => [
        chat.assistant(chat.call(`call_${i}`, 'tide', sent)),
        ...(content ? [{ role: 'tool', tool_call_id: `call_${i}`, content }] : []),
      ]),
      ...(calls.length === 0 ? [{ role: 'assistant', content: 'I cannot say.' }] : []),
    ],
  });
const GOOD = [{ port: 'Brest' }, 'High at noon, in metres'];
const FAILED = [{ port: 'Oban' }, 'Error: the gauge is offline'];
const INVALID = [{ port: 7 }, 'High at six'];

const details = (page) => page.getByRole('region', { name: 'Details' });
const items = (page) => page.getByRole('tree', { name: 'Calls' }).getByRole('treeitem');
const options = (page) => page.getByRole('listbox', { name: 'Calls' }).getByRole('option');
const selected = (page) => page.locator('.call-list .virtual [aria-selected=true]');
const search = (page) => page.getByRole('searchbox', { name: 'Filter calls' });
const sourceTabs = (page) => page.getByRole('tablist', { name: 'Sources' }).getByRole('tab');
const status = (page) => page.getByTestId('summary');

async function pasteAtCursor(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

test.beforeEach(({ page }) => open(page));

test('conversations are groups that open and close by keyboard', async ({ page }) => {
  await pasteOnPage(page, [record('north', GOOD, FAILED), record('east'), record('south', GOOD)].join('\n'));
  await expect(items(page)).toHaveText([/north.*1 failed.*2 calls/, /ok/, /failed/, /east.*no call/, /south/, /ok/]);
  await expect(selected(page)).toContainText('Oban');
  await page.evaluate(axe.source);
  expect(await page.evaluate(async () => (await window.axe.run('.call-list')).violations)).toEqual([]);

  await page.getByRole('tree', { name: 'Calls' }).press('ArrowLeft');
  await expect(details(page).getByRole('heading', { level: 2 })).toHaveText('north');
  await page.keyboard.press('ArrowLeft');
  await expect(items(page)).toHaveText([/north/, /east/, /south/, /Brest/]);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(selected(page)).toContainText('Brest');

  await page.getByRole('button', { name: 'Collapse all' }).click();
  await expect(items(page)).toHaveCount(3);
  await search(page).fill('south');
  await expect(items(page)).toHaveText([/south/, /Brest/]);
});

test('a long list of conversations opens only the one that fails', async ({ page }) => {
  const records = Array.from({ length: 3000 }, (_, i) => record(`task-${i}`, i === 2500 ? INVALID : GOOD));
  await pasteOnPage(page, records.join('\n'));
  await expectSummary(page, 3000, 1);
  await expect(selected(page)).toBeInViewport();
  await expect(page.getByRole('treeitem', { expanded: true })).toHaveText([/task-2500.*1 error/]);
  expect(await items(page).count()).toBeLessThan(100);
});

test('a conversation shows the findings that belong to none of its calls', async ({ page }) => {
  const orphan = {
    id: 'west',
    tools,
    messages: [
      { role: 'user', content: 'Go' },
      { role: 'tool', tool_call_id: 'lost', content: 'x' },
    ],
  };
  await pasteOnPage(page, paste(record('north', GOOD), orphan));
  await expect(selected(page)).toContainText('west');
  await expect(details(page).getByRole('list', { name: 'Findings' })).toContainText('lost');
  await page.getByLabel('Failing only').check();
  await expect(items(page)).toHaveText([/west/]);
});

test('a failed tool is opened, counted and filtered, and results are searched', async ({ page }) => {
  await pasteOnPage(page, record('north', GOOD, FAILED));
  await expect(status(page)).toHaveAttribute('data-failed', '1');
  await expect(status(page).locator('.icon-passed')).toHaveCount(0);
  await expect(details(page)).toContainText('Tool: failed Error: the gauge is offline');
  await search(page).fill('metres');
  await expect(options(page)).toHaveText([/Brest/]);
  await search(page).fill('');
  await page.getByLabel('Failing only').check();
  await expect(options(page)).toHaveText([/Oban/]);
});

test('a source that was not read is marked, and refused input removes the tick', async ({ page }) => {
  await pasteOnPage(page, record('north', GOOD));
  await expect(status(page).locator('.icon-passed')).toBeVisible();
  await page.getByTestId('open-file').evaluate((input) => {
    const data = new DataTransfer();
    data.items.add(new File(Array(300).fill(new Blob([new Uint8Array(1_000_000)])), 'huge.log'));
    input.files = data.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
  await expect(status(page)).toHaveText('The last input was refused · 1 call from earlier input');

  await pasteOnPage(page, 'Some notes');
  await expect(page.getByRole('tab', { name: 'Paste 2 not read', selected: true })).toBeVisible();
  await expect(status(page)).not.toContainText('no errors');
  await expect(status(page).locator('.icon-passed')).toHaveCount(0);
});

test('a new paste shows its own failure and source, whatever was filtered', async ({ page }) => {
  await pasteOnPage(page, record('north', INVALID, ...Array.from({ length: 39 }, (_, i) => [{ port: `p${i}` }, 'ok'])));
  await search(page).fill('p1');
  await pasteOnPage(page, record('south', GOOD, FAILED));
  await expect(selected(page)).toContainText('Oban');
  await expect(selected(page)).toBeInViewport();
  await showSource(page);
  await expect(page.getByRole('tab', { name: 'Paste 2', selected: true })).toBeVisible();
  await expect(search(page)).toHaveValue('');
});

test('a source moves to another run, and the filter stays behind', async ({ page }) => {
  await pasteOnPage(page, record('north', GOOD));
  await page.getByRole('button', { name: 'Add a run' }).click();
  await pasteOnPage(page, record('south', INVALID));
  await page.getByLabel('Failing only').check();
  await showSource(page);
  await page.getByRole('button', { name: 'Source actions' }).click();
  await page.getByRole('menuitem', { name: 'Run A' }).click();
  await expectSummary(page, 2, 1);
  await showSource(page);
  await expect(sourceTabs(page)).toHaveText(['Paste 1', 'Paste 2']);
  await expect(page.getByLabel('Failing only')).not.toBeChecked();
});

test('a log that is pasted in a source is a new source, and a value is an edit', async ({ page }) => {
  await pasteOnPage(page, record('north', GOOD));
  await showSource(page);
  await fillEditor(page, 'Paste 1', record('east', GOOD));
  await pasteAtCursor(page, ' {"note":"kept"}');
  await expect(editor(page, 'Paste 1')).toContainText('kept');
  await pasteAtCursor(page, paste(rpc.call(1, 'moor', {})));
  await expect(sourceTabs(page)).toHaveCount(2);
  await expect(selected(page)).toContainText('moor');

  await page.getByRole('button', { name: 'Insert it at the cursor instead' }).click();
  await expect(sourceTabs(page)).toHaveCount(1);
  await expect(editor(page, 'Paste 1')).toContainText(/kept.*moor/);
});

test('a paste never replaces a source that is too large to edit', async ({ page }) => {
  await pasteOnPage(page, record('north', [{ port: 'Brest' }, 'x'.repeat(400_000)]));
  await expectSummary(page, 1, 0);
  await showSource(page);
  await page.getByRole('region', { name: 'Sources' }).getByRole('group', { name: 'Paste 1' }).click();
  await pasteAtCursor(page, record('south', INVALID));
  await expectSummary(page, 2, 1);
});

test('an error message alone is explained beside its source', async ({ page }) => {
  await pasteOnPage(
    page,
    '{"error":{"message":"Missing required parameter: \'tools[0].function\'.","type":"invalid_request_error"}}',
  );
  await expect(details(page).getByRole('list', { name: 'Findings' })).toBeVisible();
  await expect(page.locator('.columns > .column')).toHaveCount(2);
  const [left, right] = [
    await page.locator('.columns > .column').first().boundingBox(),
    await details(page).boundingBox(),
  ];
  expect(right).toMatchObject({ x: expect.closeTo(left.width + 1, 0), y: left.y });
  await pasteOnPage(page, record('north', GOOD));
  await expect(page.locator('.columns > .column')).toHaveCount(3);
});

test('a filter shows its first match and the number of matches', async ({ page }) => {
  const records = Array.from({ length: 200 }, (_, index) => record(`r${index}`, index % 2 ? GOOD : FAILED));
  await pasteOnPage(page, records.join('\n'));
  await expect(selected(page)).toContainText('Oban');
  await page.locator('.call-list .virtual').evaluate((list) => list.scrollTo({ top: list.scrollHeight }));
  await search(page).fill('Brest');
  await expect(page.getByText('100 found')).toBeVisible();
  await expect(items(page).getByText('r1', { exact: true })).toBeInViewport();
});
