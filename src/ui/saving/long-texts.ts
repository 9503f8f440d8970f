import { textAfter } from '../../core/long-text';
import { mapStrings } from '../../core/map-strings';
import { newKey, type SessionInfo } from './versions';

const MAX_INLINE_LENGTH = 50_000;
/** Copying a string to the database blocks the page, so a long one is written in pieces of this length. */
const PIECE_LENGTH = 1_000_000;
/** Starts a string that lists the keys of a text's pieces. */
const REFERENCE = '\0';

/** Parts of long texts, by storage key. */
export type Pieces = Map<string, string>;

/** A value whose long texts are stored separately, so that saving again does not rewrite them. */
export interface Packed {
  outline: unknown;
  pieces: Pieces;
}

export interface StoredVersion extends Packed {
  info: SessionInfo;
}

/** Separates the long texts of one session from the rest. A text keeps its keys from one save to the next. */
export class LongTexts {
  private keysByText = new Map<string, string[]>();

  pack(value: unknown): Packed {
    const known = this.keysByText;
    this.keysByText = new Map();
    /** A log that has grown keeps the keys of its full pieces. */
    const keysOfStart = (text: string): string[] => {
      const [start = '', keys = []] =
        [...known]
          .sort(([a], [b]) => b.length - a.length)
          .find(([earlier]) => textAfter(text, earlier) !== undefined) ?? [];
      return keys.slice(0, Math.floor(start.length / PIECE_LENGTH));
    };
    const createKeys = (text: string): string[] => {
      const kept = text.length > PIECE_LENGTH ? keysOfStart(text) : [];
      return Array.from({ length: Math.ceil(text.length / PIECE_LENGTH) }, (_, index) => kept[index] ?? newKey());
    };
    const pieces: Pieces = new Map();
    const outline = mapStrings(value, (text) => {
      if (text.length < MAX_INLINE_LENGTH && !text.startsWith(REFERENCE)) return text;
      const keys = this.keysByText.get(text) ?? known.get(text) ?? createKeys(text);
      this.keysByText.set(text, keys);
      keys.forEach((key, index) => pieces.set(key, text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH)));
      return REFERENCE + keys.join();
    });
    return { outline, pieces };
  }

  unpack({ outline, pieces }: Packed): unknown {
    const texts = new Map<string, string>();
    return mapStrings(outline, (reference) => {
      if (!reference.startsWith(REFERENCE)) return reference;
      const keys = reference.slice(1).split(',');
      if (!keys.every((key) => pieces.has(key))) {
        throw new Error('The saved session is damaged: a part of its text is missing.');
      }
      const text = texts.get(reference) ?? keys.map((key) => pieces.get(key)).join('');
      texts.set(reference, text);
      this.keysByText.set(text, keys);
      return text;
    });
  }
}
