import { describeSyntaxError } from '../../../json/describe-error';
import type { JsonSyntaxError } from '../../../json/scan';
import { skipSpace, stringEnd } from '../../../json/tokens';
import { list, shorten } from '../../../text';
import type { SyntaxCause, Detector } from './cause';
import {
  escapeBackslashes,
  escapeControls,
  escapeInnerQuotes,
  literalToJson,
  fixPunctuation,
  withoutComments,
} from './repairs';
import { lastBefore, rewriteParts, scanStateAt } from './text';

const inside = (pointer: string): string => (pointer ? ` at ${shorten(pointer)}` : '');
const ahead = (text: string, offset: number): string => text.slice(offset, offset + 200);
const isAfterValue = ({ expected }: JsonSyntaxError): boolean => expected.startsWith('comma');

/** The place and member of a fault that is `length` characters long. */
function located(text: string, offset: number, length = 1): Pick<SyntaxCause, 'range'> & { pointer: string } {
  return { range: { start: offset, end: offset + length }, pointer: scanStateAt(text, offset).pointer };
}

const rawLineBreak: Detector = (text, error) => {
  if (error.kind !== 'control-character') return undefined;
  const place = located(text, error.offset);
  return {
    id: 'raw-line-break',
    clause: describeSyntaxError(text, error).replace('a string', () => `the string${inside(place.pointer)}`),
    ...place,
    proposal: { title: 'Escape the line breaks and control characters', apply: () => escapeControls(text) },
  };
};

const badEscape: Detector = (text, error) => {
  if (error.kind !== 'bad-escape') return undefined;
  const place = located(text, error.offset, 2);
  const escape = text.slice(error.offset, error.offset + (text[error.offset + 1] === 'u' ? 6 : 2));
  const shown = /^\\\S+/.exec(escape)?.[0] ?? 'a lone backslash';
  return {
    id: 'bad-escape',
    clause: `the string${inside(place.pointer)} holds ${shown}, which is not a JSON escape`,
    advice: escape === "\\'" ? 'An apostrophe needs no backslash.' : 'A backslash must be written as \\\\.',
    ...place,
    proposal: { title: 'Mend the backslashes', apply: () => escapeBackslashes(text) },
  };
};

/** A string that ends in a backslash swallows its closing quote, and so looks cut off. */
const swallowedQuote: Detector = (text, { kind, offset, expected }) => {
  if (kind !== 'truncated' || expected !== 'rest-of-string') return undefined;
  const { pointer, stringStart } = scanStateAt(text, offset);
  const quote = text.indexOf('"', stringStart! + 1);
  if (quote === -1 || !/^"\s*\}\s*$/.test(ahead(text, quote))) return undefined;
  return {
    id: 'bad-escape',
    clause: `the string${inside(pointer)} ends in a backslash, which escapes its closing quote`,
    advice: 'A backslash must be written as \\\\.',
    range: { start: quote - 1, end: quote + 1 },
    pointer,
    proposal: { title: 'Double the backslash', apply: () => `${text.slice(0, quote)}\\${text.slice(quote)}` },
  };
};

const cutOff: Detector = (text, error) => {
  if (error.kind !== 'truncated') return undefined;
  const trail = scanStateAt(text, error.offset);
  const { pointer, hasPartialValue } = trail;
  const end = text.trimEnd().length;
  const where =
    error.expected === 'rest-of-string'
      ? `in the middle of ${pointer ? 'the' : 'a'} string${inside(pointer)}`
      : `${pointer ? `${hasPartialValue ? 'in' : 'after'} ${shorten(pointer)}, ` : ''}before the closing bracket`;
  const title = hasPartialValue ? 'Drop the unfinished end and close the brackets' : 'Close the brackets';
  return {
    id: 'cut-off',
    clause: `the text is cut off ${where}`,
    range: { start: end - 1, end },
    pointer,
    proposal: { title: `${title} (what was cut off stays lost)`, apply: () => trail.salvage() },
  };
};

const pythonOrQuotes: Detector = (text, { offset }) => {
  const start = /^(?:[ub]?'|[“”„‘’(]|(?:True|False|None)\b)/.exec(ahead(text, offset))?.[0];
  if (!start) return undefined;
  const words = new Set(text.match(/(?<=[:,[(] ?|^)(?:True|False|None|true|false|null)(?=\s{0,40}(?:[,}\])]|$))/g));
  const python = [...words].filter((word) => /^[A-Z]/.test(word));
  const place = located(text, offset, start.length);
  const proposal = { title: 'Rewrite it as JSON', apply: () => literalToJson(text) };
  if (/[“”„‘’]/.test(start) || (start === "'" && python.length === 0 && words.size > 0)) {
    const clause = `${start === "'" ? 'single' : 'typographic'} quotes (${start}) stand where JSON needs "`;
    return { id: 'wrong-quotes', clause, ...place, proposal };
  }
  const marks = [...(start.endsWith("'") ? ['single quotes'] : start === '(' ? ['a tuple'] : []), ...python];
  return {
    id: 'python-literal',
    clause: `the text is a Python literal, with ${list(marks.length > 0 ? marks : [start])}`,
    advice: 'Write it with json.dumps(), not str().',
    ...place,
    proposal,
  };
};

const comment: Detector = (text, { offset }) => {
  const marker = /^(?:\/\/|\/\*|#(?= ))/.exec(ahead(text, offset))?.[0];
  if (!marker) return undefined;
  return {
    id: 'comment',
    clause: `the text holds a ${marker} comment, which JSON does not have`,
    ...located(text, offset, marker.length),
    proposal: { title: 'Remove the comments', apply: () => withoutComments(text) },
  };
};

const trailingComma: Detector = (text, { offset }) => {
  const start = lastBefore(text, offset);
  if (text[start] !== ',' || !/[}\]]/.test(text[offset]!)) return undefined;
  const place = located(text, start);
  return {
    id: 'trailing-comma',
    clause: `a trailing comma stands after ${shorten(place.pointer)}, before the closing ${text[offset]}`,
    ...place,
    proposal: {
      title: 'Remove the trailing commas',
      apply: () => rewriteParts(text, 'between', (piece) => piece.replace(/,(?=\s*[}\]])/g, '')),
    },
  };
};

const unquotedKey: Detector = (text, { offset, expected }) => {
  const key = expected === 'key' && /^[\p{L}\d_$-]+(?=\s*:)/u.exec(ahead(text, offset))?.[0];
  if (!key) return undefined;
  return {
    id: 'unquoted-key',
    clause: `the key ${shorten(key)} has no quotes, as in a JavaScript object`,
    advice: `JSON needs "${shorten(key)}".`,
    ...located(text, offset, key.length),
    proposal: { title: 'Quote the keys', apply: () => literalToJson(text) },
  };
};

const missingComma: Detector = (text, error) => {
  if (!isAfterValue(error)) return undefined;
  const { offset } = error;
  const end = text[offset] === '"' ? stringEnd(text, offset) : -1;
  const next = end === -1 ? '' : text.charAt(skipSpace(text, end));
  const startsMember =
    error.expected === 'comma-or-brace'
      ? next === ':'
      : /[,\]]/.test(next) || (text[lastBefore(text, offset)] !== '"' && /["{[\d]/.test(text[offset]!));
  if (!startsMember) return undefined;
  const place = located(text, offset);
  return {
    id: 'missing-comma',
    clause: `a comma is missing after ${shorten(place.pointer)}`,
    ...place,
    proposal: { title: 'Add the missing commas', apply: () => fixPunctuation(text) },
  };
};

const wrongBracket: Detector = (text, error) => {
  const found = text[error.offset];
  if (!isAfterValue(error) || (found !== '}' && found !== ']')) return undefined;
  const place = located(text, error.offset);
  const clause = `${found} stands after ${shorten(place.pointer)}, where ${found === '}' ? '] must close the array' : '} must close the object'}`;
  return { id: 'unbalanced', clause, ...place };
};

const innerQuote: Detector = (text, error) => {
  if (!isAfterValue(error) && error.expected !== 'key') return undefined;
  // In `"say "a", then"` the scanner gets past the comma before it fails.
  const before = lastBefore(text, error.offset);
  const end = text[before] === ',' ? lastBefore(text, before) + 1 : before + 1;
  const { pointer, stringStart } = scanStateAt(text, end);
  if (stringStart === undefined || text[error.offset] === ':' || !text.includes('"', error.offset)) return undefined;
  return {
    id: 'inner-quote',
    clause: `the string${inside(pointer)} holds an unescaped double quote, which ends it early`,
    advice: 'A quote inside a string must be written as \\".',
    range: { start: end - 1, end },
    pointer,
    proposal: { title: 'Escape the inner quotes', apply: () => escapeInnerQuotes(text, stringStart) },
  };
};

const bareValue: Detector = (text, error) => {
  const { offset, expected } = error;
  const isSum = isAfterValue(error) && /\d/.test(text[lastBefore(text, offset)]!) && /[-+*/%_:]/.test(text[offset]!);
  if (expected !== 'value' && !isSum) return undefined;
  let start = offset;
  while (isSum && start > 0 && !/[:,[]/.test(text[start - 1]!)) start--;
  start = skipSpace(text, start);
  const word = /^[^,}\]\n]+/.exec(ahead(text, start))?.[0].trimEnd();
  if (!word) return undefined;
  const place = located(text, start, word.length);
  const isText = /^\p{L}/u.test(word) && !/^(?:NaN|Infinity|inf|nan|undefined|nil|true|false|null)\b|\(/i.test(word);
  return {
    id: 'bare-value',
    clause: `${shorten(word, 40)}${inside(place.pointer)} is ${isText ? 'a string without quotes' : 'not a JSON value'}`,
    ...place,
    proposal: isText ? { title: 'Quote the string', apply: () => fixPunctuation(text) } : undefined,
  };
};

/** Causes in a string, or at the end of the text. */
export const IN_STRINGS: readonly Detector[] = [rawLineBreak, badEscape, swallowedQuote, cutOff];

/** Causes of a character that the scanner did not expect, in the order in which they are tried. */
export const BETWEEN_TOKENS: readonly Detector[] = [
  comment,
  trailingComma,
  unquotedKey,
  (text, error) => (isAfterValue(error) ? undefined : pythonOrQuotes(text, error)),
  missingComma,
  wrongBracket,
  innerQuote,
  bareValue,
];
