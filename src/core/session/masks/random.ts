import type { SecretMatch } from './values';
import type { UnescapedText } from './unescaped-text';

export const RANDOM_KIND = 'random-looking';

const TOKEN_CHARACTER = String.raw`[\w+/=.~!@#$%^&*-]`;
/** Ordinary words have none of these cues, so most of a text is skipped at once. The group is the token's start. */
const CANDIDATE = new RegExp(
  String.raw`(?:\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]|[A-Za-z]{16})(?<=(${TOKEN_CHARACTER}*))(${TOKEN_CHARACTER}*)`,
  'g',
);
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const SHORT_WORD = /^(?:id|by|to|of|in|on|at|is|as|or|db|up|html|https?|xml|pdf|csv|sql|mcp|llm|sdk)$/i;
const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouy]{5}|[jqv][^aeiouysl]|[^aeiouynrbds][jqxz]|[aeiou]{4}/i;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const KEY_PREFIX =
  /^(?:(?:[sr]k|gh[pousr]|xox[a-z]|glpat|hf)[-_](?:[a-z\d]+[-_]){0,3}[A-Za-z\d]{14}|A[KS]IA[A-Z\d]{16})/;
/** Ids that providers generate. Error messages quote them outside the traffic. */
const WIRE_ID = /^(?:call|(?:srv|mcp)?toolu|tooluse|msg|chatcmpl|resp|req|aitxt|aiobj|fc|rs|fp)[_-](?![\da-f]{32}$)/;
/** The start of a token is enough to judge it. */
const SAMPLE_LENGTH = 200;

const isWord = (piece: string): boolean =>
  SHORT_WORD.test(piece) ||
  (piece.length >= 3 && piece.length <= 24 && !/\d/.test(piece) && !UNPRONOUNCEABLE.test(piece));
const hasAllClasses = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text) && /\d/.test(text);

/** Splits a text where its case changes or digits start. Identifiers split into words, and random text does not. */
function measure(text: string): { nonWords: number; wordShare: number } {
  const pieces = text.match(PIECE) ?? [];
  const words = pieces.filter(isWord);
  return { nonWords: pieces.length - words.length, wordShare: words.join('').length / pieces.join('').length };
}

function isRandomRun(run: string): boolean {
  if (/^(?:\d+(?:e\d+)?|(.)\1*)$/i.test(run)) return false;
  if (/^[\da-f]{12,}$/i.test(run)) return true;
  const letters = run.replace(/\d/g, '').length;
  if (letters < 3 || (run.length < 12 && !hasAllClasses(run))) return false;
  const { nonWords, wordShare } = measure(run);
  if (nonWords >= 6 || /(?:\d[a-z]+){2}\d/i.test(run)) return true;
  if (run.length >= 16 && /\d[a-z]+\d/i.test(run) && !/[a-z]{3}[A-Z][a-z]{3}/.test(run)) return true;
  return (nonWords >= 4 && wordShare < 0.6) || (run.length >= 16 && wordShare < 0.55);
}

export function looksRandom(token: string): boolean {
  if (token.length < 8) return false;
  const sample = token.slice(0, SAMPLE_LENGTH);
  if (UUID.test(sample) || KEY_PREFIX.test(sample)) return true;
  const runs: string[] = sample.match(/[A-Za-z\d]+/g) ?? [];
  if (runs.some((run) => run.length >= 8 && isRandomRun(run))) return true;
  if (!/[a-z]/.test(sample) || !/[A-Z]/.test(sample)) return false;
  // Punctuation can split a secret into short runs, so the whole token is measured too.
  const { nonWords, wordShare } = measure(sample);
  const hasErraticCase = /[a-z][A-Z][a-z]?[A-Z\d]/.test(sample) && !/[A-Z][a-z]{4}/.test(sample);
  if (hasErraticCase && sample.length >= 16 && nonWords >= 5 && wordShare < 0.7) return true;
  // Names such as `Qwen3-235B-A22B-FP8` have hyphens, but not these symbols.
  const minBreaks = /[!@#$%^&*+]/.test(sample) ? 2 : 6;
  return /\d/.test(sample) && wordShare < 0.5 && nonWords - runs.length >= minBreaks;
}

/** Base64 and passwords contain the characters that separate the words of a path, a query or an address. */
const hasSeparateWords = (part: string): boolean =>
  /(?:^|[/@&])(?:[A-Z]?[a-z_-]{3,}|v\d|[\da-f-]{16,})(?:[/@&]|$)|^\/\//.test(part) &&
  !(part.length > SAMPLE_LENGTH && /^[A-Za-z\d+/]+=*$/.test(part));

function* randomParts(token: string, offset: number, separators: RegExp): Iterable<[start: number, end: number]> {
  let start = offset;
  for (const [index, part] of token.split(separators).entries()) {
    if (index % 2 === 0 && part.length >= 8) {
      if (/[/@&]/.test(part) && hasSeparateWords(part)) yield* randomParts(part, start, /([/@&])/);
      else if (!WIRE_ID.test(part) && looksRandom(part)) {
        // Markdown and the flag in `-pSECRET` are not part of it.
        yield [
          start + (/^(?:[*#]+|-p)/.exec(part)?.[0].length ?? 0),
          start + part.length - (part.endsWith('**') ? 2 : 0),
        ];
      }
    }
    start += part.length;
  }
}

/** Every token that looks random, under any name or none. `known` has tokens that need not be judged. */
export function* randomTokens(flat: UnescapedText, known: ReadonlySet<string>): Iterable<SecretMatch> {
  const { text } = flat;
  for (const { 0: match, 1: head = '', 2: tail = '', index } of text.matchAll(CANDIDATE)) {
    const end = index + match.length;
    const start = end - head.length - tail.length;
    if (end - start < 8) continue;
    const token = text.slice(start, end);
    const isMedia = /(?:image|audio|video|pdf)[\w/+.-]*;base64,$/.test(text.slice(Math.max(0, start - 40), start));
    if (isMedia || known.has(token)) continue;
    const ranges: [number, number][] = [];
    for (const range of randomParts(token, start, /(\.|=(?=[^=])(?<!==)|__(?=[a-z]{3})|(?<=mcp)__)/)) {
      const last = ranges.at(-1);
      // The parts of a JWT are one secret.
      if (last && text.slice(last[1], range[0]) === '.') last[1] = range[1];
      else ranges.push(range);
    }
    for (const range of ranges) yield { kind: RANDOM_KIND, ...flat.rawRange(...range) };
  }
}
