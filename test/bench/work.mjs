// Each job as a user does it in Callbench, timed from the paste to the result on screen.

/** Time for what the step before set going, such as the editor's start, to end. */
const PAUSE_MS = 1500;

async function timePaste(page, text, done) {
  await page.waitForTimeout(PAUSE_MS);
  return page.evaluate(
    ([pasted, selector]) => {
      const paste = stopwatch.preparePaste(pasted);
      return stopwatch.time(() => (paste(), stopwatch.shows(selector)));
    },
    [text, done],
  );
}

const paste = (page, text) => page.evaluate((pasted) => stopwatch.preparePaste(pasted)(), text);
const showPane = (page, name) => page.getByRole('tab', { name, exact: true }).click();

export async function checkInPage(page, text, calls) {
  await page.getByRole('button', { name: 'Add a run' }).click();
  return timePaste(page, text, `body:has([data-testid=summary][data-calls="${calls}"]) .finding`);
}

export async function formatInPage(page, text) {
  await showPane(page, 'Format');
  return timePaste(page, text, '[data-testid=format-output][data-documents="1"] .token-key');
}

export async function validateInPage(page, value, schema, errors) {
  await showPane(page, 'Arguments');
  await paste(page, schema);
  return timePaste(page, value, `[data-testid=arguments-summary][data-places="${errors}"]`);
}

/** Both pastes are inside the timing, so that reading the first text counts too. */
export async function diffInPage(page, texts) {
  await showPane(page, 'Diff');
  await page.waitForTimeout(PAUSE_MS);
  return page.evaluate((pasted) => {
    const pastes = pasted.map(stopwatch.preparePaste);
    return stopwatch.time(async () => {
      for (const make of pastes) make();
      await stopwatch.shows('body:has([data-testid=diff-summary][data-changes]:not([data-changes="0"])) [role=option]');
    });
  }, texts);
}
