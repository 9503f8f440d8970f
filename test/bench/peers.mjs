import { readFileSync } from 'node:fs';
import { fresh, PAGES, timeInPage, withPage } from './browser.mjs';
import { ms, printHead, printRow, ratio, sideBySide } from './figures.mjs';
import { chatRun, editedList, table } from './inputs.mjs';
import { checkInPage, diffInPage, formatInPage, validateInPage } from './work.mjs';

const ROUNDS = 5;
const CALLS = 10_000;

const runText = (seed) => JSON.stringify(chatRun(seed, CALLS));

function compare(work, baseline, ours, theirs, target) {
  printRow(work, baseline, ms(theirs), ms(ours), ratio(ours, theirs, target), target ? `≤ ${target}×` : '');
}

async function coldStart() {
  const script = ({ ready, text }) => {
    const since = (selector) =>
      stopwatch
        .shows(selector)
        .then(stopwatch.painted)
        .then(() => performance.now());
    globalThis.times = Promise.all([since(ready), text && since('[data-testid=summary][data-errors]')]);
    if (text) void stopwatch.shows(ready).then(() => stopwatch.preparePaste(text)());
  };
  const start = (target, text) => () =>
    withPage(target, (page) => page.evaluate(() => times.then(([ready, verdict]) => ({ ready, verdict }))), {
      script,
      argument: { ready: target.ready, text },
    });
  const sample = ['chat.json', 'mcp.log'].map((name) => readFileSync(`samples/ticket-lookup/${name}`)).join('\n');
  const [ours, peer] = await sideBySide(ROUNDS, start(PAGES.ours, sample), start(PAGES.editor));
  compare('Cold start until a paste is accepted', 'the editor, empty', ours.ready, peer.ready, 0.5);
  compare('Cold start until the first verdict', 'the editor, empty', ours.verdict, peer.ready, 1);
}

async function check() {
  const bare = (page, seed) => timeInPage(page, (text) => stopwatch.time(() => bareCheck(text)), runText(seed));
  const ours = (page, seed) => checkInPage(page, runText(seed), CALLS);
  const warm = (work) => async (page, round) => {
    const first = await work(page, 10 * round);
    await work(page, 10 * round + 1);
    return { first: first.ms, warm: (await work(page, 10 * round + 2)).ms };
  };
  const [own, script] = await sideBySide(ROUNDS, fresh(PAGES.ours, warm(ours)), fresh(PAGES.scripts, warm(bare)));
  compare('Check 10,000 calls on 100 tools, warm', 'the bare script', own.warm, script.warm, 2);
  compare('The same as the first paste of a visit', 'the bare script', own.first, script.first, 2);
}

async function format() {
  const inEditor = (text) =>
    stopwatch.time(async () => {
      await editor.set({ text });
      await stopwatch.shows('.jse-format:enabled');
      document.querySelector('.jse-format').click();
      await stopwatch.shows('.cm-line + .cm-line');
    });
  const [ours, peer] = await sideBySide(
    ROUNDS,
    fresh(PAGES.ours, (page, seed) => formatInPage(page, runText(seed))),
    fresh(PAGES.editor, (page, seed) => timeInPage(page, inEditor, runText(seed))),
  );
  compare('Format that text', 'the editor, text mode', ours.ms, peer.ms, 0.33);
  compare('… longest main-thread block', '', ours.block, peer.block, 0.25);
}

async function validate() {
  const textsFor = (seed) => Object.values(table(seed, 52_500, 200)).map((part) => JSON.stringify(part));
  const inEditor = async (page, text, schema) => {
    await page.evaluate(
      (parsed) => editor.updateProps({ mode: 'tree', validator: createAjvValidator({ schema: parsed }) }),
      JSON.parse(schema),
    );
    const work = (value) =>
      stopwatch.time(async () => {
        await editor.set({ text: value });
        await stopwatch.shows('.jse-validation-errors-overview tr + tr');
      });
    return timeInPage(page, work, text);
  };
  const [ours, peer] = await sideBySide(
    ROUNDS,
    fresh(PAGES.ours, (page, seed) => validateInPage(page, ...textsFor(seed), 200)),
    fresh(PAGES.editor, (page, seed) => inEditor(page, ...textsFor(seed))),
  );
  compare('Validate 10 MB with 200 errors', 'the editor, tree mode', ours.ms, peer.ms, 0.5);
  compare('… longest main-thread block', '', ours.block, peer.block, 0.25);
}

async function diff() {
  const inScript = (work) => fresh(PAGES.scripts, (page, seed) => timeInPage(page, work, editedList(seed, 10_000)));
  const [pane, core, peer] = await sideBySide(
    ROUNDS,
    fresh(PAGES.ours, (page, seed) => diffInPage(page, editedList(seed, 10_000))),
    inScript((texts) => stopwatch.time(() => ownDiff(texts))),
    inScript((texts) => stopwatch.time(() => stockDiff(texts))),
  );
  compare('Diff 10,000 array items, from texts to a delta', 'stock jsondiffpatch', core.ms, peer.ms, 0.05);
  compare('… from two pastes to the screen', 'the same, which shows nothing', pane.ms, peer.ms, 0.05);
}

export const heading = () =>
  printHead('Compared with other tools', 'Work', 'Baseline', 'Theirs', 'Ours', 'Ratio', 'Target');
export const parts = { start: coldStart, check, format, validate, diff };
