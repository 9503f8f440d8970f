import type { Passage } from '../json/passage';
import { assemble } from './assemble';
import { jsonParsers } from './json-parsers';
import { otherInputs } from './other-inputs';
import type { ErrorMessage, Reader } from './types';
import { unwrap } from './unwrap';
import { VALIDATORS } from './validators';
import { WRAPPERS } from './wrappers';

const READERS: readonly Reader[] = [...WRAPPERS, ...VALIDATORS, ...jsonParsers, otherInputs];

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

export function applyReaders(block: Passage): ErrorMessage[] {
  let best = { score: 0, messages: [] as ErrorMessage[] };
  for (const text of unwrap(block)) {
    const readings = READERS.flatMap((reader) =>
      [...reader.read(text)].map((reading) => ({ ...reading, library: reader.library })),
    );
    const messages = assemble(readings, text);
    const score = scoreOf(messages);
    if (score > best.score) best = { score, messages };
  }
  return best.messages;
}
