import { chat, object, paste } from '../unit/support';
import { editor, expect, expectSummary, open, pasteOnPage, test } from './fixtures';

const exchange = (schema, sent) =>
  paste(chat.request([chat.tool('tide', schema)]), chat.response(chat.assistant(chat.call('call_1', 'tide', sent))));
const FAILING = exchange(object({ days: { type: 'integer' } }), { days: 'two' });

test('long work shows its progress, and cancelling it keeps the text', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, exchange(object({ port: { pattern: '^(\\w+\\s?)*$' } }), { port: `${'a'.repeat(60)}!` }));
  await expect(page.getByRole('progressbar', { name: /Reading|Checking/ })).toHaveAttribute('value');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('alert')).toContainText('Cancelled');
  await expect(page.getByTestId('summary')).not.toHaveAttribute('data-calls');
  await expect(editor(page, 'Paste 1')).toContainText('tide');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expectSummary(page, 1, 0);
});

/** Makes the first `crashes` workers throw on their first request. */
async function killWorkers(page, crashes) {
  let started = 0;
  await page.route('**/assets/main-*.js', async (route) => {
    if (++started > crashes) return route.continue();
    const body = 'onmessage = ({ data }) => { if (!data.watchdogConfig) throw new Error("Crashed."); };';
    return route.fulfill({ contentType: 'text/javascript', body });
  });
  // The page deals with the error. This keeps the browser from reporting it as uncaught too.
  await page.addInitScript(() => {
    globalThis.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener('error', (event) => event.preventDefault());
      }
    };
  });
}

test('a worker that crashes is replaced, and the verdict still comes', async ({ page }) => {
  await killWorkers(page, 1);
  await open(page);
  await pasteOnPage(page, FAILING);
  await expectSummary(page, 1, 1);
});

test('a worker that crashes again is reported, with the text intact', async ({ page }) => {
  await killWorkers(page, 2);
  await open(page);
  await pasteOnPage(page, FAILING);
  await expect(page.getByRole('alert')).toContainText('stopped unexpectedly');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expectSummary(page, 1, 1);
});
