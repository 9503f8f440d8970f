import { slice, type Passage } from '../json/passage';
import { LIMITS } from '../limits';
import { matchAt } from '../read/cursor';
import { keywordPattern } from './keywords';
import type { ErrorMessage } from './types';

/** The characters before and after a keyword that may belong to its message, such as a traceback or a quoted value. */
const CONTEXT_LENGTH = 8000;
/** A log that is full of errors is read in blocks of about this size. */
const MAX_BLOCK_LENGTH = 100_000;

/** The parts of a text that are near a keyword. They do not overlap. */
export function* findBlocks(passage: Passage): Generator<Passage> {
  const { text } = passage;
  const pattern = keywordPattern();
  for (let at = 0, keyword; (keyword = matchAt(pattern, text, at));) {
    const start = Math.max(at, keyword.index - CONTEXT_LENGTH);
    let end = start;
    for (
      ;
      keyword && keyword.index - CONTEXT_LENGTH <= end && end - start < MAX_BLOCK_LENGTH;
      keyword = matchAt(pattern, text, end)
    )
      end = keyword.index + CONTEXT_LENGTH;
    const lineBreak = text.slice(end, end + CONTEXT_LENGTH).indexOf('\n');
    at = Math.min(end + lineBreak + 1, text.length);
    yield slice(passage, start, at);
  }
}

/** Most input has no keyword, so the readers load on demand. */
export async function readBlock(block: Passage): Promise<ErrorMessage[]> {
  return (await import('./readers')).applyReaders(block);
}

/** Reading without keywords tries many patterns, so it is done only for a text that has the size of one report. */
const isShort = ({ text }: Passage): boolean => text.length <= LIMITS.unknownErrorCharacters;

/** The first message of a provider that has known words, wherever it is in the text. */
export async function findProviderMessage(passage: Passage): Promise<ErrorMessage[]> {
  return isShort(passage) ? (await import('./readers')).applyProviderReader(passage) : [];
}

/** For a text with no message near a keyword: wrapping or escapes have split it, or the wording is a program's own. */
export async function findMessagesWithoutKeyword(passage: Passage): Promise<ErrorMessage[]> {
  return isShort(passage) ? (await import('./readers')).applyAllReaders(passage) : [];
}

/** The error messages in a text, in order. */
export async function findErrorMessages(passage: Passage): Promise<ErrorMessage[]> {
  return (await Promise.all([...findBlocks(passage)].map(readBlock))).flat();
}
