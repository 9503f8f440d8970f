import type { Range } from '../../json/passage';
import { ColumnReader } from './columns';
import { isSecretUnder, namesIn, type SecretName } from './names';
import { unescapeAll, type UnescapedText } from './unescaped-text';
import { isClosing, matchAt, quoted, schemeOf, secretsInValue, type SecretMatch } from './values';
import { isCode, isProse, isStatus, looksLikePassword } from './words';

/** Whatever stands between a name and its value: punctuation, layout, tags, `[ref=e1]`, types and linking words. */
const GAP =
  /\]?(?:["'`](?!\w))?(?:(?<=["\]] )\[[\w=]+\]|(?<=<[\w:]{1,64})(?: \w+="[^"\n]*")+>|->|\.{4}\.*|(?<== )[A-Z]\w*::\w+\(|<\/?\w[^<>\n]{0,80}>|\s+|\[[\d;]+m|:-(?=\w)|\*\*|\?\?|- |(?<=[|>])-|[:=>,|()[\]：はを]|(?<= )(?:is|or)(?=[ :])|(?<=: )[\w[\]]+(?= = ["'])|SecretStr\(|[bru$@](?=["'])|""(?="\w)){0,24}/y;
/** An unquoted value is judged by its start, because a rejected one is read again for each name inside it. */
const JUDGED_LENGTH = 256;
const BARE = new RegExp(String.raw`(?:[^\s"\x60<]|<(?!\/|[a-z]+[ />])){1,${JUDGED_LENGTH}}`, 'y');
const REST_OF_BARE = /[^\s"'`<]+/y;
/** Where the next member, parameter or string starts. */
const BARE_END = /[,;&][\w .[\]-]{1,64}[=:]|'(?![a-z\d])|(?<=[ -~])[ぁ-ん。]/i;
const FIELD_END = /[ \t]*(?:[\r\n"'`<|,;)}\]]|$| #| [\w.-]+[=:])|\.(?:["\n]|$)/y;
const LINE_END = /[ \t]*(?:[\r\n"']|$)/y;
/** More words, up to the end of a line or its comment. A flag, a path or a member among them makes it a command. */
const MORE_WORDS = /(?: [^\s"'`\\=:#./|&<>({[-][^\s"'`\\=:]*)+?(?= *(?:[\r\n]|$| #)|["'](?!\w))/y;
const REST_OF_LINE = /[^\r\n"'\\]+/y;
/** A member or method that has the value of the record that a name labels. */
const VALUE_KEY =
  /(?:\b(?:\w*[vV]alue|default|const|examples?|new|old|(text|content))(?=["']? ?[:=])|\.(?:fill|type|send_?[kK]eys)(?=\())/g;
const RECORD_END = /[}>]|\n\s*- |\b(?:name|key|selector|element|properties)["']? ?:|\n\n/;
const LABEL =
  /(?:\b(name|\w*[kK]ey|header|id|type|variable)|(label|field|element|selector|placeholder|target))["']? ?[:= ] ?(?:["'][^"'\n]{0,40})?$|\(["'][^()\n]{0,40}$|, ["']$/i;
const END_OF_LABEL = /[\]*:]?(?: (?:input|field|text ?box)){0,3}(?:["'\r\n])/iy;
const OPENS_RECORD = /["']? ?[:=]\s*\{/y;
const OPENS_LIST = /["']?:\s*\[/y;
const NEXT_ITEM = /,\s*["']/y;
/** How far a value is searched from its name. */
const RECORD_LENGTH = 600;
const SENTENCE = /\s*[^\n}]{0,100}/y;

/** A value with raw offsets. */
interface Value extends Range {
  /** The flat offset after it. */
  next: number;
  /** The layout shows that it belongs to the name. Otherwise it could be prose, code or the next item of a list. */
  isSure: boolean;
}

const textBefore = ({ text }: UnescapedText, at: number, length: number): string =>
  text.slice(Math.max(0, at - length), at);
const contentOf = ({ raw }: UnescapedText, { start, end }: Range): string => unescapeAll(raw.slice(start, end));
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
  if (gap.includes(',')) {
    const isArgument = /\(b?["'][#.]?$/.test(before) && !/^\s*,\s*["']/.test(after);
    return { ...value, isSure: /^["'],\s*b?$/.test(gap) && (name.isFlag || isArgument || name.text.includes('-')) };
  }
  const isStatement = name.isFlag || /^(?:set|with)|^[A-Z_]+$|\.set/.test(name.text);
  return { ...value, isSure: /[:=>|?：]|is|or/.test(gap) || isStatement };
}

/** The length of an unquoted value, without the punctuation of the text around it. */
function bareLength(written: string, isLiteral: boolean): number {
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
  const isAssigned = /[:=>|：]/.test(gap);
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
  } else if (/is|[はを]/.test(gap)) isSure = (endsField || name.confidence === 'code') && !isStatus(word);
  else {
    const isDirective = /_|\wpass/i.test(name.text) || /login \S+ $/.test(before);
    isSure = /^\s+$/.test(gap) && (name.isFlag || (isDirective && endsLine && !isStatus(word)));
  }
  // `password=password` passes a variable.
  if (word === name.text.split('.').at(-1) && gap.includes('=')) return undefined;
  return { ...flat.rawRange(from, next), next, isSure };
}

/** The secret that follows the flat offset `name.end`. */
function secretAfter(flat: UnescapedText, name: SecretName): Value | undefined {
  const gap = matchAt(GAP, flat.text, name.end)?.[0] ?? '';
  const isEmptyElement = /^>\s*<\//.test(gap) || (flat.text[name.start - 1] === '/' && gap.startsWith('>'));
  if (gap === '' || isEmptyElement) return undefined;
  const at = name.end + gap.length;
  const isQuoted = /["'`]/.test(flat.text.charAt(at));
  const value = isQuoted ? quotedValue(flat, name, gap, at) : bareValue(flat, name, gap, at);
  if (!value) return undefined;
  const content = contentOf(flat, value);
  const secret = content.slice(schemeOf(content, name.text).length);
  const isCookies = /cookie$/i.test(name.text) && content.includes('=');
  if (!isCookies && !(isSecretUnder(name, secret) && (value.isSure || looksLikePassword(secret)))) return undefined;
  if (isQuoted || secret.length < JUDGED_LENGTH / 2) return value;
  const next = value.next + bareLength(matchAt(REST_OF_BARE, flat.text, value.next)?.[0] ?? '', true);
  return { ...value, ...flat.rawRange(at, next), next };
}

/** The values of a record that the name labels or opens: a header, a form field, a variable or a schema. */
function* secretsInRecord(flat: UnescapedText, name: SecretName): Iterable<Value> {
  const { text } = flat;
  const label = matchAt(END_OF_LABEL, text, name.end) && LABEL.exec(textBefore(flat, name.start, 64));
  if (!label && !matchAt(OPENS_RECORD, text, name.end)) return;
  const before = label ? textBefore(flat, name.start, RECORD_LENGTH) : '';
  const opening = Math.max(before.lastIndexOf('{'), before.lastIndexOf('<'));
  const isOpen = opening !== -1 && !/[}>]/.test(before.slice(opening));
  const start = isOpen ? name.start - before.length + opening : name.end;
  // The brackets in `anyOf` do not end the schema.
  const after = text
    .slice(name.end, name.end + RECORD_LENGTH)
    .replace(/\[\s*\{[^[\]]*\]/g, ({ length }) => ' '.repeat(length));
  const end = name.end + (RECORD_END.exec(after)?.index ?? after.length);
  for (const { 0: key, 1: typedText, index } of text.slice(start, end).matchAll(VALUE_KEY)) {
    if (typedText && !label?.[2]) continue;
    const member = { ...name, start: start + index, end: start + index + key.length, isFlag: key.startsWith('.') };
    const value = secretAfter(flat, member);
    if (value) yield value;
  }
}

/** The first likely password in the rest of the sentence. */
function secretNear(flat: UnescapedText, name: SecretName): Range | undefined {
  const sentence = matchAt(SENTENCE, flat.text, name.end)?.[0].split(/",\s*"/, 1)[0] ?? '';
  for (const { index } of sentence.matchAll(/(?<![^\s"'`:([])[^\s"'`:([]/g)) {
    const at = name.end + index;
    const written = /^[^\s"'`\\<:]*/.exec(flat.text.slice(at, at + RECORD_LENGTH))?.[0] ?? '';
    const word = written.slice(0, bareLength(written, false));
    const isKey = /^["']? ?:/.test(flat.text.slice(at + written.length, at + written.length + 3));
    if (index > 0 && !isKey && looksLikePassword(word) && !isCode(word)) return flat.rawRange(at, at + word.length);
  }
  return undefined;
}

function nextItem(flat: UnescapedText, { next }: Value): Value | undefined {
  const gap = matchAt(NEXT_ITEM, flat.text, next)?.[0];
  return gap ? { ...quoted(flat, next + gap.length - 1), isSure: true } : undefined;
}

/** The values that follow or belong to a secret's name. */
export function* namedSecrets(flat: UnescapedText): Iterable<SecretMatch> {
  const columns = new ColumnReader(flat);
  let doneUpTo = 0;
  for (const name of namesIn(flat.text)) {
    if (name.end <= doneUpTo) continue;
    const values: Range[] = [...secretsInRecord(flat, name), ...columns.secretsUnder(name)];
    const isList = matchAt(OPENS_LIST, flat.text, name.end) !== null;
    for (let value = secretAfter(flat, name); value; value = isList ? nextItem(flat, value) : undefined) {
      values.push(value);
      doneUpTo = value.next - 1;
    }
    const near = values.length === 0 && name.confidence === 'certain' && secretNear(flat, name);
    for (const range of near ? [near] : values) yield* secretsInValue(flat.raw, range, name.text);
  }
}
