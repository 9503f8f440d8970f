import { mapStrings } from '../core/map-strings';

// Posting a text blocks the page for as long as the copy takes. So a long text is sent in pieces before its question,
// which has a placeholder instead.

/** Joining costs the worker a second copy, so a text that can be posted in a few milliseconds is not split. */
const MAX_WHOLE_LENGTH = 12_000_000;
const PIECE_LENGTH = 1_000_000;
/** A text that starts with it is always sent in pieces, so it is never taken for a placeholder. */
const PLACEHOLDER = '\0';

export interface PieceMessage {
  piece: string;
}

/** For the page: the arguments with a placeholder for each long text, and the pieces of those texts in order. */
export function splitTexts(args: unknown[]): { outline: unknown[]; pieces: string[] } {
  const pieces: string[] = [];
  const outline = mapStrings(args, (text) => {
    if (text.length <= MAX_WHOLE_LENGTH && !text.startsWith(PLACEHOLDER)) return text;
    for (let at = 0; at < text.length; at += PIECE_LENGTH) pieces.push(text.slice(at, at + PIECE_LENGTH));
    return PLACEHOLDER + Math.ceil(text.length / PIECE_LENGTH);
  });
  return { outline, pieces };
}

/** For the worker: the reverse of `splitTexts`. It removes the pieces that it uses. */
export function joinTexts(outline: unknown[], pieces: string[]): unknown[] {
  return mapStrings(outline, (text) =>
    text.startsWith(PLACEHOLDER) ? pieces.splice(0, Number(text.slice(1))).join('') : text,
  );
}
