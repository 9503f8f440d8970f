import { getOrCreate } from '../../collections';
import { percentDecode } from '../percent-decode';
import { mapStrings, type Session } from '../session';
import { ScannedText, type Mask, type SecretFinder, type SecretOccurrence } from './scanned-text';
import { MultiSearch } from './search';
import { unescapeAll } from './unescaped-text';
import { isCommonKeyword } from './words';

/** What the user has changed about the masks. */
export interface MaskChoices {
  /** Values of `Mask.secret` that the user wants to share without a mask. */
  unmasked: readonly string[];
  /** More texts to mask everywhere. */
  added: readonly string[];
}

export type { Mask };

const MIN_AMBIGUOUS_LENGTH = 8;
/** A partial match costs `MultiSearch` the length of the secret, so longer secrets are searched one by one. */
const MAX_INDEXED_LENGTH = 2048;
const EARLIER_MASK = /MASKED_(\d{1,6})|\b9990{3}(\d{4})\b/g;

/** The mask of a number is a number, so that JSON stays valid. */
function maskFor(secret: string, number: number): string {
  return /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(secret) ? String(9_990_000_000 + number) : `MASKED_${number}`;
}

/** The ways in which a secret may be written elsewhere. */
function spellings({ value, isAmbiguous }: SecretOccurrence): string[] {
  // Drop quotes at both ends, because they could match the end of a string.
  const inner = value.replace(/^["'\\]{1,8}|["'\\]{1,8}$/g, '');
  if (isCommonKeyword(inner) || (isAmbiguous && inner.length < MIN_AMBIGUOUS_LENGTH)) return [];
  const encoded = new URLSearchParams({ '': inner }).toString().slice(1);
  return [inner, encoded, encoded.replaceAll('+', '%20').replaceAll('%21', '!'), percentDecode(inner)];
}

function* occurrencesIn({ occurrences, encoded }: ScannedText): Iterable<SecretOccurrence> {
  yield* occurrences;
  for (const { scan } of encoded) yield* occurrencesIn(scan);
}

function* findAll(text: string, wanted: string, secret: string): Iterable<[number, number, string]> {
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + wanted.length)) {
    yield [at, at + wanted.length, secret];
  }
}

export interface MaskContext {
  /** The session that an excerpt comes from. A secret may be recognisable only in the part that was removed. */
  fullSession?: Session;
  /** Scans by text. `maskSession` fills it, so that a change of choices does not scan again. */
  scanCache?: Map<string, ScannedText>;
}

/** Masks the secrets in every text of a session. */
export function maskSession(
  session: Session,
  { unmasked, added }: MaskChoices,
  { fullSession = session, scanCache = new Map() }: MaskContext = {},
): { session: Session; masks: Mask[] } {
  const scanOf = (text: string): ScannedText => getOrCreate(scanCache, text, () => new ScannedText(text));
  const texts = new Set<string>();
  mapStrings([session, fullSession], (text) => {
    texts.add(text);
    return text;
  });

  // Continue after the highest mask already in the text, so that two secrets never get the same mask.
  let number = 0;
  for (const text of texts) {
    for (const [, word, digits] of text.matchAll(EARLIER_MASK)) number = Math.max(number, Number(word ?? digits));
  }
  const exempt = new Set(unmasked);
  const masks = new Map<string, Mask>();
  const register = (secret: string, kind: string): Mask =>
    getOrCreate(masks, secret, () => {
      return { secret, kind, mask: maskFor(secret, ++number), places: 0, isUnmasked: exempt.has(secret) };
    });

  const wanted = new Map<string, string>();
  const spelled = new Set<string>();
  for (const text of texts) {
    for (const occurrence of occurrencesIn(scanOf(text))) {
      const { secret, isUnmasked } = register(occurrence.value, occurrence.kind);
      if (isUnmasked || spelled.has(secret)) continue;
      for (const spelling of spellings(occurrence)) {
        if (spelling === secret || !wanted.has(spelling)) wanted.set(spelling, secret);
        spelled.add(secret);
      }
    }
  }
  const custom = added.filter(Boolean).map((text) => register(unescapeAll(text), 'added by you').secret);
  const oneByOne = [
    ...custom.map((text) => [text, text] as const),
    ...[...wanted].filter(([{ length }]) => length > MAX_INDEXED_LENGTH),
  ];
  const search = new MultiSearch(new Map([...wanted].filter(([{ length }]) => length <= MAX_INDEXED_LENGTH)));
  const find: SecretFinder = function* (text) {
    yield* search.findIn(text);
    for (const [spelling, secret] of oneByOne) yield* findAll(text, spelling, secret);
  };

  const masked = mapStrings(session, (text) => scanOf(text).applyMasks(find, masks));
  const isListed = (mask: Mask): boolean => mask.places > 0 || mask.isUnmasked || custom.includes(mask.secret);
  return { session: masked, masks: [...masks.values()].filter(isListed) };
}
