import { writeFileSync } from 'node:fs';
import { fresh, PAGES } from './browser.mjs';
import { median, ms, printHead, printRow, ratio, ROUNDS, sideBySide } from './figures.mjs';
import { chatRun, editedList, editedRun } from './inputs.mjs';
import { SCRATCH } from './node.mjs';
import { checkInPage, diffInPage } from './work.mjs';

const KEYSTROKES = 20;
const FRAMES = 600;
const FRAME_MS = 1000 / 60;

/** Typing a letter into an enum value makes the call invalid, and deleting it makes the call valid again. */
const typing = fresh(PAGES.ours, async (page) => {
  const text = JSON.stringify(chatRun(1, 5, 5), null, 2).replace(/(?<=\\"status\\":\\")\w+/, 'x$&');
  await checkInPage(page, text, 5);
  await page.getByRole('tablist', { name: 'View' }).getByRole('tab', { name: 'Source' }).click();
  await page.locator('.monaco-editor .revealed').waitFor();
  await page.locator('.monaco-editor').getByRole('textbox').focus();
  for (let step = 0; step < '\\"x'.length; step++) await page.keyboard.press('ArrowRight');
  const times = [];
  for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
    await page.evaluate((errors) => {
      const verdict = () => stopwatch.shows(`[data-testid=summary][data-errors="${errors}"]`);
      addEventListener('keydown', () => (globalThis.timing = stopwatch.time(verdict, { atOnce: true })), {
        once: true,
        capture: true,
      });
    }, stroke % 2);
    await page.keyboard.press(stroke % 2 === 0 ? 'Backspace' : 'x');
    times.push((await page.evaluate(() => timing)).ms);
  }
  printRow('A keystroke to its verdict, in a run of 5 calls', ms(median(times)));
});

/** A fast wheel for the first half, then a drag of the scrollbar from end to end. */
const scrolling = fresh(PAGES.ours, async (page) => {
  const path = `${SCRATCH}/calls.json`;
  writeFileSync(path, JSON.stringify(chatRun(1, 100_000)));
  await page.getByTestId('open-file').setInputFiles(path);
  await page.locator('[data-calls="100000"]').waitFor();
  await page.waitForTimeout(5000);
  const gaps = await page.getByRole('listbox', { name: 'Calls' }).evaluate(async (list, frames) => {
    const times = [];
    for (let frame = 0; frame <= frames; frame++) {
      times.push(await new Promise(requestAnimationFrame));
      list.scrollTop += frame < frames / 2 ? 100 : list.scrollHeight / (frames / 2);
    }
    return times.slice(1).map((time, index) => time - times[index]);
  }, FRAMES);
  const dropped = gaps.reduce((sum, gap) => sum + Math.max(Math.round(gap / FRAME_MS) - 1, 0), 0);
  printRow('Scrolling 100,000 calls', `${dropped} of ${FRAMES} frames dropped`);
});

async function diffGrowth(what, make, small) {
  const diffOf = (size) => fresh(PAGES.ours, (page, seed) => diffInPage(page, make(seed, size)));
  const [few, many] = await sideBySide(ROUNDS, diffOf(small), diffOf(10 * small));
  const [from, to] = [small, 10 * small].map((size) => size.toLocaleString('en-US'));
  printRow(`Diff, from ${from} to ${to} ${what}`, `${ms(few.ms)} to ${ms(many.ms)}: ${ratio(many.ms, few.ms, 12)}`);
}

export const heading = () => printHead('On its own', 'Work', 'Figure');
export const parts = {
  typing,
  scrolling,
  growth: async () => {
    await diffGrowth('array items', editedList, 10_000);
    await diffGrowth('calls a run', editedRun, 1000);
  },
};
