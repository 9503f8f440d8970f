import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { callbench } from '../cli/command';
import { chat, object, paste, rpc } from '../unit/support';
import {
  clipboardText,
  dropFile,
  editor,
  expect,
  expectSummary,
  fillEditor,
  loadSample,
  open,
  pasteOnPage,
  runCommand,
  showSource,
  test,
} from './fixtures';

const tools = [
  chat.tool('tide', object({ port: { type: 'string' }, days: { type: 'integer' } }, { required: ['port'] })),
];
const exchange = (...sent) =>
  paste(
    chat.request(tools),
    chat.response(chat.assistant(...sent.map((one, i) => chat.call(`call_${i}`, 'tide', one)))),
  );
const details = (page) => page.getByRole('region', { name: 'Details' });
const rows = (page) => page.locator('.call-list .virtual > .row:has(.row-number)');

/** The text under the editor's highlight, read from where it is drawn. */
function revealedText(page) {
  return page.evaluate(() => {
    const box = document.querySelector('.monaco-editor .revealed')?.getBoundingClientRect();
    if (!box) return undefined;
    const [from, to] = [box.left + 1, box.right - 1].map((x) =>
      document.caretPositionFromPoint(x, box.top + box.height / 2),
    );
    const range = new Range();
    range.setStart(from.offsetNode, from.offset);
    range.setEnd(to.offsetNode, to.offset);
    return range.toString();
  });
}

test.beforeEach(({ page }) => open(page));

test('one paste opens on the first failing call, and reveals the place inside the escaped string', async ({ page }) => {
  await pasteOnPage(page, `${'\n'.repeat(200)}${exchange({ port: 'Brest' }, { port: 'Oban', days: 'two' })}`);
  await expectSummary(page, 2, 1);
  await expect(rows(page).nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(details(page).getByRole('list', { name: 'Checks' }).getByRole('listitem')).toHaveText([
    'JSON passed',
    "Model's schema parameters failed",
  ]);
  await expect(page.getByText('tools/list')).toHaveCount(1);
  await expect(page.locator('.list-head abbr')).toHaveText(['JSON', 'Model']);
  await expect(details(page).locator('.mark-error')).toHaveText('"two"');
  await showSource(page);
  await expect.poll(() => revealedText(page)).toBe('\\"two\\"');
});

test('a retry message for the model is one click away', async ({ page }) => {
  await pasteOnPage(page, exchange({ port: 'Oban', days: '2' }));
  await details(page).getByRole('button', { name: 'Copy retry message' }).click();
  await expect.poll(() => clipboardText(page)).toMatch(/^Your call to tide failed:\n- .*\/days/);
});

test('a fix opens by key, and several are joined into one value', async ({ page }) => {
  await pasteOnPage(page, exchange({ port: 7, days: '2' }));
  await expect(details(page).getByRole('button', { name: 'Fix', exact: true })).toHaveCount(2);
  await page.keyboard.press('x');
  await expect(details(page).locator('.finding.selected ins')).toHaveCount(1);
  await details(page).getByRole('button', { name: 'Fix all at once' }).click();
  await page.locator('.fix-all').getByRole('button', { name: 'Copy fixed value' }).click();
  await expect.poll(() => clipboardText(page)).toBe('{"port":"7","days":2}');
});

test('a second paste joins the run, says so, and can move to a run of its own', async ({ page }) => {
  await pasteOnPage(page, exchange({ port: 'Oban' }));
  await pasteOnPage(page, paste(rpc.call(1, 'moor', {}), rpc.call(2, 'sail', {})));
  await expectSummary(page, 3, 0);
  await runCommand(page, 'Move to a new run');
  await expectSummary(page, 2, 0);
  await page.getByRole('tab', { name: 'Run A' }).click();
  await expectSummary(page, 1, 0);
});

test('a wrong name is underlined at the key, and stays selected in the run that it moves to', async ({ page }) => {
  await pasteOnPage(page, paste(rpc.call(1, 'moor', {}), rpc.call(2, 'sail', {})));
  await pasteOnPage(page, exchange({ Port: 'Oban' }));
  await expect(details(page).locator('.mark-error')).toHaveText('"Port"');
  await page.getByRole('button', { name: 'Move to a new run' }).click();
  await expectSummary(page, 1, 1);
  await showSource(page);
  await expect.poll(() => revealedText(page)).toContain('Port');
  await expect(details(page).locator('.finding.selected')).toContainText('Port');
});

test('the verdict does not wait for the editor', async ({ page }) => {
  await page.route('**/*onaco*', () => {});
  await pasteOnPage(page, exchange({ days: 1 }));
  await expectSummary(page, 1, 1);
  await expect(details(page).getByRole('list', { name: 'Findings' })).toContainText('port');
  await showSource(page);
  await page.getByRole('textbox', { name: 'Paste 1' }).fill(exchange({ port: 'Brest' }));
  await expectSummary(page, 1, 0);
});

test('editing the source checks again, and an IME composition is left alone until it ends', async ({ page }) => {
  await pasteOnPage(page, exchange({ days: 1 }));
  await expectSummary(page, 1, 1);
  await showSource(page);
  await fillEditor(page, 'Paste 1', exchange({ port: 'Brest' }, { port: 7 }));
  await expectSummary(page, 2, 1);

  await page.keyboard.press('Enter');
  await page.keyboard.insertText('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":""}}');
  for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowLeft');
  await expect(rows(page)).toHaveCount(3);
  const keyboard = await page.context().newCDPSession(page);
  for (const text of ['け', 'けい', 'けいひ'])
    await keyboard.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await expect(editor(page, 'Paste 1')).toContainText('けいひ');
  await expect(rows(page).nth(2)).not.toContainText('け');
  await keyboard.send('Input.insertText', { text: '経費' });
  await expect(rows(page).nth(2).locator('.row-name')).toHaveText('経費');
});

test('files add up to one run, and the exported report is the one that the command prints', async ({ page }) => {
  const files = ['samples/ticket-lookup/chat.json', 'samples/ticket-lookup/mcp.log'];
  await page.getByTestId('open-file').setInputFiles(files);
  await expectSummary(page, 3, 1);
  await details(page).getByRole('tab', { name: 'Schemas' }).click();
  await expect(details(page).getByRole('group', { name: 'inputSchema' }).locator('.mark-error').first()).toHaveText(
    '"enum"',
  );

  await page.getByRole('button', { name: 'Run actions' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Export' }).click(),
  ]);
  const printed = callbench(['check', ...files, '--json']).stdout.replaceAll('samples/ticket-lookup/', '');
  expect(readFileSync(await download.path(), 'utf8')).toBe(printed.trim());
});

test('a dropped file is read', async ({ page }) => {
  await dropFile(page.getByRole('main'), 'dropped.log', exchange({ port: 'Brest' }));
  await expectSummary(page, 1, 0);
  await showSource(page);
  await expect(page.getByRole('tab', { name: 'dropped.log' })).toBeVisible();
});

test('bad and missing structuredContent are shown, finding by finding', async ({ page }) => {
  await loadSample(page, 'Bad structuredContent');
  await expectSummary(page, 4, 3);
  await expect(details(page).getByRole('group', { name: 'structuredContent' }).locator('.mark-error')).toHaveText(
    '"4"',
  );
  await page.keyboard.press('n');
  await expect(details(page).locator('.finding.selected')).toContainText('/trips/1/minutes');
  await showSource(page);
  await expect.poll(() => revealedText(page)).toBe('null');
  await page.keyboard.press('n');
  await expect(details(page).locator('.finding.selected')).toContainText('structuredContent');
});

test('the final answer is checked against response_format', async ({ page }) => {
  const response_format = {
    type: 'json_schema',
    json_schema: { name: 'a', schema: object({ high: { type: 'number' } }) },
  };
  const reply = chat.response({ role: 'assistant', content: '{"high":"noon"}' }, 'stop');
  await pasteOnPage(page, paste(chat.request(undefined, undefined, { response_format }), reply));
  await expectSummary(page, 0, 1);
  await expect(rows(page)).toContainText(['Final answer']);
  await expect(details(page).locator('.mark-error')).toHaveText('"noon"');
});

test('a long list is virtual and filters, and a huge line is still readable', async ({ page }) => {
  const sent = Array.from({ length: 20_000 }, (_, i) => ({ port: i === 15_000 ? 15_000 : `port-${i}` }));
  await pasteOnPage(page, exchange(...sent));
  await expectSummary(page, 20_000, 1);
  await expect(page.getByRole('option', { selected: true })).toContainText('15001');
  expect(await rows(page).count()).toBeLessThan(100);
  await showSource(page);
  await expect(page.getByRole('group', { name: 'Paste 1' }).locator('.revealed')).toHaveText('15000');

  await page.getByRole('searchbox', { name: 'Filter calls' }).fill('port-1999');
  await expect(rows(page)).toHaveCount(11);
  await page.getByRole('searchbox', { name: 'Filter calls' }).fill('');
  await page.getByLabel('Failing').check();
  await expect(rows(page)).toHaveCount(1);
});

test('text that is not traffic is kept, and offered to the pane that suits it', async ({ page }) => {
  await pasteOnPage(page, '{"type":"object","properties":{"port":{"type":"string"}}}');
  await expect(details(page)).toContainText('Found 1 JSON value, but no tools, calls or results');
  await expect(editor(page, 'Paste 1')).toContainText('"port"');
  await expect(details(page).getByRole('button', { name: 'Use as the schema in Arguments' })).toBeVisible();
});

test('input past a limit is rejected, and the summary has no counts', async ({ page }) => {
  await pasteOnPage(page, '{"a":'.repeat(600));
  await expect(page.getByRole('alert')).toContainText('500 levels');
  await expect(page.getByTestId('summary')).not.toHaveAttribute('data-calls');
});

test('a removed source comes back, and a sample overwrites nothing', async ({ page }) => {
  await pasteOnPage(page, paste(rpc.call(1, 'tide', {})));
  await showSource(page);
  await page.getByRole('button', { name: 'Remove this source' }).click();
  await expect(page.getByTestId('summary')).not.toHaveAttribute('data-calls');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expectSummary(page, 1, 0);
  await loadSample(page, 'Clean run');
  await expectSummary(page, 2, 0);
  await page.getByRole('tab', { name: 'Run A' }).click();
  await expectSummary(page, 1, 0);
});

test('the built files work under a sub-path', async ({ page }) => {
  const files = sirv('dist');
  const server = createServer((request, response) => {
    request.url = request.url.startsWith('/deep/path/') ? request.url.slice('/deep/path'.length) : '/outside';
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await open(page, `http://127.0.0.1:${server.address().port}/deep/path/`);
  await loadSample(page, 'Ticket lookup');
  await expectSummary(page, 3, 1);
  await showSource(page);
  await expect(page.locator('.monaco-editor')).toBeVisible();
  server.close();
});

test('a call that was only written as text is named and revealed', async ({ page }) => {
  await open(page);
  const content = 'One moment. <function=tide><parameter=port>Brest</parameter></function>';
  await pasteOnPage(page, paste(chat.request(tools), chat.response({ role: 'assistant', content }, 'stop')));
  await expectSummary(page, 1, 0);
  await expect(rows(page).locator('.row-tag')).toHaveText('text');
  await expect(details(page)).toContainText('wrote its call of tide');
  await showSource(page);
  await expect.poll(() => revealedText(page)).toContain('<function=tide>');
});
