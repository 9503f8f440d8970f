import type { Source } from '../../read/types';
import { Secrets, type KnownSecret } from './secrets';

const ELLIPSIS = /(…|\.{3})/;
/** A shorter part could be the start of an ordinary word, and tells little about the secret. */
const MIN_PART_LENGTH = 5;

const reverse = (text: string): string => text.split('').reverse().join('');

/** Returns a function that finds the longest end of a text that is also the start of one of the secrets. */
function createPrefixFinder(secrets: string[]): (text: string) => { length: number; secret: string } | undefined {
  const sorted = secrets.toSorted();
  const maxLength = secrets.reduce((max, { length }) => Math.max(max, length), 0);
  return (text) => {
    for (let length = Math.min(text.length, maxLength); length >= MIN_PART_LENGTH; length--) {
      const part = text.slice(-length);
      let low = 0;
      for (let high = sorted.length; low < high;) {
        const middle = (low + high) >>> 1;
        if ((sorted[middle] ?? '') < part) low = middle + 1;
        else high = middle;
      }
      const secret = sorted[low];
      if (secret?.startsWith(part)) return { length, secret };
    }
    return undefined;
  };
}

/** `added` has more texts to mask, and `known` has secrets that were found elsewhere. */
export function secretsIn(
  sources: readonly Source[],
  added: readonly string[] = [],
  known: readonly KnownSecret[] = [],
): Secrets {
  return new Secrets(
    sources.flatMap(({ name, text }) => [name, text]),
    { unmasked: [], added },
    known,
  );
}

/** Masks the secrets in any text, such as a finding's message, and what remains of one next to an ellipsis. */
export function createTextMasker(secrets: Secrets): (text: string) => string {
  if (secrets.masks.size === 0) return (text) => text;
  // A message shows a value as JSON, with its escapes.
  const masks = new Map(
    [...secrets.masks.values()].flatMap(({ secret, mask }) => [
      [secret, mask],
      [JSON.stringify(secret).slice(1, -1), mask],
    ]),
  );
  const findStart = createPrefixFinder([...masks.keys()]);
  const findEnd = createPrefixFinder([...masks.keys()].map(reverse));

  function maskCutEnds(part: string, index: number, parts: string[]): string {
    let text = part;
    const start = index < parts.length - 1 && findStart(text);
    if (start) text = text.slice(0, -start.length) + masks.get(start.secret);
    const end = index > 0 && findEnd(reverse(text));
    return end ? masks.get(reverse(end.secret)) + text.slice(end.length) : text;
  }
  return (text) => secrets.apply(text).split(ELLIPSIS).map(maskCutEnds).join('');
}
