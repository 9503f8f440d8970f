import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { LIMITS, InputError, assertRunSize } from '../core/limits';
import type { InputFile } from './job';

/** Reads the files of one run. */
export async function readInputs(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let bytesUsed = 0;
  for (const path of paths) {
    const file = await readInput(path, bytesUsed);
    files.push(file);
    bytesUsed += file.bytes.length;
  }
  return files;
}

/** Reads a file, or standard input for `-`. It stops as soon as the run, with `bytesUsed` before it, is too large. */
export async function readInput(path: string, bytesUsed = 0): Promise<InputFile> {
  const name = path === '-' ? 'stdin' : path;
  try {
    if (path !== '-') assertRunSize(bytesUsed + (await stat(path)).size);
    const buffer = new SharedArrayBuffer(0, { maxByteLength: LIMITS.runCharacters });
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })) {
      const offset = buffer.byteLength;
      assertRunSize(bytesUsed + offset + (chunk as Buffer).length);
      buffer.grow(offset + (chunk as Buffer).length);
      new Uint8Array(buffer).set(chunk as Buffer, offset);
    }
    return { name, bytes: new Uint8Array(buffer, 0, buffer.byteLength) };
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${name}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
  }
}
