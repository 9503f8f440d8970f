import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test as base, expect } from '@playwright/test';
import axe from 'axe-core';

export { expect };

/** Every test runs on the production build, and fails on an uncaught error or a request to another origin. */
export const test = base.extend({
  address: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = spawn(process.execPath, ['dist-cli/callbench.js', '--port', '0']);
      const [line] = await once(server.stdout, 'data');
      await use(/http:\S+/.exec(String(line))[0]);
      server.kill();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ address }, use) => use(address),
  context: async ({ context }, use) => {
    const errors = [];
    collectErrors(context, errors);
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Collects uncaught errors, Content Security Policy violations, and requests to another origin. */
export function collectErrors(context, errors) {
  const origins = new Set();
  context.on('weberror', (error) => errors.push(error.error().message));
  context.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  context.on('request', (request) => {
    const { origin, protocol } = new URL(request.url());
    if (request.isNavigationRequest()) origins.add(origin);
    if (protocol !== 'data:' && !origins.has(origin)) errors.push(`request to ${request.url()}`);
  });
}

export async function open(page, url = '/') {
  await page.goto(url);
  await page.getByTestId('open-file').waitFor({ state: 'attached' });
}

/** Pastes on the page itself, outside any field. */
export function pasteOnPage(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function loadSample(page, title) {
  await page.getByRole('button', { name: 'Samples' }).click();
  await page.getByRole('menuitem', { name: title }).click();
}

export const showPane = (page, name) => page.getByRole('tablist', { name: 'Panes' }).getByRole('tab', { name }).click();

/** Switches the left column of Calls from the conversation to the source. */
export const showSource = (page) =>
  page.getByRole('tablist', { name: 'View' }).getByRole('tab', { name: 'Source' }).click();

/** Runs all axe rules on the page, after all the `expected` elements are visible. */
export async function audit(page, ...expected) {
  for (const element of expected) await expect(element.first()).toBeVisible();
  const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export async function expectSummary(page, calls, errors) {
  await expect(page.getByTestId('summary')).toHaveAttribute('data-calls', String(calls));
  await expect(page.getByTestId('summary')).toHaveAttribute('data-errors', String(errors));
}

/** The Monaco editor with this label. */
export const editor = (page, label) =>
  page.locator('.monaco-editor', { has: page.getByRole('textbox', { name: label, exact: true }) });

/** Replaces an editor's text as a user would, through the clipboard. */
export async function fillEditor(page, label, text) {
  // An empty editor is a plain field until it has the focus.
  await page.getByRole('textbox', { name: label, exact: true }).focus();
  await editor(page, label).click();
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press(text === '' ? 'Delete' : 'ControlOrMeta+V');
}

export const clipboardText = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function dropFile(target, name, text) {
  const dataTransfer = await target.evaluateHandle(
    (_, file) => {
      const data = new DataTransfer();
      data.items.add(new File([file.text], file.name));
      return data;
    },
    { name, text },
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** Runs the first command of the palette that matches these words. */
export async function runCommand(page, words) {
  await page.keyboard.press('ControlOrMeta+K');
  await page.getByRole('combobox', { name: 'Find a command' }).fill(words);
  await expect(page.getByRole('dialog').getByRole('option').first()).toBeVisible();
  await page.keyboard.press('Enter');
}

/** Starts a transaction that lasts until the page is closed, so that all other transactions wait. */
export async function blockDatabase(page) {
  await page.goto('/icon.svg');
  await page.evaluate(async () => {
    const request = indexedDB.open('callbench');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const store = request.result.transaction('sessions', 'readwrite').objectStore('sessions');
    const repeat = () => (store.count().onsuccess = repeat);
    repeat();
    await new Promise((resolve) => (store.count().onsuccess = resolve));
  });
}
