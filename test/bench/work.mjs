// Each job as a user does it in Callbench, timed from the paste to the result on screen.

import { timeFile, timePastes } from './browser.mjs';

const paste = (page, text) => page.evaluate((pasted) => stopwatch.preparePaste(pasted)(), text);
const showPane = (page, name) => page.getByRole('tab', { name, exact: true }).click();

export async function checkInPage(page, text, calls) {
  await page.getByRole('button', { name: 'Add a run' }).click();
  return timePastes(page, [text], `body:has([data-testid=summary][data-calls="${calls}"]) .finding`);
}

export const openInPage = (page, path) =>
  timeFile(page, path, () => stopwatch.shows('[data-testid=summary][data-calls]'));

export async function formatInPage(page, text) {
  await showPane(page, 'Format');
  return timePastes(page, [text], '[data-testid=format-output][data-documents="1"] .token-key');
}

export async function validateInPage(page, value, schema, errors) {
  await showPane(page, 'Arguments');
  await paste(page, schema);
  return timePastes(page, [value], `[data-testid=arguments-summary][data-places="${errors}"]`);
}

/** Both pastes are inside the timing, so that reading the first text counts too. */
export async function diffInPage(page, texts) {
  await showPane(page, 'Diff');
  const summary = '[data-testid=diff-summary][data-changes]:not([data-changes="0"])';
  return timePastes(page, texts, `body:has(${summary}) [role=option]`);
}
