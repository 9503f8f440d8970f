import { getOrCreate } from '../../collections';
import { mapStrings, type Session } from '../session';
import { unescapeAll } from './unescaped-text';
import { MultiSearch } from './search';
import { ScannedText, type SecretFinder, type SecretOccurrence } from './scanned-text';
import { isCommonKeyword } from './words';

/** What the user has changed about the masks. */
export interface MaskChoices {
  /** Secrets, as `Mask.secret` gives them, to share as they are. */
  unmasked: readonly string[];
  /** More texts to mask wherever they stand. */
  added: readonly string[];
}

export interface Mask {
  secret: string;
  kind: string;
  /** What stands in the secret's place. */
  mask: string;
  places: number;
  isUnmasked: boolean;
}

const MIN_AMBIGUOUS_LENGTH = 8;
/** A near miss costs `Search` the length of the secret, so the few that are longer get a pass each. */
const MAX_INDEXED_LENGTH = 2048;
const EARLIER_MASK = /MASKED_(\d{1,6})|\b9990{3}(\d{4})\b/g;

/** A number stays a number, so that JSON stays JSON. */
function maskFor(secret: string, number: number): string {
  return /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(secret) ? String(9_990_000_000 + number) : `MASKED_${number}`;
}

/** The ways in which a secret may be written elsewhere. */
function spellings({ value, isAmbiguous }: SecretOccurrence): string[] {
  // A quote at its edge could be taken for the end of a string.
  const inner = value.replace(/^["'\\]{1,8}|["'\\]{1,8}$/g, '');
  if (isCommonKeyword(inner) || (isAmbiguous && inner.length < MIN_AMBIGUOUS_LENGTH)) return [];
  const encoded = new URLSearchParams({ '': inner }).toString().slice(1);
  const decoded = new URLSearchParams(`=${inner.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('')!;
  return [inner, encoded, encoded.replaceAll('+', '%20').replaceAll('%21', '!'), decoded];
}

function* occurrencesIn({ occurrences, encoded }: ScannedText): Iterable<SecretOccurrence> {
  yield* occurrences;
  for (const { scan } of encoded) yield* occurrencesIn(scan);
}

function* occurrences(text: string, wanted: string, secret: string): Iterable<[number, number, string]> {
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + wanted.length)) {
    yield [at, at + wanted.length, secret];
  }
}

/** What a sharing can be told besides its session. */
export interface MaskContext {
  /** The session that it is an excerpt of: a secret may be named as one only in the part that was left out. */
  fullSession?: Session;
  /** The texts that were searched before. It is filled, so that a change of choices need not search them again. */
  scanCache?: Map<string, ScannedText>;
}

/** Masks the secrets in every text of a session. */
export function maskSession(
  session: Session,
  { unmasked, added }: MaskChoices,
  { fullSession = session, scanCache = new Map() }: MaskContext = {},
): { session: Session; masks: Mask[] } {
  const scans = new Map<string, ScannedText>();
  mapStrings([session, fullSession], (text) => {
    scans.set(
      text,
      getOrCreate(scanCache, text, () => new ScannedText(text)),
    );
    return text;
  });

  // Numbers go on from those of an earlier sharing, so that two secrets never get one mask.
  let number = 0;
  for (const text of scans.keys()) {
    for (const [, word, digits] of text.matchAll(EARLIER_MASK)) number = Math.max(number, Number(word ?? digits));
  }
  const isUnmasked = new Set(unmasked);
  const masks = new Map<string, Mask>();
  const register = (secret: string, kind: string): Mask =>
    getOrCreate(masks, secret, () => {
      return { secret, kind, mask: maskFor(secret, ++number), places: 0, isUnmasked: isUnmasked.has(secret) };
    });

  const wanted = new Map<string, string>();
  const spelled = new Set<string>();
  for (const sheet of scans.values()) {
    for (const occurrence of occurrencesIn(sheet)) {
      const { secret, isUnmasked } = register(occurrence.value, occurrence.kind);
      if (isUnmasked || spelled.has(secret)) continue;
      for (const spelling of spellings(occurrence)) {
        if (spelling === secret || !wanted.has(spelling)) wanted.set(spelling, secret);
        spelled.add(secret);
      }
    }
  }
  const own = added.filter(Boolean).map((text) => register(unescapeAll(text), 'added by you').secret);
  const oneByOne = [
    ...own.map((text) => [text, text] as const),
    ...[...wanted].filter(([{ length }]) => length > MAX_INDEXED_LENGTH),
  ];
  const search = new MultiSearch(new Map([...wanted].filter(([{ length }]) => length <= MAX_INDEXED_LENGTH)));
  const find: SecretFinder = function* (flat) {
    yield* search.findIn(flat);
    for (const [spelling, secret] of oneByOne) yield* occurrences(flat, spelling, secret);
  };

  const maskOf = (secret: string): string | undefined => (isUnmasked.has(secret) ? undefined : masks.get(secret)!.mask);
  const masked = mapStrings(session, (text) =>
    scans.get(text)!.masked(find, maskOf, (secret) => masks.get(secret)!.places++),
  );
  const isListed = (mask: Mask): boolean => mask.places > 0 || mask.isUnmasked || own.includes(mask.secret);
  return { session: masked, masks: [...masks.values()].filter(isListed) };
}
