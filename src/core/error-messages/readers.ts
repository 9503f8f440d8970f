import type { Passage } from '../json/passage';
import { assemble } from './assemble';
import { commonWording } from './common-wording';
import { jsonParsers } from './json-parsers';
import { otherInputs } from './other-inputs';
import { providerMessage } from './provider-message';
import type { ErrorMessage, MessageText, Reader, Reading } from './types';
import { unwrap } from './unwrap';
import { VALIDATORS } from './validators';
import { WRAPPERS } from './wrappers';

const READERS: readonly Reader[] = [...WRAPPERS, ...VALIDATORS, ...jsonParsers, otherInputs];

/** How far before a message the opening quote of a string around it is looked for. */
const MAX_PREFIX_LENGTH = 2000;

/** Whether a quoted text still has the escapes of the string around its message, as in a JSON log line. */
function isStillEscaped({ fault, start }: Reading, { lines }: MessageText): boolean {
  if (fault?.kind !== 'invalid-json' || !fault.text?.text.includes('\\"')) return false;
  const before = lines.text.slice(Math.max(0, start - MAX_PREFIX_LENGTH), start);
  const quotes = before.slice(before.lastIndexOf('\n') + 1).match(/(?<!\\)"/g) ?? [];
  return quotes.length % 2 === 1;
}

/** Whether the parser read past a quoted text's first backslash, which shows that the backslash was added later. */
function contradictsParser({ fault }: ErrorMessage): boolean {
  if (fault.kind !== 'invalid-json' || !fault.symptom || !fault.text) return false;
  return /^\s*\{\s*\\"/.test(fault.text.text) && fault.symptom !== 'expected-key';
}

/** How much a form of the text lets the readers understand: the length of what they read, and the facts in it. */
function scoreOf(messages: readonly ErrorMessage[]): number {
  let score = 0;
  for (const { place, fault, tool, value } of messages) {
    const { start, end } = place.span();
    const facts = fault.kind === 'invalid-value' ? fault.issues.flatMap((issue) => [issue.path, issue.value]) : [];
    score += end - start + [tool, value, ...facts].filter(Boolean).length;
  }
  return score;
}

export function applyReaders(block: Passage, readers: readonly Reader[] = READERS): ErrorMessage[] {
  let best = { score: 0, messages: [] as ErrorMessage[] };
  for (const text of unwrap(block)) {
    const readings = readers.flatMap((reader) =>
      [...reader.read(text)].map((reading) => ({ ...reading, library: reader.library })),
    );
    const messages = assemble(readings, text);
    const isEscaped = messages.some(contradictsParser) || readings.some((reading) => isStillEscaped(reading, text));
    const score = scoreOf(messages) / (isEscaped ? 2 : 1);
    if (score > best.score) best = { score, messages };
  }
  return best.messages;
}

export const applyProviderReader = (block: Passage): ErrorMessage[] => applyReaders(block, [providerMessage]);

export const applyAllReaders = (block: Passage): ErrorMessage[] => applyReaders(block, [...READERS, commonWording]);
