import type { Range } from '../../json/passage';
import { ColumnReader } from './columns';
import { bareLength, contentOf, secretAfter, textBefore, type Value } from './following-value';
import { namesIn, type SecretName } from './names';
import type { UnescapedText } from './unescaped-text';
import { matchAt, quoted, secretsInValue, type SecretMatch } from './values';
import { isCode, isProse, isUnusual, looksLikePassword } from './words';

/** How far a value is searched from its name. */
const RECORD_LENGTH = 600;
/** A member, flag or method that has the value of a record. The group marks those that often have other text. */
const VALUE_KEY =
  /\b(?:\w*[vV]alue|val|default|const|examples?|new|old|(text|content|input|keys|data|answer))(?=["']? ?[:=])|--(?:[a-z]+-)?(?:value|body|string|data)\b|\bsend(?:line)?(?=[ (]["'])|(?<=\.)(?:fill|type|press\w+|(?:send|set)_?(?:[kK]eys|[vV]alue|[tT]ext))(?=\()/g;
const RECORD_EDGE = /\}(?!\))|(?<![=-]|label)>|\s- |\n\n/;
const RECORD_START = new RegExp(String.raw`^[^]*(?:[{<]|${RECORD_EDGE.source})`);
const RECORD_END = new RegExp(String.raw`${RECORD_EDGE.source}|\b(?:name|key|selector|element|properties)["']? ?:`);
/** After a name that labels a record. With the group, the record or the command's flags come after the name. */
const END_OF_LABEL =
  /(["']? ?[:=]\s*[{\n]|[^\n"]{0,80}? --[a-z])|[\]*:]?(?: (?:input|field|(?:text ?)?box)){0,3}(?:["'](?! ?[:=]|\w)|[\r\n<]|$|, \w+[:=])/iy;
/** What stands before the next item of a list, and between an old and a new value. */
const NEXT_ITEM = /,\s*(?=["'])/y;
const NEW_VALUE = / (?:->|→) (?=["'])/y;
const OPENS_LIST = /["']? ?[:=]\s*\[/y;
/** Every member of such a record is a secret. */
const COLLECTION = /(?:secrets|passwords|tokens|keys|stringData)$/i;
const ANY_KEY = /[\w.-]{1,64}(?=["']? ?[:=])/g;
/** How far a word can be from a name in the same statement. */
const STATEMENT_LENGTH = 100;
/** A line break, or the edge of the JSON string that has the statement. */
const STATEMENT_EDGE = /\n|"[,:]\s*["{[]|"\}/;
/** Before a string that has another key, or is the key of a lookup. */
const OTHER_OWNER = /(?:\w["']?(?:=|: ?)|[\w)]\[|(?:get|env|fetch|read|load|require)\w*\()["'`]$/i;

/** The values of a record that the name labels or opens: a header, a form field, a command or a schema. */
function* secretsInRecord(flat: UnescapedText, name: SecretName): Iterable<Range> {
  const { text } = flat;
  const ending = matchAt(END_OF_LABEL, text, name.end);
  if (!ending) return;
  const isKey = ending[1] !== undefined;
  const before = isKey ? '' : textBefore(flat, name.start, RECORD_LENGTH);
  const start = name.start - before.replace(RECORD_START, '').length;
  // The brackets in `anyOf` do not end the schema.
  const after = text
    .slice(name.end, name.end + RECORD_LENGTH)
    .replace(/\[\s*\{[^[\]]*\]/g, ({ length }) => ' '.repeat(length));
  const end = name.end + (RECORD_END.exec(after)?.index ?? after.length);
  const isCollection = isKey && !ending[0].includes('--') && COLLECTION.test(name.text);
  const keys = [...text.slice(start, end).matchAll(isCollection ? ANY_KEY : VALUE_KEY)];
  const earlier = keys.filter(({ index }) => start + index < name.start).length;
  // A record has few value keys. Without this limit, records with no edge between them would be read many times.
  const nearest = isCollection ? keys : keys.slice(Math.max(0, earlier - 2), earlier + 3);
  for (const { 0: key, 1: isText, index } of nearest) {
    const at = start + index;
    const isFlag = key.startsWith('--') || text[at - 1] === '.';
    const value = secretAfter(flat, { ...name, start: at, end: at + key.length, isFlag });
    if (!value || (at < name.start && value.next > name.start)) continue;
    const content = contentOf(flat, value);
    if (isCollection && !isUnusual(content) && !looksLikePassword(content)) continue;
    // The result of a tool that is named `reset_password` is not a password.
    if (isText && (isKey || /\s/.test(content) || /"(?:role|tool_call_id)"/.test(before + after))) continue;
    yield value;
  }
}

/** The value after the name, and those that continue it. */
function* valuesAfter(flat: UnescapedText, name: SecretName): Iterable<Value> {
  const separator = matchAt(OPENS_LIST, flat.text, name.end) ? NEXT_ITEM : NEW_VALUE;
  for (let value = secretAfter(flat, name); value;) {
    yield value;
    const gap: string | undefined = matchAt(separator, flat.text, value.next)?.[0];
    value = gap ? { ...quoted(flat, value.next + gap.length), isSure: true } : undefined;
  }
}

/** The words of the name's statement that are likely its value: passwords, and unusual words in quotes or at the end. */
function* secretsNear(flat: UnescapedText, name: SecretName): Iterable<Range> {
  const head = textBefore(flat, name.start, STATEMENT_LENGTH).split(STATEMENT_EDGE).at(-1) ?? '';
  const tail =
    flat.text
      .slice(name.end, name.end + STATEMENT_LENGTH)
      .replace(/^\s+/, (space) => ' '.repeat(space.length))
      .split(STATEMENT_EDGE, 1)[0] ?? '';
  const statement = head + ' '.repeat(name.end - name.start) + tail;
  for (const { index } of statement.matchAll(/(?<![^\s"'`:([])[^\s"'`:([]{6}/g)) {
    const at = name.start - head.length + index;
    const rest = flat.text.slice(at, at + RECORD_LENGTH);
    // A caret before a quote is an escape of cmd.exe.
    const written = /^(?:[^\s"'`\\<:^]|\^(?=\w))*/.exec(rest)?.[0] ?? '';
    const word = written.slice(0, bareLength(written, false));
    const [before, after] = [statement.slice(0, index), rest.slice(word.length)];
    if (at === name.end || /^["']? ?:/.test(after) || isCode(word)) continue;
    const isQuoted = /["']$/.test(before) && before.endsWith(after.charAt(0)) && !OTHER_OWNER.test(before);
    // Unlike prose, a command has an identifier or a number before its last argument.
    const command = at > name.end ? flat.text.slice(name.start, at) : '';
    const isLastArgument =
      /^[\w .@-]+ $/.test(command) && /[_\d]/.test(command) && !isProse(command) && /^(?:["\n]|$)/.test(after);
    const isSecret = looksLikePassword(word)
      ? isQuoted || at > name.end
      : isUnusual(word) && (isQuoted || isLastArgument);
    if (isSecret) yield flat.rawRange(at, at + word.length);
  }
}

/** The values that follow or belong to a secret's name. */
export function* namedSecrets(flat: UnescapedText): Iterable<SecretMatch> {
  const columns = new ColumnReader(flat);
  let doneUpTo = 0;
  for (const name of namesIn(flat.text)) {
    if (name.end <= doneUpTo) continue;
    const following = [...valuesAfter(flat, name)];
    doneUpTo = (following.at(-1)?.next ?? 0) - 1;
    const values = [...secretsInRecord(flat, name), ...columns.secretsUnder(name), ...following];
    if (values.length === 0 && name.confidence === 'certain') values.push(...secretsNear(flat, name));
    for (const range of values) yield* secretsInValue(flat.raw, range, name.text);
  }
}
