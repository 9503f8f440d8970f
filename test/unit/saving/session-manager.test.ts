import { keys, set, setMany } from 'idb-keyval';
import { describe, expect, test, vi } from 'vitest';
import { readSessionFile } from '../../../src/core/session/file';
import { readLink } from '../../../src/core/session/link';
import { emptySession, isBlank } from '../../../src/core/session/session';
import { RELEASED_SESSION, releasedFile, releasedLinkHash, releasedStorage } from './released';
import { Browser } from './tabs';

const LONG = 'long'.padEnd(60_000, '.');
const write = (tab, text) => tab.edit(({ format }) => (format.text = text));
const textOf = (tab) => tab.session.format.text;

async function twoTabs(text, browser = new Browser()) {
  const first = await browser.openTab();
  write(first, text);
  await browser.settle();
  return { browser, first, second: await browser.openTab() };
}

test('two tabs that edit in turn share one session, and each keeps its view', async () => {
  const { browser, first, second } = await twoTabs('one');
  second.edit(({ view }) => (view.pane = 'diff'));
  write(first, 'two');
  await browser.settle();
  expect([textOf(second), second.session.view.pane]).toEqual(['two', 'diff']);
  write(second, 'three');
  await browser.settle();
  expect([textOf(first), first.session.view.pane]).toEqual(['three', 'calls']);
  expect(await first.manager.list()).toHaveLength(1);
});

describe('a write that is unfinished when the page closes', () => {
  test.each([true, false])('opens in a new tab as one session (aborted: %s)', async (abortsWrites) => {
    const { browser, first } = await twoTabs('one');
    write(first, LONG);
    expect(first.close({ abortsWrites })).toBe(true);
    const next = await browser.openTab();
    expect(textOf(next)).toBe(LONG);
    expect(await next.manager.list()).toHaveLength(1);
    expect(Object.keys(browser.localStorage)).toEqual([]);
  });

  test('does not bring back a session that is deleted later', async () => {
    const { browser, first, second } = await twoTabs('one');
    write(first, 'two');
    first.close();
    await second.manager.delete(await second.manager.list());
    expect(Object.keys(browser.localStorage)).toEqual([]);
    expect(await (await browser.openTab()).manager.list()).toEqual([]);
  });

  test.each([
    { isDeleted: true, text: '' },
    { isDeleted: false, text: 'two' },
  ])('waits while storage is full, unless its session is deleted ($isDeleted)', async ({ isDeleted, text }) => {
    const { browser, first, second } = await twoTabs('one');
    write(first, 'two');
    first.close({ abortsWrites: true });
    const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('Full', 'QuotaExceededError');
    });
    const rows = await second.manager.list();
    if (isDeleted) await second.manager.delete(rows);
    put.mockRestore();
    expect(textOf(await browser.openTab())).toBe(text);
    expect(Object.keys(browser.localStorage)).toEqual([]);
  });

  test('leaves no backup if the page stays open', async () => {
    const { browser, first } = await twoTabs('one');
    write(first, 'two');
    first.manager.saveBeforeClosing();
    expect(Object.keys(browser.localStorage)).toHaveLength(1);
    await first.manager.save();
    expect(Object.keys(browser.localStorage)).toEqual([]);
  });

  test('keeps a small edit to a session that is too large for a backup', async () => {
    const { first } = await twoTabs(LONG, new Browser(10_000));
    first.edit(({ runs }) => runs[0].sources.push({ name: 'log', text: 'small' }));
    await first.reload({ abortsWrites: true });
    expect([textOf(first), first.session.runs[0].sources[0].text]).toEqual([LONG, 'small']);
  });

  test('is reported as not safe if its new text is too large for a backup', async () => {
    const { first } = await twoTabs('one', new Browser(10_000));
    write(first, LONG);
    expect(first.close({ abortsWrites: true })).toBe(false);
  });
});

test('edits made at once are both kept and marked, and deleting one leaves the other', async () => {
  const { browser, first, second } = await twoTabs(LONG);
  write(first, `${LONG} first`);
  write(second, `${LONG} second`);
  await browser.settle();
  const rows = await first.manager.list();
  expect(rows.map(({ hasConflict }) => hasConflict)).toEqual([true, true]);
  await first.manager.delete(rows.filter(({ isOpen }) => isOpen));
  await second.reload();
  expect(textOf(second)).toBe(`${LONG} second`);
});

test('a row that another tab has changed since it was listed is not deleted', async () => {
  const { first, second } = await twoTabs('one');
  const rows = await first.manager.list();
  write(second, 'newer');
  await second.manager.save();
  await first.manager.delete(rows);
  await second.reload();
  expect(textOf(second)).toBe('newer');
});

test('Clear all erases every record, the other tab does not write it back, and either can undo', async () => {
  const { browser, first, second } = await twoTabs(LONG);
  await first.manager.delete(await first.manager.list());
  second.edit(({ view }) => (view.pane = 'diff'));
  await browser.settle();
  await browser.settle();
  expect(await keys(browser.useStore)).toEqual([]);
  expect([first.move('undo'), isBlank(second.session)]).toEqual([undefined, true]);

  await second.manager.undoDeletion(second.deletedElsewhere);
  await first.manager.undoDeletion(first.manager.deletions[0]);
  expect([textOf(first), textOf(second)]).toEqual([LONG, LONG]);
  expect(await first.manager.list()).toHaveLength(1);
});

test.each(['save', 'reload'])('a long text that another tab has just deleted is written again by a %s', async (how) => {
  const { first, second } = await twoTabs(LONG);
  await first.manager.delete(await first.manager.list());
  second.edit(({ result }) => (result.value = 'typed'));
  if (how === 'save') await second.manager.save();
  await second.reload();
  expect([textOf(second), second.session.result.value]).toEqual([LONG, 'typed']);
});

test('a name survives an edit in the other tab', async () => {
  const { browser, first, second } = await twoTabs('one');
  await first.manager.rename((await first.manager.list())[0].key, 'Tuesday');
  await browser.settle();
  write(second, 'two');
  expect(await second.manager.list()).toMatchObject([{ title: 'Tuesday' }]);
});

test('sessions that cannot be saved stay in the list, and are saved when storage works again', async () => {
  const tab = await new Browser().openTab();
  tab.failure = new DOMException('Denied', 'SecurityError');
  write(tab, 'first');
  const key = await tab.manager.openNew(emptySession());
  write(tab, 'second');
  expect((await tab.manager.list()).map(({ savedAt }) => savedAt)).toEqual([undefined, undefined]);
  expect(tab.error).toBe(tab.failure);
  await tab.manager.open(key);
  expect(textOf(tab)).toBe('first');

  tab.failure = undefined;
  await tab.manager.saveGradually();
  expect(tab.error).toBeUndefined();
  await tab.reload();
  expect([textOf(tab), (await tab.manager.list()).length]).toEqual(['first', 2]);
});

describe('what the released build wrote opens whole', () => {
  test('a link', async () => expect(await readLink(releasedLinkHash())).toMatchObject(RELEASED_SESSION));
  test('a file', () => expect(readSessionFile(releasedFile())).toMatchObject(RELEASED_SESSION));

  test('browser storage, which an edit then replaces', async () => {
    const browser = new Browser();
    await setMany(releasedStorage().records, browser.useStore);
    // That build left such a row when an outdated session was renamed.
    await set(['about', '1-2'], { key: '1-2', title: 'Gone', savedAt: Infinity, pieces: [] }, browser.useStore);
    const tab = await browser.openTab();
    expect(tab.session).toMatchObject(RELEASED_SESSION);
    write(tab, 'edited');
    await tab.reload();
    expect(tab.session).toMatchObject({ ...RELEASED_SESSION, format: { text: 'edited' } });
    const rows = await tab.manager.list();
    expect(rows.map(({ title }) => title)).toEqual(['Session', 'Older']);
    await tab.manager.open(rows[1].key);
    expect(tab.session.runs[0].sources).toEqual([{ name: 'older.log', text: 'an older text' }]);
  });
});
