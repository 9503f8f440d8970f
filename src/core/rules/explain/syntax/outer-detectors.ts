import { findTemplateToken, withoutTemplateTokens } from '../../../formats/template-tokens';
import { jsonIn } from '../../../json/embedded';
import { formatJson } from '../../../json/format';
import type { Range } from '../../../json/passage';
import { skipSpace } from '../../../json/tokens';
import { count, quote } from '../../../text';
import type { SyntaxCause, Detector } from './cause';
import { containerEnd } from './text';

const OPENING = /\{\s{0,200}["'}]|\[\s{0,200}[{["]/;

export const TOKEN_ADVICE = "The server's tool-call parser does not match the model's chat template.";

const opensContainer = (text: string): boolean => /^\s*[{[]/.test(text);

/** From the first opening bracket to where that value ends, or else to the last closing one. */
function jsonWithin(text: string): Range | undefined {
  const start =
    opensContainer(text) && !findTemplateToken(text.slice(0, 20)) ? skipSpace(text, 0) : text.search(OPENING);
  if (start === -1) return undefined;
  const end = containerEnd(text, start) ?? text.lastIndexOf(text[start] === '{' ? '}' : ']') + 1;
  return { start, end: end > start ? end : text.length };
}

/** The one value in a text. With a second one beside it, keeping the first would be a guess. */
function extract(text: string): string | undefined {
  const range = jsonWithin(text);
  return range && !OPENING.test(text.slice(range.end)) ? text.slice(range.start, range.end) : undefined;
}

const templateToken: Detector = (text, { kind, offset, expected }) => {
  const isInString = expected === 'rest-of-string';
  if (isInString && kind !== 'truncated') return undefined;
  const token = findTemplateToken(text, Math.max(0, isInString ? offset - 100 : offset - 1));
  if (!token) return undefined;
  const isOutside = expected === 'end' || !opensContainer(text);
  if (isInString ? withoutTemplateTokens(text.slice(token.start)).trim() : token.start > offset && !isOutside)
    return undefined;
  const strip = (): string | undefined => {
    // What comes before the end of the reasoning may hold drafts of the value.
    const rest = text.slice(text.lastIndexOf('</think>') + 1).replaceAll('<|"|>', '"');
    return extract(rest);
  };
  return {
    id: 'template-token',
    clause: `the chat-template token ${token.text} leaked into the text`,
    advice: TOKEN_ADVICE,
    range: token,
    proposal: { title: 'Remove the template tokens', apply: strip },
  };
};

const codeFence: Detector = (text, { offset, expected }) => {
  if (expected !== 'end' && opensContainer(text)) return undefined;
  const start = text[offset] === '`' ? offset : text.indexOf('```', offset);
  if (start === -1) return undefined;
  const fence = /^`+\w{0,12}/.exec(text.slice(start, start + 20))![0];
  const end = start + fence.length;
  const isClosing = expected === 'end' && opensContainer(text);
  return {
    id: 'code-fence',
    clause: `the value is ${isClosing ? 'followed by' : 'wrapped in'} a Markdown code fence (${fence})`,
    advice: 'Only the JSON itself may be sent.',
    range: { start, end },
    proposal: { title: 'Remove the code fence', apply: () => extract(isClosing ? text : text.slice(end)) },
  };
};

const concatenated: Detector = (text, { expected }) => {
  if (expected !== 'end') return undefined;
  const parts: Range[] = [];
  for (let start = skipSpace(text, 0); text[start] === '{' || text[start] === '[';) {
    const end = containerEnd(text, start) ?? text.length;
    parts.push({ start, end });
    start = skipSpace(text, end);
    if (text[start] === ',') start = skipSpace(text, start + 1);
  }
  const [first, second] = parts;
  if (!first || !second || text[first.start] !== text[second.start]) return undefined;
  const pieces = parts.map(({ start, end }) => text.slice(start, end));
  const isWhole = parts.at(-1)!.end === text.trimEnd().length && pieces.every((one) => jsonIn(one));
  const filled = pieces.filter((piece) => !/^\{\s*\}$/.test(piece));
  const isOne = isWhole && new Set(filled.map((piece) => formatJson(piece, ''))).size <= 1;
  const values = count(parts.length, text[first.start] === '{' ? 'JSON object' : 'JSON array');
  return {
    id: 'concatenated',
    clause: `${values} stand back to back where there should be one`,
    advice: !isOne
      ? 'This is the mark of parallel calls merged into one, as by a client that joins stream fragments by index alone.'
      : filled.length < pieces.length
        ? 'One is {}, the placeholder of a stream, which the client should have replaced and not appended to.'
        : 'They are equal, so the client probably appended the whole value to the fragments that it had joined.',
    range: second,
    proposal: isOne ? { title: 'Keep one of them', apply: () => filled[0] ?? '{}' } : undefined,
  };
};

/** Some servers send the whole value so far in each fragment, and a client that appends them gets `{"a{"a":1}`. */
const restarted: Detector = (text) => {
  if (!text.startsWith('{"')) return undefined;
  const again = text.indexOf('{"', 1);
  const start = again > 2 ? text.lastIndexOf(text.slice(0, again)) : 0;
  const isMember = (at: number): boolean => /[:,[]\s*$/.test(text.slice(Math.max(0, at - 200), at));
  if (start === 0 || (isMember(again) && isMember(start))) return undefined;
  if (containerEnd(text, start) !== text.trimEnd().length) return undefined;
  return {
    id: 'concatenated',
    clause: 'the object breaks off and starts again from its beginning',
    advice: 'The stream probably sent the whole value so far in each fragment, and the client appended them.',
    range: { start, end: text.length },
    proposal: { title: 'Keep the last, whole object', apply: () => text.slice(start) },
  };
};

/** The text of a string literal's inside, if it is one. */
function unescaped(text: string): string | undefined {
  return jsonIn(`"${text.trim().replace(/\r?\n/g, '\\n')}"`)?.content()?.text;
}

const overQuoted: Detector = (text, { offset, expected }) => {
  const trimmed = text.trim();
  const cause = { id: 'double-encoded', range: { start: offset, end: offset + 1 } } satisfies Partial<SyntaxCause>;
  if (/^["'][{[]/.test(trimmed) && /[}\]]["']$/.test(trimmed)) {
    const proposal = { title: 'Remove the outer quotes', apply: () => trimmed.slice(1, -1) };
    return { ...cause, clause: 'the whole value is wrapped in quotes', proposal };
  }
  if (expected === 'rest-of-string' || !/^\\["nrt]/.test(text.slice(offset, offset + 2))) return undefined;
  return {
    ...cause,
    clause: `the text was escaped once too often, so ${text.slice(offset, offset + 2)} stands outside any string`,
    proposal: { title: 'Undo one level of escaping', apply: () => unescaped(text) },
  };
};

/** Marks that a client or a template leaves on the whole text, each with the way back. */
const MANGLINGS: [mark: RegExp, clause: string, advice: string, undo?: (text: string) => string][] = [
  [/^\[object Object\]/, 'the text is [object Object]', 'Write it with JSON.stringify(), not String().'],
  [/^\ufeff/, 'a byte order mark (U+FEFF) stands before the value', 'Remove it.', (text) => text.slice(1)],
  [/^\s*\{\s*&quot;/, 'the text was escaped for HTML, so &quot; stands for "', 'Send it unescaped.'],
  [
    /^\s*\{\{\s*"/,
    'the braces are doubled, as in a format string',
    'Write single braces.',
    (text) => text.trim().slice(1, -1),
  ],
  [
    /^\s*"[^"]{1,200}"\s*:/,
    'the opening { is missing',
    'The client may have lost the first fragment of a stream.',
    (text) => `{${text}`,
  ],
];

const mangled: Detector = (text) => {
  const [mark, clause, advice, undo] = MANGLINGS.find(([one]) => one.test(text)) ?? [];
  if (!mark || !clause) return undefined;
  const proposal = undo && { title: 'Restore the text', apply: () => undo(text) };
  return { id: 'invalid', clause, advice, range: { start: 0, end: mark.exec(text)![0].length }, proposal };
};

const extraBracket: Detector = (text, { offset, expected }) => {
  if (expected !== 'end' || !opensContainer(text)) return undefined;
  const range = { start: offset, end: text.trimEnd().length };
  if (/^,\s*"/.test(text.slice(offset, offset + 200)))
    return { id: 'unbalanced', clause: 'a bracket closes the value too early, and more members follow it', range };
  if (/[^\s}\]]/.test(text.slice(offset))) return undefined;
  return {
    id: 'unbalanced',
    clause: `an extra ${text[offset]} follows the end of the value`,
    range,
    proposal: { title: 'Remove the extra bracket', apply: () => text.slice(0, offset) },
  };
};

const prose: Detector = (text, { kind, offset, expected }) => {
  const isAfter = expected === 'end' && opensContainer(text);
  if (!isAfter && (kind !== 'unexpected' || opensContainer(text))) return undefined;
  const json = jsonWithin(text);
  if (!json) {
    if (!/\p{L}/u.test(text) || /^\s*(?:["'(]|(?:True|False|None)\s*$)/.test(text)) return undefined;
    const range = { start: 0, end: text.length };
    return { id: 'prose', clause: `there is only plain text, ${quote(text.trim())}`, range };
  }
  const range = isAfter ? { start: offset, end: text.length } : { start: 0, end: json.start };
  const words = quote(text.slice(range.start, range.end).trim(), 40);
  return {
    id: 'prose',
    clause: `the text ${words} stands ${isAfter ? 'after' : 'before'} the value`,
    advice: 'Only the JSON itself may be sent.',
    range,
    proposal: { title: 'Remove the text around the JSON', apply: () => extract(text) },
  };
};

/** Causes that lie around a value which may itself be sound, in the order in which they are tried. */
export const OUTER_DETECTORS: readonly Detector[] = [
  mangled,
  templateToken,
  concatenated,
  codeFence,
  restarted,
  overQuoted,
  extraBracket,
  prose,
];
