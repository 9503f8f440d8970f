// The page beside other tools that do the same work.
import { readFileSync } from 'node:fs';
import { fresh, overSlowLink, PAGES, timeInPage, withPage } from './browser.mjs';
import { compare, ROUNDS, sideBySide } from './figures.mjs';
import { chatRun, editedList, table } from './inputs.mjs';
import { checkInPage, diffInPage, formatInPage, validateInPage } from './work.mjs';

const CALLS = 10_000;

const runText = (seed) => JSON.stringify(chatRun(seed, CALLS));

export async function coldStart() {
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
    withPage(
      overSlowLink(target),
      (page) => page.evaluate(() => times.then(([ready, verdict]) => ({ ready, verdict }))),
      {
        script,
        argument: { ready: target.ready, text },
      },
    );
  const sample = ['chat.json', 'mcp.log'].map((name) => readFileSync(`samples/ticket-lookup/${name}`)).join('\n');
  const [ours, peer] = await sideBySide(ROUNDS, start(PAGES.ours, sample), start(PAGES.editor));
  compare('Cold start until a paste is accepted', 'the editor, empty', ours.ready, peer.ready, 0.33);
  compare('Cold start until the first verdict', 'the editor, empty', ours.verdict, peer.ready, 0.67);
}

/** Times the last of `pastes` pastes into one page. */
async function check(work, pastes) {
  const last = (run) => async (page, round) => {
    for (let earlier = 1; earlier < pastes; earlier++) await run(page, runText(10 * round + earlier));
    return run(page, runText(10 * round));
  };
  const [ours, script] = await sideBySide(
    ROUNDS,
    fresh(
      PAGES.ours,
      last((page, text) => checkInPage(page, text, CALLS)),
    ),
    fresh(
      PAGES.scripts,
      last((page, text) => timeInPage(page, (sent) => stopwatch.time(() => bareCheck(sent)), text)),
    ),
  );
  compare(work, 'the bare script', ours.ms, script.ms, 2);
}

export const firstPaste = () => check('First paste of a visit, 10,000 calls on 100 tools', 1);
export const warmCheck = () => check('Check 10,000 calls on 100 tools, warm', 3);

export async function format() {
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
  compare('Format 10,000 calls', 'the editor, text mode', ours.ms, peer.ms, 0.125);
}

export async function validate() {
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
}

const inScript = (work) => fresh(PAGES.scripts, (page, seed) => timeInPage(page, work, editedList(seed, 10_000)));

async function compareDiff(work, side) {
  const [ours, peer] = await sideBySide(
    ROUNDS,
    side,
    inScript((texts) => stopwatch.time(() => stockDiff(texts))),
  );
  compare(work, 'stock jsondiffpatch', ours.ms, peer.ms, 0.05);
}

export const diffToScreen = () =>
  compareDiff(
    'Diff 10,000 items, from two pastes to the screen',
    fresh(PAGES.ours, (page, seed) => diffInPage(page, editedList(seed, 10_000))),
  );
export const diffToDelta = () =>
  compareDiff(
    'Diff 10,000 items, from texts to a delta',
    inScript((texts) => stopwatch.time(() => ownDiff(texts))),
  );
