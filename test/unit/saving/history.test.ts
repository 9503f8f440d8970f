import { expect, test } from 'vitest';
import { copyOf } from '../../../src/core/map-strings';
import { emptySession, serializeSession, shareableCopy } from '../../../src/core/session/session';
import { History } from '../../../src/ui/state/history/history';

function start() {
  const session = emptySession();
  const sources = (run) => ['a', 'b'].map((name) => ({ name: `${run}${name}.log`, text: 'text' }));
  session.runs = [0, 1].map((run) => ({ name: `Run ${run}`, sources: sources(run) }));
  return { session, history: new History(copyOf(session)) };
}

test.each([
  {
    label: 'Edited 1b.log',
    edit: ({ runs }) => Object.assign(runs[1].sources[1], { original: 'text', text: 'test' }),
    view: { pane: 'calls', run: 1, source: 1 },
  },
  { label: 'Removed 1b.log', edit: ({ runs }) => runs[1].sources.pop(), view: { pane: 'calls', run: 1, source: 1 } },
  { label: 'Removed Run 1', edit: ({ runs }) => runs.pop(), view: { pane: 'calls', run: 1, source: 0 } },
  { label: 'Added Run 2', edit: ({ runs }) => runs.push({ name: 'Run 2', sources: [] }), view: { run: 1 } },
  { label: 'Renamed Later', edit: ({ runs }) => (runs[1].name = 'Later'), view: { pane: 'calls', run: 1 } },
  { label: 'Edited the text in Result', edit: ({ result }) => (result.schema = '{}'), view: { pane: 'result' } },
  { label: 'Edited the text in the paste box', edit: ({ drafts }) => (drafts.B = 'x'), view: { pane: 'diff' } },
])('Undo of "$label" names it and goes there', ({ label, edit, view }) => {
  const { session, history } = start();
  session.view.pane = 'tools';
  edit(session);
  history.record(session, 0);
  expect(history.move('undo', session).label).toBe(label);
  expect(session.view).toMatchObject(view);
  expect({ ...session, view: undefined }).toEqual({ ...start().session, view: undefined });
});

test('typing is one step until a pause, a deletion or a paste', () => {
  const { session, history } = start();
  const typed = { a: 0, ab: 100, abc: 2000, abcd: 2100, 'abcd pasted': 2200, 'abcd paste': 2300, 'abcd past': 2400 };
  for (const [text, time] of Object.entries(typed)) history.record({ ...session, format: { text } }, time);
  const state = copyOf(history.session);
  const undone = [];
  while (history.move('undo', state)) undone.push(state.format.text);
  expect(undone).toEqual(['abcd pasted', 'abcd', 'ab', '']);
});

test('typing over a selection is one step, apart from the typing before it', () => {
  const { session, history } = start();
  for (const text of ['o', 'ol', 'old', 'n', 'ne', 'new']) history.record({ ...session, format: { text } }, 0);
  const state = copyOf(history.session);
  history.move('undo', state);
  expect(state.format.text).toBe('old');
});

test('Undo keeps later settings, and restores the runs that Diff compared', () => {
  const { session, history } = start();
  session.runs.shift();
  Object.assign(session.diff, { runA: 1, runB: 0 });
  history.record(session, 0);
  session.diff.ignored.push('/took');
  expect(history.record(session, 0)).toBeUndefined();
  history.move('undo', session);
  expect(session.diff).toMatchObject({ runA: 0, runB: 1, ignored: ['/took'] });
});

test('an original and a draft are not in what is shared', () => {
  const { session } = start();
  session.runs[0].sources[0].original = 'private';
  session.drafts.run = 'private';
  expect(serializeSession(session)).toBe(serializeSession(start().session));
  expect(shareableCopy(session)).toEqual(start().session);
});
