import type { MaskChoices, MaskContext } from '../core/session/masks';
import { createShareBundle, type ShareBundle } from '../core/session/share-bundle';
import type { Session } from '../core/session/session';
import { analyzer } from './analyzer';

export { sessionOfRow } from '../core/session/share-bundle';

/** The file is a Blob, because a Blob is passed to the page without a copy. */
export type ShareBundleView = Omit<ShareBundle, 'json'> & { file: Blob };

/** The scan for secrets is cached for the next change in the dialog. It expires, because it can be very large. */
const SCAN_CACHE_MS = 30_000;
const scanCache: NonNullable<MaskContext['scanCache']> = new Map();
let expiry: ReturnType<typeof setTimeout> | undefined;

export async function bundle(
  session: Session,
  choices: MaskChoices,
  address: string,
  fullSession?: Session,
): Promise<ShareBundleView> {
  clearTimeout(expiry);
  expiry = setTimeout(() => scanCache.clear(), SCAN_CACHE_MS);
  const { json, ...rest } = await createShareBundle(analyzer, session, choices, address, { fullSession, scanCache });
  return { ...rest, file: new Blob([json]) };
}
