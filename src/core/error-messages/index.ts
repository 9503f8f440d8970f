import { slice, type Passage } from '../json/passage';
import { matchAt } from '../read/cursor';
import { assemble } from './assemble';
import { CUE, READERS } from './readers';
import type { ErrorMessage } from './types';
import { unwrap } from './unwrap';

/** The characters before and after a cue that may belong to its message, such as a traceback or a quoted value. */
const CONTEXT_LENGTH = 8000;
/** A log that is full of errors is read in blocks of about this size. */
const MAX_BLOCK_LENGTH = 100_000;

/** The parts of a text that are near a cue. They do not overlap. */
export function* findBlocks(passage: Passage): Generator<Passage> {
  const { text } = passage;
  for (let at = 0, cue; (cue = matchAt(CUE, text, at));) {
    const start = Math.max(at, cue.index - CONTEXT_LENGTH);
    let end = start;
    for (; cue && cue.index - CONTEXT_LENGTH <= end && end - start < MAX_BLOCK_LENGTH; cue = matchAt(CUE, text, end))
      end = cue.index + CONTEXT_LENGTH;
    const lineBreak = text.slice(end, end + CONTEXT_LENGTH).indexOf('\n');
    at = Math.min(end + lineBreak + 1, text.length);
    yield slice(passage, start, at);
  }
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

export function readBlock(block: Passage): ErrorMessage[] {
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

/** The error messages in a text, in order. The text is read only as far as the caller iterates. */
export function* findErrorMessages(passage: Passage): Generator<ErrorMessage> {
  for (const block of findBlocks(passage)) yield* readBlock(block);
}
