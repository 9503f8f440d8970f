/**
 * How unusual each letter is after another, in bits, as one hex digit. Row and column 0 are the edge of a word, and
 * then come a to z. Counted over 8,900 words from the documentation and identifiers of npm packages.
 */
const PAIR_BITS = `
  c45344555477545548434565889 59444a7595a7353b5a343667869 43667388838827837b446488a6a 53a683aa35b458a28a47359ba7b
  14886287938a68858a55857998c 35843666988955386733586757a 44988339b2bb4973bb5654bb95b 1588a39544cc57559c4675aac89
  32888299a3bb66738a5645a8a6a 65645555bab855235a54395c7c5 538883887688777357627376788 2567726773aa6856797366a7a6a
  33876289939738937c95657ac4c 435872aaa39875733a85859c98c 34844463848678657a833669c8a 56655866a6a644254c35545578a
  4398739864b938934c354599a7c 488887888788688787678088888 3385528693b675647c545678b6c 1595838a54c76775599435a8a7c
  3486828952bc68948c4455a8a5c 75446475a5c944374c333a9c8a8 43b8b198b2bbb984bb7787b9b8b 3379737743a859437a447aa8aaa
  2574738a53aa65763a863aaa76a 1666757785b866564b856887bb8 439991997397699479967699965
`.replace(/\s/g, '');
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^]/g;
const CLASS_SIZES: [RegExp, number][] = [
  [/[a-z]/, 26],
  [/[A-Z]/, 26],
  [/\d/, 10],
  [/[^A-Za-z\d]/, 4],
];
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const KEY_PREFIX =
  /^(?:(?:[sr]k|gh[pousr]|xox[a-z]|glpat|hf)[-_](?:[a-z\d]+[-_]){0,3}[A-Za-z\d]{14}|A[KS]IA[A-Z\d]{16})/;
/** The start of a token is enough to judge it. */
export const SAMPLE_LENGTH = 200;

/** The bits that it takes to write a word, a number or a symbol as part of an ordinary name. */
function bitsOf(piece: string): number {
  if (/\d/.test(piece)) return 5 + piece.length * Math.log2(10);
  if (!/[a-z]/i.test(piece)) return /[-_./]/.test(piece) ? 0 : 9;
  let bits = 1;
  for (let at = 0, previous = 0; at <= piece.length; at++) {
    const letter = at < piece.length ? piece.charCodeAt(at) % 32 : 0;
    bits += parseInt(PAIR_BITS.charAt(previous * 27 + letter), 16);
    previous = letter;
  }
  return bits;
}

/** How many bits shorter a text is as random characters than as words and numbers. Negative for most names. */
function randomnessOf(text: string): number {
  const alphabet = CLASS_SIZES.reduce((sum, [pattern, size]) => sum + (pattern.test(text) ? size : 0), 0);
  return (text.match(PIECE) ?? []).reduce((sum, piece) => sum + bitsOf(piece), 0) - text.length * Math.log2(alphabet);
}

function isRandom(text: string): boolean {
  if (text.length < 8 || /^(?:\d+(?:e\d+)?|(.)\1*)$/i.test(text)) return false;
  if (/^[\da-f]{12,}$/i.test(text)) return true;
  if (text.replace(/[^a-z]/gi, '').length < 3) return false;
  const isMixed = /[a-z]/.test(text) && /[A-Z]/.test(text);
  // Short names and abbreviations can be as unusual as random text, so they need more evidence.
  if (text.length < 12) return isMixed && /\d/.test(text) && randomnessOf(text) > 20;
  // The table is for English. Words of other languages have rare pairs too, but unlike random text many vowels.
  const isPronounceable =
    /^[A-Za-z][a-z]*(?:[A-Z][a-z]{2,})*$/.test(text) && text.replace(/[^aeiouy]/gi, '').length > text.length * 0.3;
  return randomnessOf(text) > (isPronounceable ? 18 : 7);
}

export function looksRandom(token: string): boolean {
  const sample = token.slice(0, SAMPLE_LENGTH);
  if (UUID.test(sample) || KEY_PREFIX.test(sample)) return true;
  const runs = sample.split(/[^A-Za-z\d]+/);
  // Punctuation can split a secret into short runs, so a token with mixed case is also judged as a whole.
  return runs.some(isRandom) || (runs.length > 1 && /[a-z]\d*[A-Z]|[A-Z]{2}\d*[a-z]/.test(sample) && isRandom(sample));
}
