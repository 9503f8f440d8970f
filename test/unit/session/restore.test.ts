import { describe, expect, it } from 'vitest';
import { restoreSession } from '../../../src/core/session/restore';
import { emptySession } from '../../../src/core/session/session';

const restore = (data) => restoreSession(data, 'This link');
const least = { version: 1, runs: [{ sources: [{ text: 'a' }] }] };

describe('restoring a session', () => {
  it('has the same defaults as an empty session', () => {
    expect(restore({ version: 1, runs: [] })).toEqual(emptySession());
    expect(restore(emptySession())).toEqual(emptySession());
  });

  it('needs only the version and the texts', () => {
    expect(restore(least)).toEqual({
      ...emptySession(),
      runs: [{ name: 'Run A', sources: [{ name: 'Paste 1', text: 'a' }] }],
    });
  });

  it.each([
    [
      { run: 7, source: 9, call: 4 },
      { run: 0, source: 0, call: 4 },
    ],
    [
      { run: -2, source: -1, call: -5, pane: 'later' },
      { run: 0, source: 0 },
    ],
  ])('brings the view %j into range', (view, expected) => {
    expect(restore({ ...least, view }).view).toEqual({ ...emptySession().view, ...expected });
  });

  it('drops keys that it does not know', () => {
    const data = JSON.parse('{"version":1,"runs":[],"extra":1,"__proto__":{"x":1},"view":{"constructor":2}}');
    expect(restore(data)).toStrictEqual(emptySession());
  });

  it.each([
    [{ ...least, version: 2, runs: 'changed' }, /newer version.*format 2/],
    [{ runs: [] }, /version is missing/],
    [{ version: 1, runs: [{ sources: [{ text: 5 }] }] }, /runs\.0\.sources\.0\.text is 5, not string/],
    [{ ...least, view: { run: 0.5 } }, /view\.run is 0\.5, not an integer/],
    [null, /its JSON is null/],
  ])('refuses %j', (data, message) => {
    expect(() => restore(data)).toThrow(message);
  });
});
