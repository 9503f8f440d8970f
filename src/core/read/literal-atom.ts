import type { Cursor, Language } from './cursor';
import type { GapKind } from './rewrite';

export const NAME = /[\p{L}_$][\p{L}\d_$]*(?:(?:\.|::)[\p{L}_$][\p{L}\d_$]*){0,12}/uy;
/** Text that marks omitted members, such as `...` or `[truncated]`. */
export const ELISION =
  /<\.\.\. ?\d+ (?:more|items?) [^<>\n]{0,30}>|(?:\.{3,9}|…)?[[(<](?:\.\.\.|…)? ?(?:\+?\d+ \w+ )?(?:truncated|omitted|snip(?:ped)?)\b[^\])>\n]{0,40}[\])>](?:\.\.\.|…)?|(?:\.{2,99}|…+)(?: ?\(?\d+ more \w+\)?(?: ?\.\.\.)?| ?(?:truncated|omitted)\b|[a-z_$][\w$.]*)?/iy;

const NUMBER = /([+-]?)(?:(0[xob][\da-f_]+)|(?=\.?\d)([\d_]*)(?:\.(?!\.)([\d_]*))?(e[+-]?\d+)?)n?(?![\w:-])/iy;
const JS_DATE = /\d{4}-\d\d-\d\dT[\d:.]+Z/y;
const DATETIME =
  /(?:datetime\.)?date(time)?\((\d+(?:, \d+){2,6})(?:, tzinfo=([^()\n]{1,60}(?:\([^()\n]{0,60}\))?))?\)/y;
const ENUM_REPR = /<[\w.]+\.(\w+): (?:'([^'\\\n]*)'|-?\d+)>/y;
const ENUM_NAME = /(?:^|\.)[A-Z]\w*\.([A-Z][A-Z\d_]*)$/;
const SYMBOL = /:(\w+)/y;
const WORDS = new Map<string, [json: string, language?: Language]>([
  ['true', ['true']],
  ['false', ['false']],
  ['null', ['null']],
  ['True', ['true', 'Python']],
  ['False', ['false', 'Python']],
  ['None', ['null', 'Python']],
  ['Null', ['null']],
  ['nil', ['null', 'Ruby']],
  ['undefined', ['null', 'JavaScript']],
]);
const PRINTED_OBJECT = /\[(?!True|False|None)(?:Object: null prototype|object Object|Object \.\.\.|[A-Z][a-z]\w*)\]/y;
const PLACEHOLDERS: [RegExp, json: string, GapKind, Language?][] = [
  [/\[Array(?:\(\d+\))?\]|Array\(\d+\)/y, '[]', 'elided', 'JavaScript'],
  [/\[(?:Function|AsyncFunction|class|Getter|Setter|Circular)\b[^\]\n]{0,200}\]/y, 'null', 'opaque', 'JavaScript'],
  [PRINTED_OBJECT, '{}', 'elided', 'JavaScript'],
  [/<Max depth>|<Recursion on [^<>\n]{0,80}>|<\.\.\.[^<>\n]{0,80}>/y, 'null', 'elided', 'Python'],
  [ELISION, 'null', 'elided'],
  [/#?<(?:[^<>\n]|<[^<>\n]{0,200}>){1,400}>/y, 'null', 'opaque'],
  [/-$/y, 'null', 'cut'],
  [/\$\{[^{}\n]{0,200}\}|\{\{[^{}\n]{0,200}\}\}|-(?:Infinity|inf)\b/y, 'null', 'code'],
];

/** Rewrites a placeholder such as `[Object]` or `${name}` as a gap. Returns false if there is none. */
export function readPlaceholder(cursor: Cursor): boolean {
  for (const [pattern, json, gap, language] of PLACEHOLDERS) {
    if (!cursor.replaceMatch(pattern, json, gap)) continue;
    if (language) cursor.language = language;
    return true;
  }
  return false;
}

const ERROR_NAME = String.raw`\w{0,80}(?:Error|Exception)(?: \[\w{1,80}\])?: `;
const ERROR_WITH_STACK = new RegExp(
  String.raw`${ERROR_NAME}[^]{0,8000}?(?:\n +(?:at|\.\.\. \d+ lines) [^\n]{0,500}[^\s,{]\r?){1,200}`,
  'y',
);
const bracketed = (inner: string): string => String.raw`(?:[^[\]]|\[${inner}\]){0,8000}`;
const ERROR_IN_BRACKETS = new RegExp(String.raw`\[${ERROR_NAME}${bracketed(bracketed(bracketed('')))}\]`, 'y');

/** Node prints an error's message and stack, then any fields. Keeps the fields if present, otherwise the text. */
export function readPrintedError(cursor: Cursor): boolean {
  const message = (cursor.peek(ERROR_WITH_STACK) ?? cursor.peek(ERROR_IN_BRACKETS))?.[0];
  if (!message) return false;
  cursor.language = 'JavaScript';
  if (cursor.text.startsWith(' {', cursor.at + message.length)) cursor.put(message.length + 1, '');
  else cursor.put(message.length, JSON.stringify(message));
  return true;
}

/** Rewrites the number, date, constant or enum member at the cursor. Returns false if there is none. */
export function readAtom(cursor: Cursor): boolean {
  const atom = numberAt(cursor) ?? wordAt(cursor) ?? reprAt(cursor);
  if (atom) cursor.put(atom[0].length, atom[1]);
  return atom !== undefined;
}

type Atom = [written: string, json: string];

function numberAt(cursor: Cursor): Atom | undefined {
  const match = cursor.peek(NUMBER);
  if (!match) return undefined;
  const [written, sign, radix, digits = '', fraction, exponent = ''] = match;
  const plain = radix?.replaceAll('_', '');
  if (plain && (plain.length > 256 || Number.isNaN(Number(plain)))) return undefined;
  const integer = plain ? BigInt(plain) : digits.replaceAll('_', '').replace(/^0+/, '') || '0';
  const decimals = fraction === undefined ? '' : `.${fraction.replaceAll('_', '') || '0'}`;
  return [written, `${sign === '-' ? '-' : ''}${integer}${decimals}${exponent}`];
}

function wordAt(cursor: Cursor): Atom | undefined {
  const name = cursor.peek(NAME)?.[0];
  if (name === undefined || cursor.text[cursor.at + name.length] === '(') return undefined;
  const [json, language] = WORDS.get(name) ?? [];
  if (language) cursor.language = language;
  if (json) return [name, json];
  const member = ENUM_NAME.exec(name)?.[1];
  return member === undefined ? undefined : [name, `"${member}"`];
}

function reprAt(cursor: Cursor): Atom | undefined {
  const plain = cursor.peek(ENUM_REPR) ?? cursor.peek(JS_DATE) ?? cursor.peek(SYMBOL);
  if (plain) return [plain[0], JSON.stringify(plain[2] ?? plain[1] ?? plain[0])];
  const datetime = cursor.peek(DATETIME);
  if (!datetime) return undefined;
  const [written, hasTime, fields = '', zone = ''] = datetime;
  const parts = fields.split(', ');
  const part = (index: number, width = 2): string => (parts[index] ?? '').padStart(width, '0');
  const time = `T${part(3)}:${part(4)}:${part(5)}${parts[6] ? `.${part(6, 6)}` : ''}`;
  const suffix = /utc|TzInfo\(0\)/i.test(zone) ? 'Z' : (/[+-]\d\d:\d\d/.exec(zone)?.[0] ?? '');
  return [written, `"${part(0, 4)}-${part(1)}-${part(2)}${hasTime ? time + suffix : ''}"`];
}
