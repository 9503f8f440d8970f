import type { Range } from '../../json/passage';
import { isSecretUnder, type SecretName } from './names';
import { unescapeAll, type UnescapedText } from './unescaped-text';
import { isClosing, matchAt, quoted, schemeOf } from './values';
import { isCode, isOrdinary, isProse, isUnusual, looksLikePassword } from './words';

const LINKING_WORD =
  /(?<= )(?:is|was|or|es|est|ist|lautet|é|now|[iI]t's|(?<=(?:set|chang|updat)[^\n"]{1,40})to)(?=[ :])|[はを是为為]/i;
/** What can stand between a name and its value. */
const GAP_PARTS = [
  // Tags, the rest of the name's own tag, and `[ref=e1]`.
  /<!\[CDATA\[|<\/?\w[^<>\n]{0,80}>|(?<=<[\w:]{1,64})(?: \w+="[^"\n]*")+>|(?<=["\]] )\[[\w=]+\]|\[[\d;]+m/,
  // Punctuation, layout and dot leaders.
  /\s+|->|\.{3,}|(?: ?[.·…_]){3,}|:-(?=\w)|\*\*|\?[?= ]|[-–—] |(?<=[|>])-|[:=>,|()[\]：→│]/,
  LINKING_WORD,
  // The prefix or the constructor of a string.
  /(?:[bru$@]|(?<== ?)[A-Z][\w:.]{1,40}\()(?=["'])|(?:""|'')(?=["']\w)/,
];
/** Says which secret is meant: `for the staging server`, `(again)`, or a type before `=`. */
const QUALIFIER =
  / (?:for|of|on|de|du|für) (?:'[^\s']{1,80}'|[^\n:=",;]){1,60}?(?=:| is )| \([\w ]{1,40}\)(?=:)|:? [\w&?[\]<>|]{1,24}(?= = )/;
const GAP = new RegExp(
  String.raw`\]?(?:["'\x60](?!\w))?(${QUALIFIER.source})?(?:${GAP_PARTS.map(({ source }) => source).join('|')}){0,24}`,
  'y',
);
const ASSIGNS = /[:=>|：→│·…]|\?\?|[._] ?[._]/;
/** An unquoted value is judged by its start, because a rejected one is read again for each name inside it. */
const JUDGED_LENGTH = 256;
const BARE = new RegExp(String.raw`(?:[^\s"\x60<]|<(?!\/|[a-z]+[ />])){1,${JUDGED_LENGTH}}`, 'y');
const REST_OF_BARE = /[^\s"'`<]+/y;
/** Where the next member, parameter or string starts. */
const BARE_END = /[,;&][\w .[\]-]{1,64}[=:]|'(?![a-z\d])|(?<=[ -~])[ぁ-ん。，]/i;
const FIELD_END = /[ \t]*(?:[\r\n"'`<|,;)}\]]|$| #| [\w.-]+[=:])|\.(?:["\n]|$)/y;
const LINE_END = /[ \t]*(?:[\r\n"']|$)/y;
/** More words, up to the end of a line or its comment. A flag, a path or a member among them makes it a command. */
const MORE_WORDS = /(?: [^\s"'`\\=:#./|&<>({[-][^\s"'`\\=:]*)+?(?= *(?:[\r\n]|$| #)|["'](?!\w))/y;
const REST_OF_LINE = /[^\r\n"'\\]+/y;

/** A value with raw offsets. */
export interface Value extends Range {
  /** The flat offset after it. */
  next: number;
  /** The layout shows that it belongs to the name. Otherwise it could be prose, code or the next item of a list. */
  isSure: boolean;
}

export const textBefore = ({ text }: UnescapedText, at: number, length: number): string =>
  text.slice(Math.max(0, at - length), at);
export const contentOf = ({ raw }: UnescapedText, { start, end }: Range): string => unescapeAll(raw.slice(start, end));
const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function quotedValue(flat: UnescapedText, name: SecretName, gap: string, at: number): Value | undefined {
  const isPair = /^["']\s*:/.test(gap) && flat.depthAt(name.end) === flat.depthAt(at);
  if (!isPair && isClosing(flat, at)) return undefined;
  const value = quoted(flat, at);
  const after = flat.text.slice(value.next, value.next + 24);
  // It is the next key, or a token of a model's output.
  if (/^ ?:(?!-)|^,\s*"logprob"/.test(after)) return undefined;
  const before = textBefore(flat, name.start, 200);
  if (/:\s*\[/.test(gap)) {
    return { ...value, isSure: !isProse(contentOf(flat, value)) && !/depend\w+["']?:\s*\{[^{}]*$/.test(before) };
  }
  // A docstring after a function's last parameter.
  if (gap.includes('\n') && isProse(contentOf(flat, value))) return undefined;
  if (gap.includes(',')) {
    const isArgument = /(?:\(|[[,]\s*\[)b?["'][#.]?$/.test(before) && !/^\s*,\s*["']/.test(after);
    return { ...value, isSure: /^["'],\s*b?$/.test(gap) && (name.isFlag || isArgument || name.text.includes('-')) };
  }
  const isStatement =
    name.isFlag ||
    (name.confidence === 'certain' && /^["']? +$/.test(gap) && flat.text[at] !== '`') ||
    /^(?:set|with)|^[A-Z_]+$|\.set/.test(name.text);
  return { ...value, isSure: ASSIGNS.test(gap) || LINKING_WORD.test(gap) || isStatement };
}

/** The length of an unquoted value, without the punctuation of the text around it. */
export function bareLength(written: string, isLiteral: boolean): number {
  let value = written.slice(0, BARE_END.exec(written)?.index);
  let unopened = countOf(value, /[)\]}]/g) - countOf(value, /[([{]/g);
  while (
    /[,;]$/.test(value.slice(-1)) ||
    (!isLiteral && value.endsWith('.')) ||
    (/[)\]}]/.test(value.slice(-1)) && unopened-- > 0)
  ) {
    value = value.slice(0, -1);
  }
  return value.length;
}

function bareValue(flat: UnescapedText, name: SecretName, gap: string, from: number): Value | undefined {
  const { text } = flat;
  if (gap.includes(',') || text[from] === '{') return undefined;
  const lead = text.slice(from, from + 100);
  const cookies = /cookie$/i.test(name.text) && /^[\w.-]+=/.test(lead) && matchAt(REST_OF_LINE, text, from)?.[0];
  if (cookies) return { ...flat.rawRange(from, from + cookies.length), next: from + cookies.length, isSure: true };
  const at = from + schemeOf(lead, name.text).length;
  const written = matchAt(BARE, text, at)?.[0] ?? '';
  const isAssigned = ASSIGNS.test(gap);
  let next = at + bareLength(written, isAssigned);
  const word = text.slice(at, next);
  if (!word || word.startsWith('--') || word.endsWith(':') || isCode(word)) return undefined;

  const before = textBefore(flat, name.start, 60);
  const endsLine = matchAt(LINE_END, text, next) !== null;
  const endsField = matchAt(FIELD_END, text, next) !== null;
  let isSure: boolean;
  if (gap.includes('\n'))
    isSure = /[|>]|- |["']\r?\n\r?\n/.test(gap) && endsField && !/^\w+=[^=]/.test(word) && !/^\s*\|/.test(gap);
  else if (isAssigned) {
    // A header line, a variable or a YAML member can have a value of several words.
    const hasOwnLine =
      /(?:^|[\n"'→\t])[ +-]*(?:export )?$/.test(before) && /pass|pw|phrase|mnemonic|secret/i.test(name.text);
    const more = (hasOwnLine && !looksLikePassword(word) && matchAt(MORE_WORDS, text, next)?.[0]) || '';
    const isPhrase = more !== '' && !isProse(word + more);
    if (isPhrase) next += more.length;
    isSure =
      isPhrase ||
      endsField ||
      word.length > JUDGED_LENGTH / 2 ||
      gap.endsWith('=') ||
      at > from ||
      (name.text.includes('-') && word.length >= 8);
  } else if (LINKING_WORD.test(gap)) isSure = (endsField || name.confidence === 'code') && !isOrdinary(word);
  else {
    const isDirective = /[_.]|\wpass/i.test(name.text) || /login \S+\s+$/.test(before);
    isSure = /^\s+$/.test(gap) && (name.isFlag || (isDirective && endsLine && !isOrdinary(word)));
  }
  // In prose, only the word itself can show that it is the value.
  const isOwnValue = gap.includes('\n') ? endsLine : !/[([]/.test(gap);
  isSure ||=
    (name.confidence === 'certain' || (/^p[aw]/i.test(name.text) && endsLine)) && isOwnValue && isUnusual(word);
  // `password=password` passes a variable.
  if (word === name.text.split('.').at(-1) && gap.includes('=')) return undefined;
  return { ...flat.rawRange(from, next), next, isSure };
}

/** The secret that follows the flat offset `name.end`. */
export function secretAfter(flat: UnescapedText, name: SecretName): Value | undefined {
  const { 0: gap = '', 1: qualifier = '' } = matchAt(GAP, flat.text, name.end) ?? [];
  const isEmptyElement = /^>\s*<\//.test(gap) || (flat.text[name.start - 1] === '/' && gap.startsWith('>'));
  if (gap === '' || isEmptyElement) return undefined;
  const at = name.end + gap.length;
  const isQuoted = /["'`]/.test(flat.text.charAt(at));
  const value = isQuoted ? quotedValue(flat, name, gap, at) : bareValue(flat, name, gap, at);
  if (!value) return undefined;
  const content = contentOf(flat, value);
  const secret = content.slice(schemeOf(content, name.text).length);
  const isCookies = /cookie$/i.test(name.text) && content.includes('=');
  // After a qualifier, a plain word is often a description: "The password of the user: optional".
  const isSure = value.isSure && (qualifier === '' || isQuoted || isUnusual(secret));
  if (!isCookies && !(isSecretUnder(name, secret) && (isSure || looksLikePassword(secret)))) return undefined;
  if (isQuoted || secret.length < JUDGED_LENGTH / 2) return value;
  const next = value.next + bareLength(matchAt(REST_OF_BARE, flat.text, value.next)?.[0] ?? '', true);
  return { ...value, ...flat.rawRange(at, next), next };
}
