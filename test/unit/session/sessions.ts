import { maskSession } from '../../../src/core/session/masks';
import { emptySession } from '../../../src/core/session/session';

export const NO_CHOICES = { unmasked: [], added: [] };

/** A session with one source. */
export const sessionOf = (text) => ({
  ...emptySession(),
  runs: [{ name: 'Run A', sources: [{ name: 'paste', text }] }],
});

/** The text after masking. */
export const masked = (text, choices = {}) =>
  maskSession(sessionOf(text), { ...NO_CHOICES, ...choices }).session.runs[0].sources[0].text;
