import type { MaskChoices, MaskContext } from '../core/session/masks';
import { createShareBundle, type ShareBundle } from '../core/session/share-bundle';
import type { Session } from '../core/session/session';
import { analyzer } from './analyzer';

export { sessionOfRow } from '../core/session/share-bundle';

/** A blob crosses to the page without a copy. */
export type ShareBundleView = Omit<ShareBundle, 'json'> & { file: Blob };

/** How long the search for secrets is kept for the next change in the dialog. It can be as large as the session. */
const KEPT_MS = 30_000;
const searched: NonNullable<MaskContext['scanCache']> = new Map();
let expiry: ReturnType<typeof setTimeout> | undefined;

export async function bundle(
  session: Session,
  choices: MaskChoices,
  address: string,
  whole?: Session,
): Promise<ShareBundleView> {
  clearTimeout(expiry);
  expiry = setTimeout(() => searched.clear(), KEPT_MS);
  const { json, ...rest } = await createShareBundle(analyzer, session, choices, address, {
    fullSession: whole,
    scanCache: searched,
  });
  return { ...rest, file: new Blob([json]) };
}
