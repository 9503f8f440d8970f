import { findSecrets, maskSession } from '../../../src/core/session/masks';
import { emptySession } from '../../../src/core/session/session';

export const NO_CHOICES = { unmasked: [], added: [] };

/** A session with one source. */
export const sessionOf = (text) => ({
  ...emptySession(),
  runs: [{ name: 'Run A', sources: [{ name: 'paste', text }] }],
});

export const maskedSession = (session, choices = {}, fullSession = session) =>
  maskSession(session, findSecrets([session, fullSession], { ...NO_CHOICES, ...choices }));

/** The text after masking. */
export const masked = (text, choices = {}) => maskedSession(sessionOf(text), choices).session.runs[0].sources[0].text;
