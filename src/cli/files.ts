import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { LIMITS, InputError, assertRunSize } from '../core/limits';
import type { InputFile } from './job';

/** Reads the files of one run. */
export async function readInputs(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let used = 0;
  for (const path of paths) {
    const file = await readInput(path, used);
    files.push(file);
    used += file.bytes.length;
  }
  return files;
}

/** Reads a file, or standard input for `-`. It stops as soon as its run, which has `used` bytes, is past the limit. */
export async function readInput(path: string, used = 0): Promise<InputFile> {
  const name = path === '-' ? 'stdin' : path;
  try {
    if (path !== '-') assertRunSize(used + (await stat(path)).size);
    const room = new SharedArrayBuffer(0, { maxByteLength: LIMITS.runCharacters });
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })) {
      const offset = room.byteLength;
      assertRunSize(used + offset + (chunk as Buffer).length);
      room.grow(offset + (chunk as Buffer).length);
      new Uint8Array(room).set(chunk as Buffer, offset);
    }
    return { name, bytes: new Uint8Array(room, 0, room.byteLength) };
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${name}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
  }
}
