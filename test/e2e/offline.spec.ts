import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { build } from 'vite';
import { chat, object, paste } from '../unit/support';
import {
  editor,
  expect,
  expectSummary,
  loadSample,
  open,
  pasteOnPage,
  showPane,
  showSource,
  test as base,
} from './fixtures';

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
  await expect(page.getByText('Callbench is ready to work offline.')).toBeVisible({ timeout: 60_000 });
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
}

const cachedAssets = (page) =>
  page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).flatMap(({ url }) => url.split('/assets/').slice(1)).sort();
  });

/** Replaces the site with a build that has another title, and another name for every asset. */
function release(outDir) {
  const rolldownOptions = { output: { hashCharacters: 'hex' } };
  return build({
    logLevel: 'error',
    plugins: [{ name: 'title', transformIndexHtml: (html) => html.replace('</title>', ' 2</title>') }],
    worker: { rolldownOptions },
    build: { outDir, emptyOutDir: true, rolldownOptions },
  });
}

test('after one visit every pane works offline, under a sub-path', async ({ page, context, site }) => {
  await visit(page, site.url);
  expect(await cachedAssets(page)).toEqual(readdirSync('dist/assets').sort());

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
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Settings' }).click();
  await expect(page.getByRole('dialog')).toContainText('Ready to work offline');
  expect(failed).toEqual([]);
});

test('after an update in one tab, the other keeps working until it is updated too', async ({ page, context, site }) => {
  test.slow();
  async function update(tab) {
    await tab.getByRole('button', { name: 'Update' }).click();
    await expect(tab).toHaveTitle('Callbench 2');
    await expectSummary(tab, 3, 1);
  }
  await visit(page, site.url);
  await loadSample(page, 'Ticket lookup');
  await expectSummary(page, 3, 1);
  const other = await context.newPage();
  await open(other, site.url);
  await expectSummary(other, 3, 1);

  await release(site.folder);
  await page.evaluate(() => navigator.serviceWorker.ready.then((registration) => void registration.update()));
  await update(other);

  // These need chunks of the page and of its worker that the server no longer has.
  await expect(page).toHaveTitle('Callbench');
  await page.getByTestId('share').click();
  await expect(page.getByTestId('share-link')).toHaveValue(/#/);
  await page.keyboard.press('Escape');
  await showPane(page, 'Format');
  await pasteOnPage(page, '{"old":1}');
  await expect(editor(page, 'Output')).toContainText('"old": 1');
  await showPane(page, 'Calls');

  await other.close();
  await update(page);
  await expect.poll(() => cachedAssets(page)).toEqual(readdirSync(`${site.folder}/assets`).sort());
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
