import type { MaskChoices } from '../core/session/masks';
import { pack, type Parcel } from '../core/session/parcel';
import type { Session } from '../core/session/session';

export { sessionOfRow } from '../core/session/parcel';

/** A blob crosses to the page without a copy. */
export type ParcelView = Omit<Parcel, 'json'> & { file: Blob };

export async function parcel(
  session: Session,
  choices: MaskChoices,
  address: string,
  whole?: Session,
): Promise<ParcelView> {
  const { json, ...rest } = await pack(session, choices, address, whole);
  return { ...rest, file: new Blob([json]) };
}
