import type { Range } from '../../json/passage';
import { secretsInPair, secretsInRecord } from './records';
import type { SecretMatch } from './shapes';
import { unescapeAll, type UnescapedText } from './unescaped-text';
import { isClosing, matchAt, quoted, schemeOf, secretsInValue } from './values';
import { isProse, isSecretUnder, looksLikeKey, looksRandom, NAME_ENDINGS, secretName, type SecretName } from './words';

const NAME_END = new RegExp(`(?:${NAME_ENDINGS})(?=["'\`:=>\\s\\]*%(：はを&”’])`, 'gi');
const NAME_START = /[\w.-]*$/;
const MAX_NAME_LENGTH = 64;

/** A quote as a word processor or HTML writes it. */
const ALTERNATE_QUOTE = String.raw`(?:[“”‘]|’(?![a-z]{1,2}[ ”])|&(?:amp;)?(?:quot|apos|#0?3[49]|#x2[27]);)`;

/** What may stand between a name and its value, by the notation that it belongs to. The first that fits counts. */
const SEPARATORS = {
  // name: str = "x"
  typed: /: ?(?:str|string|SecretStr) = (?=["'])/y,
  // “name”: “x” and name=&quot;x&quot;
  alternateQuote: new RegExp(`${ALTERNATE_QUOTE}? ?[:=] ?${ALTERNATE_QUOTE}`, 'y'),
  // A YAML block, or a header as a browser's developer tools copy it
  below: /(?::(?: [|>]-?)?)?\r?\n[ \t]{0,40}(?=[^\s"'{[]{1,4096}(?:[\r\n"]|$))/y,
  // "name": "x", name='x', Name: x, 'name' => 'x', env["NAME"] = "x", form[name]=x, **Name:** x
  assigned:
    /(?:["'`]?\]?|\]["']|\*\*)[ \t]{0,40}(?:=>|:(?:=|\*\*(?= ))?|：|=(?![=>]))(?:\s{1,80}(?=["'])|[ \t]{0,40})/y,
  // The same in a URL inside a URL
  encoded: /(?:%22|%5D)?(?:%3[AD]|=)(?:%20|\+)?(?:%22)?/iy,
  // ("name", "x") and ["--name", "x"]
  listed: /["'],\s{0,80}(?=b?["'])/y,
  // <name>x</name> and <parameter name="name">x</parameter>
  tagged: /["']?>\s{0,80}(?=(?:[^<\n"]|"\w){1,1024}\n?<\/)/y,
  // "my password is x"
  prose: / is:? |[はを] ?/y,
  // --name x, PASSWORD 'x', and the cells of a table
  spaced: / \| |[ \t]/y,
};
type Separator = keyof typeof SEPARATORS;

const RECORD = /(?:["'] ?:|[:=])\s{0,80}[{[(]|(?<=BasicAuth)\(/y;
const OPENING = /(?:SecretStr\(|[bru$]|""(?="\w))?["'`]/y;
/** A comma, semicolon or ampersand ends it only where another member or a space follows. */
const BARE = /(?:[^\s"'`,;&<>()[\]{}\\]|[,;&](?=\w)(?![\w.%;[\]-]{1,64}[=:])){1,16384}/y;
const REST_OF_LINE = /(?:[^\r\n"'\\]|(?<==)"[^\s",]{1,4096}"){1,16384}/y;
const BARE_AFTER: Partial<Record<Separator, RegExp>> = {
  tagged: /[^<\n]+/y,
  alternateQuote: new RegExp(`(?:(?!${ALTERNATE_QUOTE})[^\\r\\n"]){1,16384}`, 'y'),
  encoded: /(?:[\w.~+-]|%(?!2[26])[\dA-F]{2}){1,16384}/iy,
  prose: /[!#-&*+\--:=?-Z^_a-z|~]{0,16384}[!#-&*+\-/-9=?-Z^_a-z|~]/y,
};
const ENVIRONMENT_VALUE = /[^\s"'`\\$][^\s"'`\\]{0,16384}(?=[\r\n"']|$)/y;
const CODE = /^(?:os|process|self|this|config|settings|env|args)\./;
/** Words up to the end of a line or its comment. A flag, a path or another member among them makes it a command or a log. */
const PHRASE =
  /(?:: {1,40}| ?= ?)([^\s"'`\\$<>[{(|#][^\s"'`\\]{0,64}(?: [^\s"'`\\=:#./|&<>({[-][^\s"'`\\=:]{0,64}){1,31})(?= {0,40}(?:[\r\n]|$| #)|["'](?!\w))/dy;
const COOKIE_FLAG = /\s-b (?:["']|([\w.-]+=[^\s"'\\]+))/dg;

/** A secret's name, with its flat offsets. */
type Name = SecretName & Range;

interface Value extends Range {
  /** It could as well be prose, code or the next item of a list, so it must look like a secret. */
  isUnsure: boolean;
}

function quotedValue(flat: UnescapedText, name: Name, separator: Separator, opening: number): Value | undefined {
  const { text } = flat;
  const isWholePair = text[name.end] === text[opening] && flat.depthAt(name.end) === flat.depthAt(opening);
  if (!isWholePair && isClosing(flat, opening)) return undefined;
  const { start, end, next } = quoted(flat, opening);
  if (separator === 'listed' && /^\s?:/.test(text.slice(next, next + 2))) return undefined;
  return { start, end, isUnsure: !name.isFlag && (separator === 'listed' || separator === 'spaced') };
}

function bareValue(flat: UnescapedText, name: Name, separator: Separator, at: number): Value | undefined {
  const { text } = flat;
  const lead = text.slice(at, at + 100);
  const before = text.slice(Math.max(0, name.start - 40), name.start);
  const isLineStart = /(?:^|[\n<>"'])[ \t-]*$/.test(before);
  const isWholeLine = (/cookie$/i.test(name.text) ? /^[\w.-]+=/ : /^(?:Digest |AWS4-|OAuth |Token \w+=")/).test(lead);
  const isVariable = /(?:^|[\n"']|export )$/.test(before) && /^[A-Z\d_]+=$/.test(text.slice(name.start, at));
  const scheme = isWholeLine ? '' : schemeOf(lead, name.text);
  const bare =
    (isVariable && matchAt(ENVIRONMENT_VALUE, text, at)?.[0]) ||
    matchAt(isWholeLine ? REST_OF_LINE : (BARE_AFTER[separator] ?? BARE), text, at + scheme.length)?.[0];
  if (!bare || bare.startsWith('--') || CODE.test(bare)) return undefined;
  const end = at + scheme.length + bare.length;
  if (/[([]/.test(text[end] ?? '') || (separator === 'below' && bare.endsWith(':'))) return undefined;

  const isOwnLine = isLineStart && /^["'\r\n]?$/.test(text[end] ?? '');
  const isHeader = name.text.includes('-') && bare.length >= 8;
  const isNumber = /^\d+$/.test(bare) && /["']/.test(text.charAt(name.end));
  const isAssigned =
    separator === 'assigned' && (isOwnLine || isHeader || scheme !== '' || isNumber || text[at - 1] === '=');
  const isSure =
    isAssigned || name.isFlag || isWholeLine || ['tagged', 'encoded', 'alternateQuote'].includes(separator);
  return { ...flat.rawRange(at, end), isUnsure: !isSure };
}

function isLikelySecret(value: string, isUnsure: boolean, name: Name, separator: Separator): boolean {
  if (!isSecretUnder(name, value)) return false;
  if (!isUnsure) return true;
  const secret = value.slice(schemeOf(value, name.text).length);
  // Two strings in a row are mostly two names, as in `required`, and two words in a row are mostly prose.
  if (separator === 'listed') return secret !== value || (name.text.includes('-') && looksLikeKey(value));
  if (separator === 'spaced' || separator === 'below') return looksLikeKey(secret);
  return name.confidence === 'code' || looksRandom(secret);
}

/** The value that follows a name, if it is a secret. */
function secretAfter(flat: UnescapedText, name: Name): Range | undefined {
  const { text, raw } = flat;
  for (const [separator, pattern] of Object.entries(SEPARATORS) as [Separator, RegExp][]) {
    const gap = matchAt(pattern, text, name.end)?.[0];
    if (!gap || (separator === 'listed' && text[name.start - 1] !== text[name.end])) continue;
    const at = name.end + gap.length;
    const opening =
      separator === 'tagged' || separator === 'alternateQuote' ? undefined : matchAt(OPENING, text, at)?.[0];
    const value = opening
      ? quotedValue(flat, name, separator, at + opening.length - 1)
      : bareValue(flat, name, separator, at);
    if (!value) continue;
    const isModelToken = /^"\s?,\s*"logprob"/.test(unescapeAll(raw.slice(value.end, value.end + 80)));
    const content = unescapeAll(raw.slice(value.start, value.end));
    return !isModelToken && isLikelySecret(content, value.isUnsure, name, separator) ? value : undefined;
  }
  return undefined;
}

/** An unquoted password of several words that has a line to itself, as in YAML and env files. */
function phraseAfter(flat: UnescapedText, name: Name): Range | undefined {
  if (name.confidence !== 'certain' || !/pass|pw|phrase|mnemonic|secret/i.test(name.text)) return undefined;
  const before = flat.text.slice(Math.max(0, name.start - 40), name.start);
  const phrase = /(?:^|[\n"'])[ \t-]*(?:export )?$/.test(before) && matchAt(PHRASE, flat.text, name.end);
  const range = phrase ? phrase.indices?.[1] : undefined;
  return range && !isProse(flat.text.slice(...range)) ? flat.rawRange(...range) : undefined;
}

function* namesIn(text: string): Iterable<Name> {
  for (const { 0: ending, index } of text.matchAll(NAME_END)) {
    const end = index + ending.length;
    const before = text.slice(Math.max(0, end - MAX_NAME_LENGTH), index);
    const start = index - before.length + before.search(NAME_START);
    const name = secretName(text.slice(start, end), text.slice(Math.max(0, start - 12), start));
    if (name) yield { ...name, start, end };
  }
}

/** The values that stand under a secret's name, in JSON, literals, headers, URLs, commands and tags. */
export function* namedSecrets(flat: UnescapedText): Iterable<SecretMatch> {
  const { text, raw } = flat;
  let doneUpTo = 0;
  for (const name of namesIn(text)) {
    if (flat.rawRange(name.end, name.end).start <= doneUpTo) continue;
    yield* secretsInPair(flat, name, name);
    const record = matchAt(RECORD, text, name.end)?.[0];
    if (record) yield* secretsInRecord(flat, name.end + record.length - 1, name);
    // Its first word is judged alone too, since the rest may be a command: `PGPASSWORD=x psql`.
    const phrase = phraseAfter(flat, name);
    if (phrase) yield { ...phrase, kind: name.text };
    const value = record ? undefined : secretAfter(flat, name);
    if (!value) continue;
    doneUpTo = value.end;
    yield* secretsInValue(raw, value, name.text);
  }
  for (const { 0: flag, index, indices } of text.matchAll(COOKIE_FLAG)) {
    const value = indices?.[1] ? flat.rawRange(...indices[1]) : quoted(flat, index + flag.length - 1);
    if (raw.slice(value.start, value.end).includes('=')) yield* secretsInValue(raw, value, 'cookie');
  }
}
