import { once } from 'node:events';
import { appendFileSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { chat, object, paste } from '../unit/support';
import { editor, expect, expectSummary, loadSample, open, pasteOnPage, showSource, test as base } from './fixtures';

/** A copy of the build under a sub-path, on a server that the test can stop. */
const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use, { outputDir }) => {
    const folder = `${outputDir}/tools/callbench`;
    cpSync('dist', folder, { recursive: true });
    const server = createServer(sirv(outputDir, { dev: true }));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const stop = () => server.close().closeAllConnections();
    await use({ url: `http://127.0.0.1:${server.address().port}/tools/callbench/`, folder, stop });
    stop();
  },
});
test.use({ serviceWorkers: 'allow' });

async function visit(page, url) {
  await open(page, url);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
}

test('after one visit every pane works offline, under a sub-path', async ({ page, context, site }) => {
  await visit(page, site.url);
  const cached = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => new URL(url).pathname.split('/').at(-1));
  });
  expect(cached).toEqual(expect.arrayContaining(readdirSync('dist/assets')));

  site.stop();
  await context.setOffline(true);
  const failed = [];
  context.on('requestfailed', (request) => failed.push(request.url()));
  await page.reload();
  await loadSample(page, 'Clean run');
  await loadSample(page, 'Ticket lookup');
  await expect(page.getByTestId('conversation')).toContainText('Turn 1');
  await showSource(page);
  await expect(editor(page, 'chat.json').or(editor(page, 'mcp.log'))).toBeVisible();
  // Only the second validator knows this keyword, and it loads on demand.
  const tool = chat.tool('strict', object({}, { unevaluatedProperties: false }));
  await page.getByRole('button', { name: 'Add a run' }).click();
  await pasteOnPage(
    page,
    paste(chat.request([tool]), chat.response(chat.assistant(chat.call('1', 'strict', { a: 1 })))),
  );
  await expectSummary(page, 1, 1);

  for (const tab of await page.getByRole('tablist', { name: 'Panes' }).getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByRole('main').getByRole('region').first()).toBeVisible();
    await expect(page.getByRole('progressbar')).toBeHidden();
  }
  await page.getByTestId('share').click();
  await expect(page.getByTestId('share-link')).toHaveValue(new RegExp(`^${site.url}#`));
  await expect(page.getByRole('log', { name: 'Notices' })).toBeEmpty();
  expect(failed).toEqual([]);
});

test('an update reloads a tab only on request, and keeps the session', async ({ page, context, site }) => {
  await visit(page, site.url);
  await loadSample(page, 'Ticket lookup');
  const other = await context.newPage();
  await open(other, site.url);
  for (const tab of [page, other]) await tab.evaluate(() => (window.isOld = true));

  appendFileSync(`${site.folder}/sw.js`, '\n// A new release.');
  await page.evaluate(() => navigator.serviceWorker.ready.then((registration) => void registration.update()));
  await expect(other.getByRole('button', { name: 'Update' })).toBeVisible();
  expect(await page.evaluate(() => window.isOld)).toBe(true);
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Update' }).click()]);
  await expect(page.getByRole('tab', { name: 'Ticket lookup' })).toBeVisible();
  expect(await other.evaluate(() => window.isOld)).toBe(true);
  await Promise.all([other.waitForEvent('load'), other.getByRole('button', { name: 'Update' }).click()]);
});

test('it has a valid manifest with real icons, and opens the files that it is launched with', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'launchQueue', { value: { setConsumer: (take) => (window.launch = take) } }),
  );
  await open(page);
  const { errors, data } = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  expect(errors).toEqual([]);
  const { icons, file_handlers: handlers } = JSON.parse(data);
  expect(Object.values(handlers[0].accept).flat()).toEqual(['.json', '.jsonl']);
  for (const { src, sizes } of icons) {
    const png = readFileSync(`dist/${src}`);
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  await page.getByRole('button', { name: 'Sessions' }).waitFor();
  await page.evaluate(
    (text) => window.launch({ files: [{ getFile: async () => new File([text], 'run.jsonl') }] }),
    paste(chat.response(chat.assistant(chat.call('1', 'work', '{')))),
  );
  await expectSummary(page, 1, 1);
});

test('over plain HTTP it checks, saves, shares and copies', async ({ page, context }) => {
  // Serve the build under a made-up host name, because localhost counts as a secure context.
  await context.route('http://callbench.test/**', (route) =>
    route.fulfill({ path: `dist${new URL(route.request().url()).pathname.replace(/\/$/, '/index.html')}` }),
  );
  await open(page, 'http://callbench.test/');
  expect(await page.evaluate(() => [isSecureContext, 'serviceWorker' in navigator])).toEqual([false, false]);
  await loadSample(page, 'Truncated arguments');
  await page.getByTestId('share').click();
  const link = await page.getByTestId('share-link').inputValue();
  await page.getByRole('button', { name: 'Copy link' }).click();
  const field = page.getByRole('textbox', { name: 'More text to mask' });
  await field.press('ControlOrMeta+V');
  await expect(field).toHaveValue(link);
  await page.reload();
  await expect(page.getByRole('tab', { name: 'Truncated arguments' })).toBeVisible();
});
