import { looksRandom } from './randomness';

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** The digits that give a UUID's version and variant. */
const UUID_TYPE_OFFSETS = [14, 19];
const PUBLIC_PREFIX = /^(?:(?:[a-z]{2,6}[-_]){1,2}|0x|A[KS]IA)/;

/** The usual mask. That of a number is a number, so that JSON stays valid. */
export const labelFor = (secret: string, number: number): string =>
  NUMBER.test(secret) ? String(9_990_000_000 + number) : `MASKED_${number}`;

function alphabetOf(character: string, isHex: boolean): string {
  if (/\d/.test(character)) return '0123456789';
  const letters = isHex ? 'abcdef' : 'xyzabcdefghijklmnopqrstuvw';
  return /[A-Z]/.test(character) ? letters.toUpperCase() : letters;
}

/**
 * A text with the length, punctuation and character classes of the secret, so that it passes and fails the same
 * `pattern`, `format` and length limits. Its last characters spell `number`, so that two secrets stay different.
 */
export function standInFor(secret: string, number: number): string {
  const prefix = PUBLIC_PREFIX.exec(secret)?.[0] ?? '';
  const kept = looksRandom(secret.slice(prefix.length)) ? prefix.length : 0;
  const isHex = /^[\da-f.+-]+$/i.test(secret.slice(kept));
  const [isUuid, isNumber] = [UUID.test(secret), NUMBER.test(secret)];
  // If punctuation is most of a password, it is the secret too.
  const keepsPunctuation = secret.replace(/[!-/:-@[-`{-~]/g, '').length * 2 > secret.length;
  const characters = secret.split('');
  for (let at = secret.length - 1, rest = number; at >= kept; at--) {
    const character = secret.charAt(at);
    if (keepsPunctuation && /[\s!-/:-@[-`{-~]/.test(character)) continue;
    if ((isUuid && UUID_TYPE_OFFSETS.includes(at)) || (isNumber && /\D/.test(character))) continue;
    const alphabet = alphabetOf(character, isHex);
    characters[at] = alphabet.charAt(rest % alphabet.length);
    rest = Math.floor(rest / alphabet.length);
  }
  // A JSON number cannot start with a zero.
  return isNumber ? characters.join('').replace(/^(-?)0/, '$19') : characters.join('');
}
