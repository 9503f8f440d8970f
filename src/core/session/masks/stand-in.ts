import { looksRandom } from './randomness';

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The digits that give a UUID's version and variant. */
const UUID_TYPE_OFFSETS = [14, 19];
const PUBLIC_PREFIX = /^(?:(?:[a-z]{2,6}[-_]){1,2}|0x|A[KS]IA)/;

/** The usual mask. That of a number is a number, so that JSON stays valid. */
export const labelFor = (secret: string, number: number): string =>
  NUMBER.test(secret) ? String(9_990_000_000 + number) : `MASKED_${number}`;

const DIGITS = '0123456789';
const LETTERS = { lower: 'xyzabcdefghijklmnopqrstuvw', upper: 'XYZABCDEFGHIJKLMNOPQRSTUVW' };
const HEX_LETTERS = { lower: 'abcdef', upper: 'ABCDEF' };

/** Undefined unless it is an ASCII digit or letter. A secret can be megabytes of base64, so this uses no pattern. */
function alphabetOf(character: string, letters: typeof LETTERS): string | undefined {
  if (character >= 'a' && character <= 'z') return letters.lower;
  if (character >= 'A' && character <= 'Z') return letters.upper;
  return character >= '0' && character <= '9' ? DIGITS : undefined;
}

/**
 * A text with the length, punctuation and character classes of the secret, so that it passes and fails the same
 * `pattern`, `format` and length limits. Its last characters spell `number`, so that two secrets stay different.
 */
export function standInFor(secret: string, number: number): string {
  const prefix = PUBLIC_PREFIX.exec(secret)?.[0] ?? '';
  const kept = looksRandom(secret.slice(prefix.length)) ? prefix.length : 0;
  const letters = /^[\da-f.+-]+$/i.test(secret.slice(kept)) ? HEX_LETTERS : LETTERS;
  const [isUuid, isNumber] = [UUID.test(secret), NUMBER.test(secret)];
  // If punctuation is most of a password, it is the secret too.
  const keepsPunctuation = secret.replace(/[!-/:-@[-`{-~]/g, '').length * 2 > secret.length;
  const characters = secret.split('');
  for (let at = secret.length - 1, rest = number; at >= kept; at--) {
    const character = secret.charAt(at);
    const own = alphabetOf(character, letters);
    if (!own && keepsPunctuation && /[\s!-/:-@[-`{-~]/.test(character)) continue;
    if ((isUuid && UUID_TYPE_OFFSETS.includes(at)) || (isNumber && own !== DIGITS)) continue;
    const alphabet = own ?? letters.lower;
    characters[at] = alphabet.charAt(rest % alphabet.length);
    rest = Math.floor(rest / alphabet.length);
  }
  // A JSON number cannot start with a zero.
  return isNumber ? characters.join('').replace(/^(-?)0/, '$19') : characters.join('');
}
