import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { object, paste, rpc } from '../unit/support';
import { BROWSERS, startBrowser } from './driver';
import { pageOf, testId } from './page';

const sample = (path) => readFileSync(`samples/${path}`, 'utf8');
const TICKET_LOOKUP = sample('ticket-lookup/chat.json') + sample('ticket-lookup/mcp.log');

/** Serves the build on a new port. That is a new origin, so its storage is empty. */
async function serve() {
  const files = sirv('dist');
  // Filling the offline cache would only slow these tests.
  const server = createServer((request, response) =>
    request.url === '/sw.js' ? response.writeHead(404).end() : files(request, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

describe.each(BROWSERS)('$name', (browser) => {
  let page;
  beforeAll(async () => {
    const { send, stop } = await startBrowser(browser);
    page = pageOf(send);
    await send('window/rect', { width: 1400, height: 880 });
    return stop;
  });

  const showTab = (title) => page.click('[role=tab]', title);
  const expectSummary = (calls, errors) =>
    page.waitFor(`${testId('summary')}[data-calls="${calls}"][data-errors="${errors}"]`);

  async function start(pane, ...pastes) {
    await page.open(await serve());
    await showTab(pane);
    for (const text of pastes) await page.paste(text);
  }

  async function reloadWhenSaved() {
    // The list is shown once the session is saved.
    await page.click('button', 'Sessions');
    await page.waitFor('[aria-label="Saved sessions"] li');
    await page.reload();
  }

  async function openSharedLink() {
    await page.waitFor(testId('share-link'));
    const link = await page.read(testId('share-link'), 'value');
    await page.open((await serve()) + new URL(link).hash);
  }

  test('a paste gets its verdict and conversation, and a reload restores it', async () => {
    await start('Calls', TICKET_LOOKUP);
    await expectSummary(3, 1);
    await page.expectText('.finding.selected', '/status is "Open"');
    await page.expectText(testId('conversation'), 'Turn 1');
    await reloadWhenSaved();
    await expectSummary(3, 1);
  });

  test('Format keeps a long number, in the editor, and a reload restores it', async () => {
    await start('Format', '{"id":12345678901234567890}');
    await page.expectText(`${testId('format-output')} .monaco-editor`, '"id": 12345678901234567890');
    await reloadWhenSaved();
    await page.expectText(`${testId('format-output')} .monaco-editor`, '"id": 12345678901234567890');
  });

  test('Arguments validates with the validator that loads on demand', async () => {
    const inputSchema = object({ days: { type: 'integer' } }, { unevaluatedProperties: false });
    await start('Arguments', JSON.stringify({ name: 'tide', inputSchema }), '{"days": 2, "port": "Brest"}');
    await page.waitFor(`${testId('arguments-summary')}[data-verdicts~="failed"]`);
    await page.expectText('.finding', 'port');
  });

  test('Diff compares two runs, and a reload restores them', async () => {
    await start('Diff', sample('prompt-before/chat.json'), sample('prompt-after/chat.json'));
    await page.expectText(testId('diff-summary'), '1 newly fails');
    await reloadWhenSaved();
    await page.expectText(testId('diff-summary'), '1 newly fails');
  });

  test('the page responds after an open menu is hidden with its bar', async () => {
    await start('Calls', TICKET_LOOKUP);
    await expectSummary(3, 1);
    await page.click('button[aria-label="Run actions"]', '');
    await page.waitFor('.menu:popover-open');
    // A real click would close the menu first.
    await page.evaluate(() =>
      [...document.querySelectorAll('[role=tab]')].find((tab) => tab.textContent.includes('Format')).click(),
    );
    await page.waitFor('[hidden] .menu:popover-open');
    await page.paste('{"id":1}');
    await page.expectText(`${testId('format-output')} .monaco-editor`, '"id": 1');
  });

  test('Tools gives the cost', async () => {
    await start('Tools', sample('library-catalog/tools-list.json'));
    await showTab('Cost');
    await page.expectText('.cost-head', 'tokens in a request, for 8 tools');
  });

  test('a link opens the whole session, or one call', async () => {
    await start('Calls', TICKET_LOOKUP);
    await expectSummary(3, 1);
    await page.click(testId('share'), 'Share');
    await openSharedLink();
    await expectSummary(3, 1);

    await page.expectText('.finding.selected', '/status is "Open"');
    await page.click(testId('share'), 'Share');
    await page.click('dialog label:has(input:enabled)', 'This call only');
    await openSharedLink();
    await expectSummary(1, 1);
  });

  test('a valid value is no error when the pattern backtracks too much', async () => {
    const inputSchema = object({ title: { type: 'string', pattern: '^(a+)+$|!' } });
    const call = rpc.call(1, 'note', { title: `${'a'.repeat(50)}!` });
    await start('Calls', paste(rpc.listing({ name: 'note', inputSchema }), call));
    await expectSummary(1, 0);
    expect(await page.read(testId('summary'), 'textContent')).toContain('1 not checked');
  });
});
