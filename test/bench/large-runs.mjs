// The page after it has a large run: small changes, sharing, and blocks of the main thread.
import { spawn } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fresh, longestTask, PAGES, peakMemory, timePastes, withPage } from './browser.mjs';
import { compare, megabytes, ms, printAgainstMaximum, ROUNDS, sideBySide } from './figures.mjs';
import { conversationLine, SHAPES } from './inputs.mjs';
import { COMMAND, SCRATCH } from './node.mjs';
import { openInPage } from './work.mjs';

const CONVERSATIONS = 5000;
/** Long enough for the page to save a run, so that saving does not overlap the next timing. */
const SAVING_MS = 1500;

const verdictFor = (conversations) => `[data-testid=summary][data-calls="${10 * conversations}"]`;

async function timeKeystroke(page) {
  await page.getByRole('tablist', { name: 'View' }).getByRole('tab', { name: 'Source' }).click();
  await page.locator('.monaco-editor').getByRole('textbox').focus();
  await page.keyboard.press('Control+End');
  await page.waitForTimeout(500);
  await page.evaluate(() => {
    const nextVerdict = async () => {
      await stopwatch.shows('[data-testid=summary]:not([data-calls])');
      await stopwatch.shows('[data-testid=summary][data-calls]');
    };
    const start = () => (globalThis.timing = stopwatch.time(nextVerdict, { atOnce: true }));
    addEventListener('keydown', start, { once: true, capture: true });
  });
  await page.keyboard.press('Space');
  return page.evaluate(() => timing);
}

/** From writing a line until it is on screen, so the time includes the command's wait for more lines. */
async function timeGrowth(path, log) {
  writeFileSync(path, log);
  const args = [COMMAND, 'open', path, '--watch', '--no-browser', '--port', '0'];
  const command = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const { value: line } = await createInterface({ input: command.stdout })[Symbol.asyncIterator]().next();
    return await withPage({ url: /http\S+/.exec(line)[0], ready: verdictFor(CONVERSATIONS) }, async (page) => {
      let conversations = CONVERSATIONS;
      const [growth] = await sideBySide(ROUNDS, async () => {
        await page.waitForTimeout(SAVING_MS);
        const start = performance.now();
        appendFileSync(path, conversationLine(conversations++));
        await page.evaluate((verdict) => stopwatch.shows(verdict).then(stopwatch.painted), verdictFor(conversations));
        return { ms: performance.now() - start };
      });
      return growth;
    });
  } finally {
    command.kill();
  }
}

export async function smallChanges() {
  const path = `${SCRATCH}/conversations.jsonl`;
  const log = Array.from({ length: CONVERSATIONS }, (_, index) => conversationLine(index)).join('');
  writeFileSync(path, log);
  const [{ first, paste, edit }] = await sideBySide(
    ROUNDS,
    fresh(PAGES.ours, async (page) => {
      const opened = await openInPage(page, path);
      await page.waitForTimeout(SAVING_MS);
      const pasted = await timePastes(page, [conversationLine(CONVERSATIONS)], verdictFor(CONVERSATIONS + 1));
      return { first: opened.ms, paste: pasted.ms, edit: (await timeKeystroke(page)).ms };
    }),
  );
  compare('Add a small paste to a run of 50,000 calls', 'the first check', paste, first, 0.1);
  compare('… edit that paste', 'the first check', edit, first, 0.1);
  compare('… add a line under `open --watch`', 'the first check', (await timeGrowth(path, log)).ms, first, 0.1);
}

export async function share() {
  const path = `${SCRATCH}/session.json`;
  writeFileSync(path, SHAPES['Many small calls'].make(10e6));
  const openDialog = () =>
    stopwatch.time(() => {
      document.querySelector('[data-testid=share]').click();
      return stopwatch.shows('.share .dialog-foot button:nth-child(2):enabled');
    });
  const [figures] = await sideBySide(
    ROUNDS,
    fresh(PAGES.ours, async (page) => {
      const checkMs = (await openInPage(page, path)).ms;
      const checkMemory = await peakMemory();
      await page.waitForTimeout(SAVING_MS);
      const shareMs = (await page.evaluate(openDialog)).ms;
      return { checkMs, checkMemory, shareMs, shareMemory: await peakMemory() };
    }),
  );
  compare('Share a 10 MB session', 'checking it', figures.shareMs, figures.checkMs, 2);
  compare('… peak memory', 'checking it', figures.shareMemory, figures.checkMemory, 2, megabytes);
}

const JSON_VERDICT = 'main:has(.pager) [data-testid=verdict-json][data-state]';
/** What each pane shows when it has finished. Tools reads the run, and Diff compares it with the paste. */
const PANE_STEPS = [
  { pane: 'Calls', pastes: true, done: '[data-testid=summary][data-calls]' },
  { pane: 'Tools', pastes: false, done: 'main [role=option]' },
  { pane: 'Diff', pastes: true, done: '[data-testid=diff-summary][data-changes]' },
  { pane: 'Format', pastes: true, done: '[data-testid=format-output] .token-key' },
  { pane: 'Arguments', pastes: true, done: JSON_VERDICT },
  { pane: 'Result', pastes: true, done: JSON_VERDICT },
];

/** The longest block in each pane, from opening it until the session has been saved. */
export async function blocksByPane(page, log) {
  await page.evaluate((text) => void (globalThis.pasteLog = stopwatch.preparePaste(text)), log);
  await page.waitForTimeout(500);
  const work = ({ pane, pastes, done, savingMs }) =>
    stopwatch.time(async () => {
      [...document.querySelectorAll('nav [role=tab]')].find((tab) => tab.textContent === pane).click();
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (pastes) pasteLog();
      await stopwatch.shows(done);
      await new Promise((resolve) => setTimeout(resolve, savingMs));
    });
  const blocks = {};
  for (const step of PANE_STEPS) {
    const measureGap = async () => {
      blocks[`timer gap in ${step.pane}`] = (await page.evaluate(work, { ...step, savingMs: 1000 })).block;
    };
    blocks[`task in ${step.pane}`] = await longestTask(page, measureGap);
  }
  return blocks;
}

export async function longestBlock() {
  const log = SHAPES['An MCP log'].make(20e6);
  const [blocks] = await sideBySide(
    ROUNDS,
    fresh(PAGES.ours, (page) => blocksByPane(page, log)),
  );
  const longest = Object.entries(blocks).toSorted(([, a], [, b]) => b - a);
  for (const kind of ['task', 'timer gap']) {
    const [name, duration] = longest.find(([key]) => key.startsWith(kind));
    printAgainstMaximum(`With a 20 MB log, the longest ${name}`, duration, 50, ms);
  }
}
