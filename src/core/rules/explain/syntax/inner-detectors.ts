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

const atPointer = (pointer: string): string => (pointer ? ` at ${shorten(pointer)}` : '');
const lookAhead = (text: string, offset: number): string => text.slice(offset, offset + 200);
const isAfterValue = ({ expected }: JsonSyntaxError): boolean => expected.startsWith('comma');

/** The range and JSON Pointer of an error that is `length` characters long. */
function locate(text: string, offset: number, length = 1): Pick<SyntaxCause, 'range'> & { pointer: string } {
  return { range: { start: offset, end: offset + length }, pointer: scanStateAt(text, offset).pointer };
}

const rawLineBreak: Detector = (text, error) => {
  if (error.kind !== 'control-character') return undefined;
  const place = locate(text, error.offset);
  return {
    id: 'raw-line-break',
    clause: `${place.pointer && `at ${shorten(place.pointer)}, `}${describeSyntaxError(text, error)}`,
    ...place,
    proposal: { title: 'escape the line breaks and control characters', apply: () => escapeControls(text) },
  };
};

const badEscape: Detector = (text, error) => {
  if (error.kind !== 'bad-escape') return undefined;
  const place = locate(text, error.offset, 2);
  const escape = text.slice(error.offset, error.offset + (text[error.offset + 1] === 'u' ? 6 : 2));
  const shown = /^\\\S+/.exec(escape)?.[0] ?? 'a lone backslash';
  return {
    id: 'bad-escape',
    clause: `the string${atPointer(place.pointer)} contains ${shown}, which is not a JSON escape`,
    advice: escape === "\\'" ? 'An apostrophe needs no backslash.' : 'A backslash must be written as \\\\.',
    ...place,
    proposal: { title: 'fix the backslashes', apply: () => escapeBackslashes(text) },
  };
};

/** A backslash at the end of a string escapes the closing quote, so the text only appears to be cut off. */
const escapedClosingQuote: Detector = (text, { kind, offset, expected }) => {
  if (kind !== 'truncated' || expected !== 'rest-of-string') return undefined;
  const { pointer, stringStart } = scanStateAt(text, offset);
  const quote = stringStart === undefined ? -1 : text.indexOf('"', stringStart + 1);
  if (quote === -1 || !/^"\s*\}\s*$/.test(lookAhead(text, quote))) return undefined;
  return {
    id: 'bad-escape',
    clause: `the string${atPointer(pointer)} ends in a backslash, which escapes its closing quote`,
    advice: 'A backslash must be written as \\\\.',
    range: { start: quote - 1, end: quote + 1 },
    pointer,
    proposal: { title: 'double the backslash', apply: () => `${text.slice(0, quote)}\\${text.slice(quote)}` },
  };
};

const cutOff: Detector = (text, error) => {
  if (error.kind !== 'truncated') return undefined;
  const { pointer, hasPartialValue, salvage } = scanStateAt(text, error.offset);
  const end = text.trimEnd().length;
  const member = pointer && `${hasPartialValue ? 'in' : 'after'} ${shorten(pointer)}, `;
  const string = pointer ? `the string${atPointer(pointer)}` : 'a string';
  const where =
    error.expected === 'rest-of-string' ? `in the middle of ${string}` : `${member}before the closing bracket`;
  const title = hasPartialValue ? 'drop the unfinished end and close the brackets' : 'close the brackets';
  // A text that ends with } is more often complete, with one bracket too few, than cut at exactly that point.
  const looksComplete = error.expected !== 'rest-of-string' && text[end - 1] === '}';
  return {
    id: 'cut-off',
    clause: looksComplete ? `the text ends ${where}` : `the text is cut off ${where}`,
    advice: looksComplete ? 'Its writer left out a closing bracket, or a token limit ended it there.' : undefined,
    range: { start: end - 1, end },
    pointer,
    proposal: { title: `${title} (what was cut off stays lost)`, apply: salvage },
  };
};

const pythonOrQuotes: Detector = (text, error) => {
  if (isAfterValue(error)) return undefined;
  const { offset } = error;
  const start = /^(?:[ub]?'|[“”„‘’(]|(?:True|False|None)\b)/.exec(lookAhead(text, offset))?.[0];
  if (!start) return undefined;
  const words = new Set(text.match(/(?<=[:,[(] ?|^)(?:True|False|None|true|false|null)(?=\s{0,40}(?:[,}\])]|$))/g));
  const python = [...words].filter((word) => /^[A-Z]/.test(word));
  const place = locate(text, offset, start.length);
  const proposal = { title: 'rewrite it as JSON', apply: () => literalToJson(text) };
  if (/[“”„‘’]/.test(start) || (start === "'" && python.length === 0 && words.size > 0)) {
    const clause = `${start === "'" ? 'single' : 'typographic'} quotes (${start}) are used where JSON needs "`;
    return { id: 'wrong-quotes', clause, ...place, proposal };
  }
  const features = [...python];
  if (start.endsWith("'")) features.unshift('single quotes');
  if (start === '(') features.unshift('a tuple');
  return {
    id: 'python-literal',
    clause: `the text is a Python literal, with ${list(features.length > 0 ? features : [start])}`,
    advice: 'Write it with json.dumps(), not str().',
    ...place,
    proposal,
  };
};

const comment: Detector = (text, { offset }) => {
  const marker = /^(?:\/\/|\/\*|#(?= ))/.exec(lookAhead(text, offset))?.[0];
  if (!marker) return undefined;
  return {
    id: 'comment',
    clause: `the text contains a ${marker} comment, which JSON does not allow`,
    ...locate(text, offset, marker.length),
    proposal: { title: 'remove the comments', apply: () => withoutComments(text) },
  };
};

const trailingComma: Detector = (text, { offset }) => {
  const start = lastBefore(text, offset);
  if (text[start] !== ',' || !/[}\]]/.test(text.charAt(offset))) return undefined;
  const place = locate(text, start);
  return {
    id: 'trailing-comma',
    clause: `there is a trailing comma after ${shorten(place.pointer)}, before the closing ${text[offset]}`,
    ...place,
    proposal: {
      title: 'remove the trailing commas',
      apply: () => rewriteParts(text, 'between', (piece) => piece.replace(/,(?=\s*[}\]])/g, '')),
    },
  };
};

const unquotedKey: Detector = (text, { offset, expected }) => {
  const key = expected === 'key' && /^[\p{L}\d_$-]+(?=\s*:)/u.exec(lookAhead(text, offset))?.[0];
  if (!key) return undefined;
  return {
    id: 'unquoted-key',
    clause: `the key ${shorten(key)} has no quotes, as in a JavaScript object`,
    advice: `JSON needs "${shorten(key)}".`,
    ...locate(text, offset, key.length),
    proposal: { title: 'quote the keys', apply: () => literalToJson(text) },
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
      : /[,\]]/.test(next) || (text[lastBefore(text, offset)] !== '"' && /["{[\d]/.test(text.charAt(offset)));
  if (!startsMember) return undefined;
  const place = locate(text, offset);
  return {
    id: 'missing-comma',
    clause: `a comma is missing after ${shorten(place.pointer)}`,
    ...place,
    proposal: { title: 'add the missing commas', apply: () => fixPunctuation(text) },
  };
};

const wrongBracket: Detector = (text, error) => {
  const found = text[error.offset];
  if (!isAfterValue(error) || (found !== '}' && found !== ']')) return undefined;
  const place = locate(text, error.offset);
  const clause = `${found} comes after ${shorten(place.pointer)}, where ${found === '}' ? '] must close the array' : '} must close the object'}`;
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
    clause: `the string${atPointer(pointer)} contains an unescaped double quote, which ends it early`,
    advice: 'A quote inside a string must be written as \\".',
    range: { start: end - 1, end },
    pointer,
    proposal: { title: 'escape the inner quotes', apply: () => escapeInnerQuotes(text, stringStart) },
  };
};

const bareValue: Detector = (text, error) => {
  const { offset, expected } = error;
  const isExpression =
    isAfterValue(error) && /\d/.test(text.charAt(lastBefore(text, offset))) && /[-+*/%_:]/.test(text.charAt(offset));
  if (expected !== 'value' && !isExpression) return undefined;
  let start = offset;
  while (isExpression && start > 0 && !/[:,[]/.test(text.charAt(start - 1))) start--;
  start = skipSpace(text, start);
  const word = /^[^,}\]\n]+/.exec(lookAhead(text, start))?.[0].trimEnd();
  if (!word) return undefined;
  const place = locate(text, start, word.length);
  const isText = /^\p{L}/u.test(word) && !/^(?:NaN|Infinity|inf|nan|undefined|nil|true|false|null)\b|\(/i.test(word);
  return {
    id: 'bare-value',
    clause: `${shorten(word, 40)}${atPointer(place.pointer)} is ${isText ? 'a string without quotes' : 'not a JSON value'}`,
    ...place,
    proposal: isText ? { title: 'quote the string', apply: () => fixPunctuation(text) } : undefined,
  };
};

/** Detect errors inside a value. The first match wins. */
export const INNER_DETECTORS: readonly Detector[] = [
  rawLineBreak,
  badEscape,
  escapedClosingQuote,
  cutOff,
  comment,
  trailingComma,
  unquotedKey,
  pythonOrQuotes,
  missingComma,
  wrongBracket,
  innerQuote,
  bareValue,
];
