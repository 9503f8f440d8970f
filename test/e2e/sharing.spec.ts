import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import lz from 'lz-string';
import { KEYS, secret } from '../unit/session/secrets';
import { chat, object, paste, rpc } from '../unit/support';
import {
  blockDatabase,
  clipboardText,
  expect,
  expectSummary,
  loadSample,
  open,
  pasteOnPage,
  test,
  collectErrors,
} from './fixtures';

const fixture = (name) => readFileSync(`test/fixtures/${name}`, 'utf8').trim();
const hashOf = (session) => `#z=${deflateSync(JSON.stringify(session)).toString('base64url')}`;
const notices = (page) => page.getByRole('log', { name: 'Notices' });
const selectedCall = (page) => page.getByRole('option', { selected: true });

function decode(link) {
  const [, form, packed] = /#(l?z)=([^&]*)/.exec(link);
  return form === 'lz'
    ? lz.decompressFromEncodedURIComponent(packed)
    : inflateSync(Buffer.from(packed, 'base64url')).toString();
}

async function share(page) {
  await page.getByTestId('share').click();
  return page.getByTestId('share-link').inputValue();
}

async function savedFile(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save session file' }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

async function inFreshProfile(browser, link, check) {
  const context = await browser.newContext();
  const errors = [];
  collectErrors(context, errors);
  const page = await context.newPage();
  await open(page, link);
  await check(page);
  await context.close();
  expect(errors).toEqual([]);
}

test('a link shows the same runs, call and settings in a fresh profile, and is removed from the address bar', async ({
  page,
  browser,
  baseURL,
}) => {
  const diff = { runA: 1, runB: 0, ignored: ['/took'], view: 'text' };
  await open(page, `/${hashOf({ version: 1, runs: [], diff })}`);
  await expect(page).toHaveURL(baseURL);
  await loadSample(page, 'Clean run');
  await loadSample(page, 'Ticket lookup');
  await expect(selectedCall(page)).toContainText('find_tickets');
  await page.getByRole('option', { selected: false }).last().click();
  const [call, summary] = [await selectedCall(page).textContent(), await page.getByTestId('summary').textContent()];
  const link = await share(page);
  await page.getByRole('button', { name: 'Copy link' }).click();
  expect(await clipboardText(page)).toBe(link);
  expect(page.url()).toBe(baseURL);

  await inFreshProfile(browser, link, async (other) => {
    await expect(other.getByTestId('summary')).toHaveText(summary);
    await expect(selectedCall(other)).toHaveText(call);
    await expect(other.getByRole('tablist', { name: 'Runs' }).getByRole('tab')).toHaveText([
      'Clean run',
      'Ticket lookup',
    ]);
    expect(other.url()).toBe(baseURL);
    expect(JSON.parse(decode(await share(other))).diff).toEqual(diff);
  });
});

test('"This call only" fits a chat message and contains no other call', async ({ page, browser }) => {
  const tools = [chat.tool('lookup', object({ id: { type: 'integer' }, note: { type: 'string' } }))];
  const calls = Array.from({ length: 400 }, (_, id) =>
    chat.call(`call_${id}`, 'lookup', id === 250 ? { id: 'x' } : { id, note: `other ${Math.sin(id)}` }),
  );
  await open(page);
  await pasteOnPage(
    page,
    paste(...calls.flatMap((call) => [chat.request(tools), chat.response(chat.assistant(call))])),
  );
  await expectSummary(page, 400, 1);
  await share(page);
  await expect(page.getByRole('dialog')).toContainText('chat apps may cut it short');
  await page.getByRole('radio', { name: 'This call only' }).check();
  await expect(page.getByRole('dialog')).toContainText('fits a chat message');
  const link = await page.getByTestId('share-link').inputValue();
  expect(link.length).toBeLessThanOrEqual(2000);
  expect(decode(link)).not.toContain('other');
  await inFreshProfile(browser, link, (other) => expectSummary(other, 1, 1));
});

test('no planted secret is in the link, the file or the report, until its mask is removed', async ({ page }) => {
  const password = secret(1);
  const planted = [password, KEYS.openAi, KEYS.jwt, KEYS.github, 'Ann Lee'];
  const request = chat.request(
    [chat.tool('login', object({ password: { type: 'string', minLength: 12 }, port: { type: 'integer' } }))],
    [chat.user(`I am Ann Lee. Use ${password} or ${KEYS.jwt}.`)],
  );
  const text = paste(
    `curl https://example.com/v1 -H "Authorization: Bearer ${KEYS.openAi}" -d '${JSON.stringify(request)}'`,
    chat.response(chat.assistant(chat.call('call_1', 'login', { password, port: KEYS.jwt, by: 'Ann Lee' }))),
  );
  await open(page);
  const file = { name: `${KEYS.github}.txt`, mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.getByTestId('open-file').setInputFiles(file);
  await expectSummary(page, 1, 1);
  await share(page);
  await expect(page.getByRole('alert').filter({ hasText: 'Masking' })).toHaveCount(0);
  await page.getByRole('textbox', { name: 'More text to mask' }).fill('Ann Lee');
  await expect(page.getByRole('heading', { name: '5 secrets masked' })).toBeVisible();

  for (const scope of ['Whole session', 'This call only']) {
    await page.getByRole('radio', { name: scope }).check();
    const link = await page.getByTestId('share-link').inputValue();
    await page.getByRole('button', { name: 'Copy bug report' }).click();
    const report = await clipboardText(page);
    expect(report).toContain(link);
    for (const output of [decode(link), await savedFile(page), report]) {
      // `MASKED_n` is shorter than the schema allows, so this call gets stand-ins.
      expect(output).toMatch(/[xX0]{12}/);
      for (const one of planted) expect(output).not.toContain(one);
    }
  }
  await page.getByRole('checkbox', { name: 'password' }).uncheck();
  const unmasked = decode(await page.getByTestId('share-link').inputValue());
  expect(unmasked).toContain(password);
  expect(unmasked).not.toContain(KEYS.jwt);
});

test('an added mask is kept with the session, shows in the shared text, and can be removed', async ({ page }) => {
  await open(page);
  const text = paste(chat.request([chat.tool('login', object({}))], [chat.user('I am Ann Lee.')]));
  await page
    .getByTestId('open-file')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await share(page);
  await page.getByRole('textbox', { name: 'More text to mask' }).fill('Ann Lee');
  await page.keyboard.press('Escape');
  await share(page);
  await page.getByText('Show the text that will be shared').click();
  const sharedText = page.getByRole('textbox', { name: 'Shared text' });
  await expect(sharedText).toHaveValue(/I am MASKED_1\./);
  expect(await savedFile(page)).not.toContain('Ann');
  await page.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(sharedText).toHaveValue(/I am Ann Lee\./);
});

const sourcesOf = (link) => JSON.parse(decode(link)).runs.flatMap((run) => run.sources.map(({ text }) => text));
const linkedSources = async (page) => sourcesOf(await page.getByTestId('share-link').inputValue());
const portCall = (port) => paste(rpc.call(port, 'tide', { port }));

async function openWithSavedCall(page) {
  await open(page);
  await pasteOnPage(page, portCall('Calais'));
  await expectSummary(page, 1, 0);
  await page.getByRole('button', { name: 'Sessions' }).click();
  await expect(page.getByRole('list', { name: 'Saved sessions' }).getByRole('listitem')).toHaveCount(1);
  await page.keyboard.press('Escape');
}

/** Reloads a page that has a saved call. The session cannot open until the returned function is called. */
async function reloadWithBlockedDatabase(page, context) {
  await openWithSavedCall(page);
  const other = await context.newPage();
  await blockDatabase(other);
  await page.reload();
  await page.getByTestId('open-file').waitFor({ state: 'attached' });
  return () => other.close();
}

test('Share offers no link until the saved session is open', async ({ page, context }) => {
  const unblock = await reloadWithBlockedDatabase(page, context);
  await page.getByTestId('share').click();
  await expect(page.getByRole('dialog')).toContainText('Opening the session…');
  await unblock();
  expect(await linkedSources(page)).toEqual([portCall('Calais')]);
  await expect(page.getByRole('dialog')).toContainText('The link opens at the call tide (id Calais).');
});

test('a paste can be shared while the saved session does not open', async ({ page, context }) => {
  await reloadWithBlockedDatabase(page, context);
  await pasteOnPage(page, portCall('Dover'));
  await expectSummary(page, 1, 0);
  expect(sourcesOf(await share(page))).toEqual([portCall('Dover')]);
});

test('an open Share dialog includes a file that is read later, and changes with the session', async ({ page }) => {
  await open(page);
  expect(sourcesOf(await share(page))).toEqual([]);
  const file = { name: 'a.log', mimeType: 'text/plain', buffer: Buffer.from(portCall('Calais')) };
  await page.getByTestId('open-file').setInputFiles(file);
  await expect.poll(() => linkedSources(page)).toEqual([portCall('Calais')]);
  const other = hashOf({ version: 1, runs: [{ sources: [{ name: 'b.log', text: portCall('Dover') }] }] });
  await page.evaluate((hash) => (location.hash = hash), other);
  await expect.poll(() => linkedSources(page)).toEqual([portCall('Dover')]);
});

test('an edit in another tab does not reset the choices in Share', async ({ page, context }) => {
  await openWithSavedCall(page);
  await share(page);
  const onlyCall = page.getByRole('radio', { name: 'This call only' });
  await onlyCall.check();
  const other = await context.newPage();
  await open(other);
  await expectSummary(other, 1, 0);
  await pasteOnPage(other, portCall('Dover'));
  await expectSummary(page, 2, 0);
  await expect(onlyCall).toBeChecked();
  expect(await linkedSources(page)).toHaveLength(1);
});

test('an open Share dialog uses a mask that is added in another tab', async ({ page, context }) => {
  await openWithSavedCall(page);
  await share(page);
  const other = await context.newPage();
  await open(other);
  await expectSummary(other, 1, 0);
  await pasteOnPage(other, portCall('Dover'));
  await share(other);
  await other.getByRole('textbox', { name: 'More text to mask' }).fill('Dover');
  await other.getByRole('button', { name: 'Add mask' }).click();
  await expect.poll(() => linkedSources(page)).toEqual([portCall('Calais'), portCall('MASKED_1')]);
});

test('the links and the session file of the first release still open, each as a new session', async ({ page }) => {
  await open(page, `/${fixture('link-lz.txt')}`);
  await expectSummary(page, 1, 1);
  await page.evaluate((hash) => (location.hash = hash), fixture('link-z.txt'));
  await expect(page.getByRole('tab', { name: 'Ticket lookup' })).toBeVisible();
  await expect(selectedCall(page)).toContainText('find_tickets');
  await page.getByTestId('open-file').setInputFiles('test/fixtures/session.json');
  await expect(page.getByRole('tab', { name: 'Knowledge search' })).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Ticket lookup' })).toBeHidden();
  await page.getByRole('button', { name: 'Sessions' }).click();
  await expect(page.getByRole('list', { name: 'Saved sessions' }).getByRole('listitem')).toHaveCount(3);
});

test('a dropped session file opens', async ({ page }) => {
  await open(page);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'any name.json'));
    document.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  }, fixture('session.json'));
  await expect(page.getByRole('tab', { name: 'Knowledge search' })).toBeVisible();
});

test('a bad link says what is wrong with it, and the work stays', async ({ page }) => {
  await open(page);
  await loadSample(page, 'Clean run');
  const changed = (link) => `${link.slice(0, 200)}${link[200] === 'A' ? 'B' : 'A'}${link.slice(201)}`;
  for (const { hash, message } of [
    { hash: fixture('link-z.txt').slice(0, -30), message: 'cut short' },
    { hash: changed(fixture('link-z.txt')), message: 'damaged' },
    { hash: fixture('link-lz.txt').slice(0, -30), message: 'cut short' },
    { hash: changed(fixture('link-lz.txt')), message: 'damaged' },
    { hash: hashOf({ version: 2 }), message: 'newer version' },
    { hash: hashOf({ version: 1, runs: [{ sources: [{ text: 5 }] }] }), message: 'runs.0.sources.0.text' },
    { hash: `#z=${deflateSync(Buffer.alloc(200 * 2 ** 20)).toString('base64url')}`, message: 'over the limit' },
  ]) {
    await page.evaluate((next) => (location.hash = next), hash);
    await expect(notices(page)).toContainText(message);
    await notices(page).getByRole('button', { name: 'Dismiss' }).click();
  }
  await expect(page.getByRole('tab', { name: 'Clean run' })).toBeVisible();
});

test('markup from a link is only ever text, in every pane and dialog', async ({ page }) => {
  const markup = '<img src=x id=planted><b id=planted>bold</b>';
  const value = JSON.stringify({ [markup]: markup, password: markup });
  const schema = object({ [markup]: { enum: [`${markup}!`], description: markup } });
  const text = paste(
    chat.request([chat.tool(markup, schema)]),
    chat.response(chat.assistant(chat.call(markup, markup, value))),
  );
  const runs = [text, text.replaceAll('bold', 'brave')].map((one) => ({
    name: markup,
    sources: [{ name: markup, text: one }],
  }));
  const panes = {
    format: { text: value },
    arguments: { value, parameters: JSON.stringify(schema) },
    result: { value, schema: JSON.stringify(schema) },
  };
  await open(page, `/${hashOf({ version: 1, runs, ...panes })}`);
  await expect(selectedCall(page)).toContainText(markup);
  for (const tab of await page.getByRole('tablist', { name: 'Panes' }).getByRole('tab').all()) {
    await tab.click();
    await expect(page.getByRole('main').getByText('id=planted').filter({ visible: true }).last()).toBeVisible();
    await expect(page.locator('#planted')).toHaveCount(0);
  }
  await share(page);
  await expect(page.locator('#planted')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Sessions' }).click();
  await expect(page.getByRole('list', { name: 'Saved sessions' })).toContainText(markup);
  await expect(page.locator('#planted')).toHaveCount(0);
});
