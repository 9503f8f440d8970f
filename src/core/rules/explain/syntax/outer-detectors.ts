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

/** The range from the first opening bracket to the end of that value, or to the last closing bracket if it is invalid. */
function jsonWithin(text: string): Range | undefined {
  const start =
    opensContainer(text) && !findTemplateToken(text.slice(0, 20)) ? skipSpace(text, 0) : text.search(OPENING);
  if (start === -1) return undefined;
  const end = containerEnd(text, start) ?? text.lastIndexOf(text[start] === '{' ? '}' : ']') + 1;
  return { start, end: end > start ? end : text.length };
}

/** The only JSON value in a text. Returns undefined if there are two, because choosing one would be a guess. */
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
  const endsText = (): boolean => withoutTemplateTokens(text.slice(token.start)).trim() === '';
  const causesError = isInString ? endsText() : isOutside || token.start <= offset;
  if (!causesError) return undefined;
  const strip = (): string | undefined => {
    // Skip the model's reasoning, because it may contain drafts of the value.
    const rest = text.slice(text.lastIndexOf('</think>') + 1).replaceAll('<|"|>', '"');
    return extract(rest);
  };
  return {
    id: 'template-token',
    clause: `the chat-template token ${token.text} leaked into the text`,
    advice: TOKEN_ADVICE,
    range: token,
    proposal: { title: 'remove the template tokens', apply: strip },
  };
};

const codeFence: Detector = (text, { offset, expected }) => {
  if (expected !== 'end' && opensContainer(text)) return undefined;
  const start = text[offset] === '`' ? offset : text.indexOf('```', offset);
  const fence = start !== -1 && /^`+\w{0,12}/.exec(text.slice(start, start + 20))?.[0];
  if (!fence) return undefined;
  const end = start + fence.length;
  const isClosing = expected === 'end' && opensContainer(text);
  return {
    id: 'code-fence',
    clause: `the value is ${isClosing ? 'followed by' : 'wrapped in'} a Markdown code fence (${fence})`,
    advice: 'Only the JSON itself may be sent.',
    range: { start, end },
    proposal: { title: 'remove the code fence', apply: () => extract(isClosing ? text : text.slice(end)) },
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
  const isComplete = parts.at(-1)?.end === text.trimEnd().length && pieces.every((piece) => jsonIn(piece));
  const nonEmpty = pieces.filter((piece) => !/^\{\s*\}$/.test(piece));
  const values = count(parts.length, text[first.start] === '{' ? 'JSON object' : 'JSON array');
  const clause = `there are ${values} back to back where there should be one`;
  if (!isComplete || new Set(nonEmpty.map((piece) => formatJson(piece, ''))).size > 1) {
    const advice =
      'Probably parallel calls were merged into one, by a client that joins stream fragments by index only.';
    return { id: 'concatenated', clause, advice, range: second };
  }
  return {
    id: 'concatenated',
    clause,
    advice:
      nonEmpty.length < pieces.length
        ? "One is {}, a stream's placeholder. The client should have replaced it, but appended to it."
        : 'They are equal, so the client probably appended the complete value to the fragments that it had joined.',
    range: second,
    proposal: { title: 'keep one of them', apply: () => nonEmpty[0] ?? '{}' },
  };
};

/** Some servers repeat all earlier text in each fragment, and a client that appends them gets `{"a{"a":1}`. */
const restarted: Detector = (text) => {
  if (!text.startsWith('{"')) return undefined;
  const again = text.indexOf('{"', 1);
  const start = again > 2 ? text.lastIndexOf(text.slice(0, again)) : 0;
  const isMember = (at: number): boolean => /[:,[]\s*$/.test(text.slice(Math.max(0, at - 200), at));
  if (start === 0 || (isMember(again) && isMember(start))) return undefined;
  if (containerEnd(text, start) !== text.trimEnd().length) return undefined;
  return {
    id: 'concatenated',
    clause: 'the object stops and starts again from its beginning',
    advice: 'The stream probably repeated all earlier text in each fragment, and the client appended them.',
    range: { start, end: text.length },
    proposal: { title: 'keep the last, complete object', apply: () => text.slice(start) },
  };
};

/** Decodes the text as the content of a JSON string. Returns undefined if that is not valid. */
function unescaped(text: string): string | undefined {
  return jsonIn(`"${text.trim().replace(/\r?\n/g, '\\n')}"`)?.content()?.text;
}

const overQuoted: Detector = (text, { offset, expected }) => {
  const trimmed = text.trim();
  const cause = { id: 'double-encoded', range: { start: offset, end: offset + 1 } } satisfies Partial<SyntaxCause>;
  if (/^["'][{[]/.test(trimmed) && /[}\]]["']$/.test(trimmed)) {
    const proposal = { title: 'remove the outer quotes', apply: () => trimmed.slice(1, -1) };
    return { ...cause, clause: 'the entire value is wrapped in quotes', proposal };
  }
  if (expected === 'rest-of-string' || !/^\\["nrt]/.test(text.slice(offset, offset + 2))) return undefined;
  return {
    ...cause,
    clause: `the text was escaped once too often, so ${text.slice(offset, offset + 2)} is outside any string`,
    proposal: { title: 'undo one level of escaping', apply: () => unescaped(text) },
  };
};

/** Changes that a client or a template makes to the entire text. */
const CORRUPTIONS: { pattern: RegExp; clause: string; advice: string; undo?: (text: string) => string }[] = [
  {
    pattern: /^\[object Object\]/,
    clause: 'the text is [object Object]',
    advice: 'Write it with JSON.stringify(), not String().',
  },
  {
    pattern: /^\ufeff/,
    clause: 'a byte order mark (U+FEFF) comes before the value',
    advice: 'Remove it.',
    undo: (text) => text.slice(1),
  },
  { pattern: /^\s*\{\s*&quot;/, clause: 'the text is HTML-escaped, with &quot; for "', advice: 'Send it unescaped.' },
  {
    pattern: /^\s*\{\{\s*"/,
    clause: 'the braces are doubled, as in a format string',
    advice: 'Write single braces.',
    undo: (text) => text.trim().slice(1, -1),
  },
  {
    pattern: /^\s*"[^"]{1,200}"\s*:/,
    clause: 'the opening { is missing',
    advice: 'The client may have lost the first fragment of a stream.',
    undo: (text) => `{${text}`,
  },
];

const corrupted: Detector = (text) => {
  for (const { pattern, clause, advice, undo } of CORRUPTIONS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const proposal = undo && { title: 'restore the text', apply: () => undo(text) };
    return { id: 'invalid', clause, advice, range: { start: 0, end: match[0].length }, proposal };
  }
  return undefined;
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
    proposal: { title: 'remove the extra bracket', apply: () => text.slice(0, offset) },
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
    clause: `the text ${words} comes ${isAfter ? 'after' : 'before'} the value`,
    advice: 'Only the JSON itself may be sent.',
    range,
    proposal: { title: 'remove the text around the JSON', apply: () => extract(text) },
  };
};

/** Detect errors outside a value that may itself be valid. The first match wins. */
export const OUTER_DETECTORS: readonly Detector[] = [
  corrupted,
  templateToken,
  concatenated,
  codeFence,
  restarted,
  overQuoted,
  extraBracket,
  prose,
];
