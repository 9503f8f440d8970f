import type { Analysis } from '../core/rules/analysis';
import type { MaskChoices } from '../core/session/masks';
import { createShareBundle, type ShareBundle } from '../core/session/share-bundle';
import type { Session } from '../core/session/session';
import { analyzer } from './analyzer';

export { sessionOfRow } from '../core/session/share-bundle';

/** The file is a Blob, because a Blob is passed to the page without a copy. */
export type ShareBundleView = Omit<ShareBundle, 'json'> & { file: Blob };

/** `analysis` is that of the run in view. `fullSession` is the session that an excerpt comes from. */
export async function bundle(
  session: Session,
  choices: MaskChoices,
  address: string,
  analysis?: Analysis,
  fullSession?: Session,
): Promise<ShareBundleView> {
  const { json, ...rest } = await createShareBundle(analyzer, session, choices, address, { fullSession, analysis });
  return { ...rest, file: new Blob([json]) };
}
