import { describe, expect, it } from 'vitest';
import { restoreSession } from '../../../src/core/session/restore';
import { emptySession } from '../../../src/core/session/session';

const restore = (data) => restoreSession(data, 'This link');
const minimal = { version: 1, runs: [{ sources: [{ text: 'a' }] }] };

describe('restoring a session', () => {
  it('has the same defaults as an empty session', () => {
    expect(restore({ version: 1, runs: [] })).toEqual(emptySession());
    expect(restore(emptySession())).toEqual(emptySession());
  });

  it('needs only the version and the texts', () => {
    expect(restore(minimal)).toEqual({
      ...emptySession(),
      runs: [{ name: 'Run A', sources: [{ name: 'Paste 1', text: 'a' }] }],
    });
  });

  it.each([
    { view: { run: 7, source: 9, call: 4 }, expected: { run: 0, source: 0, call: 4 } },
    { view: { run: -2, source: -1, pane: 'later' }, expected: { run: 0, source: 0 } },
  ])('brings the view $view into range', ({ view, expected }) => {
    expect(restore({ ...minimal, view }).view).toEqual({ ...emptySession().view, ...expected });
  });

  it('drops keys that it does not know', () => {
    const data = JSON.parse('{"version":1,"runs":[],"extra":1,"__proto__":{"x":1},"view":{"constructor":2}}');
    expect(restore(data)).toStrictEqual(emptySession());
  });

  it.each([
    { data: { ...minimal, version: 2, runs: 'changed' }, message: /newer version.*format 2/ },
    { data: { runs: [] }, message: /version is missing/ },
    { data: { version: 1, runs: [{ sources: [{ text: 5 }] }] }, message: /runs\.0\.sources\.0\.text is 5, not string/ },
    { data: { ...minimal, view: { run: 0.5 } }, message: /view\.run is 0\.5, not an integer/ },
    { data: null, message: /its JSON is null/ },
  ])('rejects with $message', ({ data, message }) => {
    expect(() => restore(data)).toThrow(message);
  });
});
