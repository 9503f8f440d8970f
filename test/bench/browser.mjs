import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { build } from 'vite';
import { chromiumPath, QUIET_FLAGS } from '../chromium.mjs';
import { SCRATCH } from './node.mjs';
import { serve } from './server.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

await build({
  configFile: false,
  root: here('peers'),
  base: './',
  logLevel: 'error',
  build: {
    outDir: `${SCRATCH}/peers`,
    emptyOutDir: true,
    rolldownOptions: { input: [here('peers/editor.html'), here('peers/scripts.html')] },
  },
});

const [ours, peers] = await Promise.all([here('../../dist'), `${SCRATCH}/peers`].map(serve));
export const PAGES = {
  ours: { url: `${ours}/index.html`, ready: '[data-testid=open-file]' },
  editor: { url: `${peers}/editor.html`, ready: '.cm-content' },
  scripts: { url: `${peers}/scripts.html`, ready: '[data-ready]' },
};

export const overSlowLink = ({ url, ready }) => ({ url: url.replace(/\/\w+\.html$/, '/slow$&'), ready });

export const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET_FLAGS });

/** Opens one of `PAGES` in a fresh profile. `atStart` runs in the page before its own scripts. */
export async function withPage({ url, ready }, use, atStart) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  try {
    context.setDefaultTimeout(180_000);
    await context.addInitScript({ path: here('stopwatch.js') });
    if (atStart) await context.addInitScript(atStart.script, atStart.argument);
    const page = await context.newPage();
    await page.goto(url);
    await page.locator(ready).waitFor({ state: 'attached' });
    return await use(page);
  } finally {
    await context.close();
  }
}

/** A measurement that uses a fresh page each round. It starts after the offline cache has been filled. */
export const fresh = (target, work) => (round) =>
  withPage(target, async (page) => {
    if (target === PAGES.ours) await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await page.waitForTimeout(500);
    return work(page, round);
  });

/** Times `work` in the page. The input is sent first, followed by a pause, so that sending it is not measured. */
export async function timeInPage(page, work, input) {
  await page.evaluate((sent) => void (globalThis.input = sent), input);
  await page.waitForTimeout(1000);
  return page.evaluate(`(${work.toString()})(input)`);
}

/** From pasting the texts until `done` is on screen. */
export function timePastes(page, texts, done) {
  const work = (given) => {
    const pastes = given.texts.map(stopwatch.preparePaste);
    return stopwatch.time(() => {
      for (const paste of pastes) paste();
      return stopwatch.shows(given.done);
    });
  };
  return timeInPage(page, work, { texts, done });
}

/** From picking the file until `finish`, which runs in the page, has resolved. */
export async function timeFile(page, path, finish) {
  await page.evaluate(`addEventListener('change', ({ target }) => {
    const [file] = target.files;
    globalThis.timing = stopwatch.time(() => (${finish.toString()})(file), { atOnce: true });
  }, { once: true, capture: true })`);
  await page.locator('input[type=file]').first().setInputFiles(path);
  return page.evaluate(() => timing);
}

/** The longest task of a page's main thread while `work` runs, in ms. */
export async function longestTask(page, work) {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && event.dur && main.has(threadOf(event)));
  if (tasks.length === 0) throw new Error('The trace has no task.');
  return tasks.reduce((longest, { dur }) => Math.max(longest, dur), 0) / 1000;
}

/** The highest resident memory of the open page's process, workers included, in MB. Linux only. */
export async function peakMemory() {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]));
  return Math.max(...peaks) / 1024;
}
