import { readSync } from 'node:fs';
import { InputError, LIMITS } from '../../core/limits';

/** Small enough that most of what a chunk allocates is freed by the cheap garbage collection of new objects. */
const CHUNK_BYTES = 1 << 19;
const LINE_FEED = 0x0a;

/** Consecutive lines of one file. */
export interface Segment {
  /** An index into the files of the run. */
  file: number;
  /** Byte offsets in the file. */
  start: number;
  end: number;
  firstLine: number;
}

export interface Chunk extends Segment {
  /** The offset of each line, counted from `start`. */
  lineStarts: Uint32Array;
}

export interface StreamedFile {
  name: string;
  /** Threads share file descriptors. */
  descriptor: number;
  size: number;
  /** Any other file may have documents of several lines, so it is one chunk. */
  isJsonLines: boolean;
}

export const bytesOf = (segments: readonly Segment[]): number =>
  segments.reduce((sum, { start, end }) => sum + end - start, 0);

export function lineStartsIn(bytes: Buffer): Uint32Array {
  const starts = [0];
  for (let at = bytes.indexOf(LINE_FEED); at !== -1 && at + 1 < bytes.length; at = bytes.indexOf(LINE_FEED, at + 1))
    starts.push(at + 1);
  return Uint32Array.from(starts);
}

export class LongLineError extends InputError {}

/** Splits the files at line ends. Throws a `LongLineError` at a line of more than about `maxLineBytes`. */
export function* chunksOf(files: readonly StreamedFile[], maxLineBytes = LIMITS.runCharacters): Generator<Chunk> {
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (const [file, { name, descriptor, size, isJsonLines }] of files.entries()) {
    let [start, firstLine, length] = [0, 1, isJsonLines ? CHUNK_BYTES : size];
    do {
      if (length > buffer.length) buffer = Buffer.allocUnsafe(length);
      const bytesRead = readSync(descriptor, buffer, 0, Math.min(length, size - start), start);
      const isLast = bytesRead < length || start + bytesRead === size;
      const used = isLast ? bytesRead : buffer.lastIndexOf(LINE_FEED, bytesRead - 1) + 1;
      if (used === 0 && !isLast) {
        if (length >= maxLineBytes)
          throw new LongLineError(
            `Line ${firstLine} of ${name} is too long. A line holds at most ${maxLineBytes >> 20} MB.`,
          );
        length *= 2;
        continue;
      }
      const lineStarts = lineStartsIn(buffer.subarray(0, used));
      yield { file, start, end: start + used, firstLine, lineStarts };
      [start, firstLine, length] = [isLast ? size : start + used, firstLine + lineStarts.length, CHUNK_BYTES];
    } while (start < size);
  }
}
