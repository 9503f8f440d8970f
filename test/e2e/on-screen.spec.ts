import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { KEYS } from '../unit/session/secrets';
import { chat, object, paste } from '../unit/support';
import {
  audit,
  clipboardText,
  dropFile,
  expect,
  expectSummary,
  loadSample,
  open,
  pasteOnPage,
  showPane,
  test,
} from './fixtures';

const KEY = Object.values(KEYS)[0];
const TRAFFIC = paste(
  chat.request([chat.tool('book', object({ seats: { type: 'integer' } }))], [chat.user(`My key is ${KEY}`)]),
  chat.response(chat.assistant(chat.call('c1', 'book', { seats: '2' }))),
);
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function share(page) {
  await page.getByTestId('share').click();
  return page.getByTestId('share-link').inputValue();
}

async function copyWith(page, name) {
  await button(page, name).click();
  await expect(page.getByRole('dialog')).toContainText('Copied');
  return clipboardText(page);
}

test('Replay copies a call as sent and fixed', async ({ page }) => {
  await open(page);
  await pasteOnPage(page, TRAFFIC);
  await button(page, 'Replay').click();
  expect(JSON.parse(await copyWith(page, 'Copy')).params).toEqual({ name: 'book', arguments: { seats: '2' } });
  await page.getByRole('tab', { name: 'Inspector' }).click();
  await page.getByRole('tab', { name: 'Fixed' }).click();
  await page.getByRole('textbox', { name: 'Server' }).fill('node server.js');
  await expect(page.getByRole('group', { name: 'Replay' })).toContainText('-- node server.js');
  expect(await copyWith(page, 'Copy')).toContain(`--tool-args-json '{"seats":2}'`);
  await audit(page, page.getByRole('dialog'));
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('recipes and rule entries open offline', async ({ page, context }) => {
    await open(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    const dialog = page.getByRole('dialog');
    await button(page, 'How do I get this?').click();
    await dialog.getByRole('article').getByRole('button', { name: 'Python' }).click();
    expect(await copyWith(page, 'Copy')).toMatch(/^import json/);
    await audit(page, dialog);
    await page.keyboard.press('Escape');

    await pasteOnPage(page, TRAFFIC);
    await button(page, 'arguments/stringified').click();
    await expect(dialog.getByRole('term')).toHaveText(['Severity', 'Meaning', 'Example']);
    await page.keyboard.press('Escape');

    await pasteOnPage(
      page,
      JSON.stringify(chat.request([], [chat.user('Other'), chat.assistant(chat.call('c2', 'x', '{"a": ...'))])),
    );
    await expect(page.getByRole('region', { name: 'Details' })).toContainText('id c2');
    await page.getByRole('definition').getByRole('button', { name: 'How do I get this?' }).first().click();
    await expect(dialog.getByRole('button', { pressed: true })).toHaveText('Complete values');
    await page.keyboard.press('Escape');
    expect(await share(page)).toContain('127.0.0.1');
  });
});

test('a link keeps the selection in Diff and Tools, also pasted wrapped in a message', async ({ page, context }) => {
  await open(page);
  await loadSample(page, 'prompt');
  const entries = (on) => on.getByRole('listbox', { name: 'Calls and setup' });
  const selected = (on) => entries(on).getByRole('option', { selected: true });
  await expect(selected(page)).not.toHaveText('…');
  await entries(page).getByRole('option', { selected: false }).nth(3).click();
  const entry = await selected(page).textContent();
  const name = await selected(page).locator('.row-name').textContent();
  const diffLink = await share(page);
  await expect(page.getByRole('dialog')).toContainText(`, at ${name}.`);
  expect(await copyWith(page, 'Copy bug report')).toMatch(/^### Diff of/);
  await page.keyboard.press('Escape');

  await showPane(page, 'Tools');
  await page.getByRole('region', { name: 'Catalog' }).locator('.row-name').nth(1).click();
  const tool = await page.locator('.tool-view h2').textContent();
  await share(page);
  await page.getByRole('radio', { name: 'This run only' }).check();
  await expect(page.getByRole('dialog')).toContainText(`the tool ${tool}.`);
  const toolsLink = await page.getByTestId('share-link').inputValue();
  await page.close();

  const other = await context.newPage();
  await open(other, toolsLink);
  await expect(other.locator('.tool-view h2')).toHaveText(tool);
  await pasteOnPage(other, `see this: ${diffLink.replace(/.{70}/g, '$&\n')} thanks`);
  await expect(selected(other)).toHaveText(entry);
  await pasteOnPage(other, toolsLink);
  await expect(other.locator('.tool-view h2')).toHaveText(tool);
});

test('the HTML file is masked, shows the run without Callbench, and reopens when dropped', async ({
  page,
  context,
}) => {
  await open(page);
  await pasteOnPage(page, TRAFFIC);
  await expectSummary(page, 1, 1);
  await share(page);
  await expect(page.getByRole('dialog')).toContainText('the call book (id c1)');
  const markdown = await copyWith(page, 'Copy run as Markdown');
  expect(markdown).toContain('## Callbench: 1 call');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as HTML').click()]);
  const html = readFileSync(await download.path(), 'utf8');
  expect(html + markdown).not.toContain(KEY);
  expect(html).not.toContain('<script');

  const viewer = await context.newPage();
  await viewer.setContent(html);
  await expect(viewer.getByRole('main')).toContainText('My key is MASKED_1');
  await viewer.close();

  await page.keyboard.press('Escape');
  await dropFile(page.getByRole('main'), download.suggestedFilename(), html);
  await expect(page.getByTestId('conversation')).toContainText('My key is MASKED_1');
  await expectSummary(page, 1, 1);
});

test('--public-url sets the address in links', async ({ page }) => {
  const address = 'https://callbench.example/tools/';
  const server = spawn(process.execPath, ['dist-cli/callbench.js', '--port', '0', '--public-url', address]);
  try {
    await open(page, /http:\S+/.exec(String((await once(server.stdout, 'data'))[0]))[0]);
    await pasteOnPage(page, TRAFFIC);
    expect((await share(page)).split('#')[0]).toBe(address);
    await expect(page.getByRole('dialog')).not.toContainText('on your computer');
  } finally {
    server.kill();
  }
});
