import { looksRandom, SAMPLE_LENGTH } from './randomness';
import type { UnescapedText } from './unescaped-text';
import type { SecretMatch } from './values';
import { isTypicalPassword } from './words';

export const RANDOM_KIND = 'random-looking';

const MIN_LENGTH = 8;
/** V8 searches about three times faster for a repeated pattern than for one with `{8,}`. */
const repeated = ({ source }: RegExp): string => source.repeat(MIN_LENGTH);

const TOKEN_CHARACTER = /[\w+/=.~!@#$%^&*-]/;
const TOKEN = new RegExp(`${repeated(TOKEN_CHARACTER)}${TOKEN_CHARACTER.source}*`, 'g');
/** A word that may be a password. Brackets count only inside it, as in `Tr0ub(4)dor`. */
const WORD = new RegExp(
  `(?=${repeated(/[\w!@#$%^&*+?.~()-]/)})` +
    /(?<![\w!@#$%^&*+?.~/-])(?=[^\s"\d]{0,40}\d)(?:[\w!@#$%^&*+?.~-]|\(\w*\)(?=\w)){8,}/.source,
  'g',
);
/** Ids that providers generate. Error messages quote them outside the traffic. */
const WIRE_ID = /^(?:call|(?:srv|mcp)?toolu|tooluse|msg|chatcmpl|resp|req|aitxt|aiobj|fc|rs|fp)[_-](?![\da-f]{32}$)/;

/** Base64 and passwords contain the characters that separate the words of a path, a query or an address. */
const hasSeparateWords = (part: string): boolean =>
  /(?:^|[/@&])(?:[A-Z]?[a-z_-]{3,}|v\d|[\da-f-]{16,})(?:[/@&]|$)|^\/\//.test(part) &&
  !(part.length > SAMPLE_LENGTH && /^[A-Za-z\d+/]+=*$/.test(part));

function* randomParts(token: string, offset: number, separators: RegExp): Iterable<[start: number, end: number]> {
  let start = offset;
  for (const [index, part] of token.split(separators).entries()) {
    if (index % 2 === 0 && part.length >= MIN_LENGTH) {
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

/** Every token that looks random or like a password, with or without a name. `known` tokens are not judged. */
export function* randomTokens(flat: UnescapedText, known: ReadonlySet<string>): Iterable<SecretMatch> {
  const { text } = flat;
  for (const { 0: written, index } of text.matchAll(WORD)) {
    // Markdown, the flag in `-pSECRET` and the end of a sentence are not part of it.
    const word = written.length <= 64 ? written.replace(/^(?:\*\*|-p)|(?:\*\*|[.?^])+$/g, '') : '';
    const start = index + written.indexOf(word);
    // A function, a parameter, or a part of a path or of base64.
    const isCodeName = /[(=/]/.test(text.charAt(index + written.length));
    if (!isCodeName && isTypicalPassword(word))
      yield { kind: RANDOM_KIND, ...flat.rawRange(start, start + word.length) };
  }
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    if (/^[A-Z]?[a-z_]{1,11}$/.test(token)) continue;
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
