import { getOrCreate } from '../collections';
import { findIrregularities, countKeys, type DuplicateKey } from './irregularities';
import { slice, type Passage, type Range, type Span } from './passage';
import { parseAroundTools } from './repeated-tools';
import { isSyntaxError, scan, type ReadTools, type Scan, type JsonSyntaxError } from './scan';
import { bracketEnd, OPEN_ARRAY, OPEN_OBJECT, scalarEnd, skipSpace, stringEnd, stringValue } from './tokens';
import type { Json, Key } from './value';

/** The position of one member in a document's text. `start` and `end` are the range of its value. */
export interface Member extends Range {
  key: Key;
  /** The offset of the key's opening quote. For an array item, the same as `start`. */
  keyStart: number;
}

const SPACE = 0x20;
const NONE: readonly never[] = [];

/** One JSON value, with the text that it was parsed from. */
export class JsonDocument {
  /** Wraps the value in an array, because wide numbers are stored by parent and the root has no parent. */
  readonly box: [Json];
  readonly duplicates: readonly DuplicateKey[] = NONE;
  /** Ascending offsets at which the paste omits something, as with `[Object]` or `...`. */
  gaps: readonly number[] = NONE;
  /** The first `NaN` or `Infinity` of a JSON-RPC message that was sent with one. It is also a gap. */
  nonFinite?: { text: string; span(): Span };
  readonly hasWideNumber: boolean;
  private readonly punctuation: Scan['punctuation'];
  private indexes: Map<number, Map<string, Member> | Member[]> | undefined;

  /** `passage` must be exactly the scanned value. Throws if `JSON.parse` does. */
  private constructor(
    readonly passage: Passage,
    scanned: Scan,
  ) {
    const shared = parseAroundTools(passage.text, scanned);
    const value = shared ?? (JSON.parse(passage.text) as Json);
    this.box = [value];
    this.punctuation = scanned.punctuation;
    this.hasWideNumber = scanned.hasWideNumber;
    if (!shared && (scanned.hasWideNumber || countKeys(value) !== scanned.keyCount + countKeys(scanned.tools?.items))) {
      this.duplicates = findIrregularities(passage.text, this.box);
    }
  }

  /** Parses the value that starts exactly at `start`, and ignores the text after it. */
  static at(passage: Passage, start: number, readTools?: ReadTools): JsonDocument | JsonSyntaxError {
    try {
      const scanned = scan(passage.text, start, { readTools });
      if (!isSyntaxError(scanned)) return new JsonDocument(slice(passage, start, scanned.end), scanned);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    return scan(passage.text, start, { checksStrings: true }) as JsonSyntaxError;
  }

  /** Parses a passage that must contain one value and nothing else. */
  static parse(passage: Passage): JsonDocument | JsonSyntaxError {
    const start = skipSpace(passage.text, 0);
    const read = JsonDocument.at(passage, start);
    if (isSyntaxError(read)) return read;
    const offset = skipSpace(passage.text, start + read.passage.text.length);
    return offset === passage.text.length ? read : { kind: 'unexpected', offset, expected: 'end' };
  }

  /** The members of the container at `start`, in source order and including duplicates. */
  members(start: number): Member[] {
    const { text } = this.passage;
    const isKeyed = text.charCodeAt(start) === OPEN_OBJECT;
    const members: Member[] = [];
    for (let at = skipSpace(text, start + 1); text[at] !== '}' && text[at] !== ']';) {
      const keyStart = at;
      let key: Key = members.length;
      if (isKeyed) {
        const keyEnd = stringEnd(text, at);
        key = stringValue(text, at, keyEnd);
        at = skipSpace(text, skipSpace(text, keyEnd) + 1);
      }
      const end = this.valueEnd(at);
      members.push({ key, keyStart, start: at, end });
      at = skipSpace(text, end);
      if (text[at] === ',') at = skipSpace(text, at + 1);
    }
    return members;
  }

  /** The member for `key` in the container at `start`. For a duplicate key, the last one, as in `JSON.parse`. */
  member(start: number, key: Key): Member {
    const { text } = this.passage;
    const commas = text.charCodeAt(start) === OPEN_ARRAY ? this.punctuation?.get(start) : undefined;
    if (commas) {
      const item = skipSpace(text, commas[Number(key)]! + 1);
      let end = commas[Number(key) + 1]!;
      while (text.charCodeAt(end - 1) <= SPACE) end--;
      return { key: Number(key), keyStart: item, start: item, end };
    }
    const index = getOrCreate((this.indexes ??= new Map()), start, () => {
      const members = this.members(start);
      return text[start] === '[' ? members : new Map(members.map((one) => [String(one.key), one]));
    });
    return (Array.isArray(index) ? index[Number(key)] : index.get(String(key)))!;
  }

  private valueEnd(start: number): number {
    const { text } = this.passage;
    const code = text.charCodeAt(start);
    if (code !== OPEN_OBJECT && code !== OPEN_ARRAY) return scalarEnd(text, start);
    const closer = this.punctuation?.get(start)?.at(-1);
    return closer === undefined ? bracketEnd(text, start) : closer + 1;
  }
}
