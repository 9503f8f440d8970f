import type { MaskChoices, MaskContext } from '../core/session/masks';
import { pack, type Parcel } from '../core/session/parcel';
import type { Session } from '../core/session/session';

export { sessionOfRow } from '../core/session/parcel';

/** A blob crosses to the page without a copy. */
export type ParcelView = Omit<Parcel, 'json'> & { file: Blob };

/** How long the search for secrets is kept for the next change in the dialog. It can be as large as the session. */
const KEPT_MS = 30_000;
const searched: NonNullable<MaskContext['searched']> = new Map();
let expiry: ReturnType<typeof setTimeout> | undefined;

export async function parcel(
  session: Session,
  choices: MaskChoices,
  address: string,
  whole?: Session,
): Promise<ParcelView> {
  clearTimeout(expiry);
  expiry = setTimeout(() => searched.clear(), KEPT_MS);
  const { json, ...rest } = await pack(session, choices, address, { whole, searched });
  return { ...rest, file: new Blob([json]) };
}
