import { mapStrings } from '../../map-strings';
import { shareableCopy, type Session } from '../session';
import type { Mask } from './scanned-text';
import { ADDED_KIND, Secrets, type MaskChoices } from './secrets';

export type { Mask, MaskChoices };

/** The secrets of a session. For an excerpt, also pass its full session: only that may show what is a secret. */
export function findSecrets(sessions: Session[], { unmasked, added }: MaskChoices): Secrets {
  const texts: string[] = [];
  mapStrings(sessions.map(shareableCopy), (text) => {
    texts.push(text);
    return text;
  });
  return new Secrets(texts, { unmasked, added: [...sessions.flatMap(({ masks }) => masks.added), ...added] });
}

/** Masks every text of a session. Returns the masks that the user should see. */
export function maskSession(original: Session, secrets: Secrets): { session: Session; masks: Mask[] } {
  const masks = [...secrets.masks.values()];
  for (const mask of masks) mask.places = 0;
  const session = mapStrings(shareableCopy(original), (text) => secrets.apply(text));
  return {
    session,
    masks: masks.filter(({ places, isUnmasked, kind }) => places > 0 || isUnmasked || kind === ADDED_KIND),
  };
}
