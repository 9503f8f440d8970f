import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyOf } from '../../../src/core/map-strings';
import { emptySession, TEXT_FIELDS } from '../../../src/core/session/session';
import { LoadedSession } from '../../../src/ui/saving/loaded-session';
import { SessionStore } from '../../../src/ui/saving/session-store';
import { History } from '../../../src/ui/state/history/history';
import { Browser } from './tabs';

const textsOf = (session) => ({
  runs: session.runs,
  texts: TEXT_FIELDS.map(([group, field]) => session[group][field]),
});
/** Every edit writes a new mark, such as `<7>`. */
const marksOf = (session) => JSON.stringify(textsOf(session)).match(/<\d+>/g) ?? [];
const pick = (items, n) => items[n % items.length];

const EDITS = {
  type: (session, mark, n) => {
    const [group, field] = pick(TEXT_FIELDS, n);
    session[group][field] += mark;
  },
  replace: (session, mark, n) => {
    const [group, field] = pick(TEXT_FIELDS, n);
    session[group][field] = mark;
  },
  paste: (session, mark, n) => pick(session.runs, n).sources.push({ name: 'log', text: mark }),
  pasteLong: (session, mark, n) => pick(session.runs, n).sources.push({ name: 'log', text: mark.padEnd(50_000) }),
  editSource: (session, mark, n) => {
    const source = pick(pick(session.runs, n).sources, n);
    if (source) Object.assign(source, { original: source.original ?? source.text, text: mark + source.text });
  },
  removeSource: (session, _, n) => pick(session.runs, n).sources.shift(),
  addRun: (session, mark) => session.runs.push({ name: 'Run', sources: [{ name: 'log', text: mark }] }),
  removeRun: (session, _, n) => session.runs.length > 1 && session.runs.splice(n % session.runs.length, 1),
};
const OTHERS = [
  'undo',
  'undo',
  'redo',
  'click',
  'save',
  'save',
  'read',
  'reload',
  'reload',
  'new',
  'open',
  'open',
  'delete',
];

const actions = (tabCount) =>
  fc.array(
    fc.record({
      kind: fc.constantFrom(...Object.keys(EDITS), ...OTHERS),
      tab: fc.nat(tabCount - 1),
      n: fc.nat(100),
    }),
    { minLength: 10, maxLength: 50, size: 'max' },
  );

/** The states that Redo and Undo reach, the latest first. */
function statesOf(history) {
  const session = copyOf(history.session);
  while (history.move('redo', session));
  const states = [copyOf(session)];
  while (history.move('undo', session)) states.push(copyOf(session));
  return states;
}

/** The marks that only Redo can bring back. */
function undoneMarks({ session, steps }) {
  if (steps.redo.length === 0) return [];
  const states = statesOf(new History(session, structuredClone(steps)));
  const kept = states.slice(steps.redo.length).flatMap(marksOf);
  return states.flatMap(marksOf).filter((mark) => !kept.includes(mark));
}

async function play(list, tabCount) {
  const browser = new Browser();
  while (browser.tabs.length < tabCount) await browser.openTab();
  const expected = new Set();
  const origins = new Set();

  for (const [index, { kind, tab: tabIndex, n }] of list.entries()) {
    const tab = browser.tabs[tabIndex];
    const before = textsOf(tab.session);
    if (kind in EDITS) {
      // As in any editor, a new edit discards what was undone.
      const redoMarks = undoneMarks(tab.history);
      const wasEmpty = tab.history.steps.undo.length + tab.history.steps.redo.length === 0;
      if (!tab.edit((session) => EDITS[kind](session, `<${index}>`, n))) continue;
      if (wasEmpty) origins.add(index);
      for (const mark of redoMarks) expected.delete(mark);
      for (const mark of marksOf(tab.session)) expected.add(mark);
      const after = textsOf(tab.session);
      if (n % 4 !== 0) continue;
      tab.move('undo');
      expect(textsOf(tab.session)).toEqual(before);
      tab.move('redo');
      expect(textsOf(tab.session)).toEqual(after);
    } else if (kind === 'undo' || kind === 'redo') tab.move(kind);
    else if (kind === 'click') tab.edit(({ view }) => (view.call = n));
    else if (kind === 'save') await tab.manager.saveGradually();
    else if (kind === 'read') await tab.readMessages();
    else if (kind === 'new') await tab.manager.openNew(emptySession());
    else if (kind === 'reload') {
      const isExact = tabCount === 1 || tab.manager.hasUnsavedChanges;
      await tab.reload({ abortsWrites: n % 2 === 0 });
      if (isExact) expect(textsOf(tab.session)).toEqual(before);
    } else {
      const rows = await tab.manager.list();
      if (rows.length === 0) continue;
      if (kind === 'open') await tab.manager.open(pick(rows, n).key);
      else {
        await tab.manager.delete(n % 2 ? rows : [pick(rows, n)]);
        await tab.manager.undoDeletion(tab.manager.deletions.at(-1));
      }
    }
  }

  await browser.settle();
  expect(browser.tabs.map(({ error }) => error)).toEqual(Array(tabCount).fill(undefined));
  const store = new SessionStore(browser.useStore, browser.backups);
  const rows = await store.list();
  const found = new Set();
  for (const { key } of rows) {
    const states = statesOf((await LoadedSession.from(await store.read([key]))).history);
    // Undo ends where the session began, so it has no step of another session.
    expect(textsOf(states.at(-1))).toEqual(textsOf(emptySession()));
    for (const mark of states.flatMap(marksOf)) found.add(mark);
  }
  expect([...expected].filter((mark) => !found.has(mark))).toEqual([]);
  if (tabCount === 1) expect(rows).toHaveLength(origins.size);
}

test.each([1, 2])('random edits, undos, reloads and session switches in %i tabs lose no text', async (tabCount) => {
  await fc.assert(
    fc.asyncProperty(actions(tabCount), (list) => play(list, tabCount)),
    { seed: 17, numRuns: 60, endOnFailure: true },
  );
});
