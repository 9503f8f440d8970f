import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { LIMITS } from '../../core/limits';
import { isGzipName } from '../../core/read/file-names';
import type { StreamedFile } from './chunks';

/** Below this size, starting more threads costs more than it saves. */
const MIN_STREAMED_BYTES = 16 << 20;
/** All files stay open, and systems limit their number. */
const MAX_FILES = 200;
const SAMPLE_BYTES = 1 << 20;
const MAX_OTHER_LINES = 3;
const RECORD = /^(?:\xef\xbb\xbf)?\[?\{"/;

/** Whether the file starts with lines that each hold one object or array. A title above them is allowed. */
function isJsonLines(descriptor: number): boolean {
  const buffer = Buffer.allocUnsafe(SAMPLE_BYTES);
  const sample = buffer.toString('latin1', 0, readSync(descriptor, buffer, 0, SAMPLE_BYTES, 0));
  // The sample may end in the middle of its last line.
  const lines = sample
    .split('\n', 100)
    .slice(0, -1)
    .map((line) => line.trimEnd())
    .filter(Boolean);
  const records = lines.filter((line) => RECORD.test(line) && /[}\]]$/.test(line));
  return lines.length === 0 ? RECORD.test(sample) : records.length >= Math.max(1, lines.length - MAX_OTHER_LINES);
}

/** Opens the files if they are large and mostly JSON Lines, so that checking them in chunks is faster. */
export function openLargeFiles(paths: readonly string[]): StreamedFile[] | undefined {
  if (paths.length > MAX_FILES || paths.some((path) => path === '-' || isGzipName(path))) return undefined;
  const stats = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  const sizeOf = (files: readonly ({ size: number } | undefined)[]): number =>
    files.reduce((sum, file) => sum + (file?.size ?? 0), 0);
  if (!stats.every((stat) => stat?.isFile()) || sizeOf(stats) < MIN_STREAMED_BYTES) return undefined;
  const files = paths.map((name, index) => {
    const descriptor = openSync(name, 'r');
    return { name, descriptor, size: stats[index]?.size ?? 0, isJsonLines: isJsonLines(descriptor) };
  });
  const others = files.filter((file) => !file.isJsonLines);
  const isSplittable = sizeOf(files) - sizeOf(others) >= MIN_STREAMED_BYTES;
  if (isSplittable && others.every(({ size }) => size <= LIMITS.runCharacters)) return files;
  for (const { descriptor } of files) closeSync(descriptor);
  return undefined;
}
