import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { createGunzip } from 'node:zlib';
import { LIMITS, InputError, assertRunSize } from '../core/limits';
import { compareFileNames, isGzipName, isHiddenName } from '../core/read/file-names';
import type { InputFile } from './job';

const CHUNK_BYTES = 1 << 20;

export const inputName = (path: string): string => (path === '-' ? 'stdin' : path);

function readError(path: string, error: unknown): InputError {
  const { errno = 0, syscall, message } = error as NodeJS.ErrnoException;
  // The errors of zlib have an `errno` too, with another meaning.
  const cause = (syscall && getSystemErrorMap().get(errno)?.[1]) ?? message;
  return new InputError(`Cannot read ${inputName(path)}: ${cause}`);
}

/** Links to directories are not followed, because they can form a loop. */
async function filesIn(directory: string): Promise<string[]> {
  const entries = (await readdir(directory, { withFileTypes: true })).filter(({ name }) => !isHiddenName(name));
  entries.sort((a, b) => compareFileNames(a.name, b.name));
  const groups = entries.map(async (entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) return filesIn(path);
    const target = entry.isSymbolicLink() ? await stat(path) : entry;
    return target.isFile() ? [path] : [];
  });
  return (await Promise.all(groups)).flat();
}

async function expandPath(path: string): Promise<string[]> {
  try {
    if (path === '-' || !(await stat(path)).isDirectory()) return [path];
    const files = await filesIn(path);
    if (files.length === 0) throw new InputError('the directory has no files');
    return files;
  } catch (error) {
    throw readError((error as NodeJS.ErrnoException).path ?? path, error);
  }
}

/** Replaces each directory with its files. */
export async function expandPaths(paths: string[]): Promise<string[]> {
  return (await Promise.all(paths.map(expandPath))).flat();
}

/** The bytes of a file, unpacked if it is a `.gz`, or of standard input for `-`. */
function openInput(path: string): Readable {
  if (path === '-') return process.stdin;
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // An error also destroys the returned stream, so its reader gets it.
  return isGzipName(path) ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
}

/** Reads the files and directories of one run. */
export async function readInputs(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  let bytesUsed = 0;
  for (const path of await expandPaths(paths)) {
    const file = await readInput(path, bytesUsed);
    files.push(file);
    bytesUsed += file.bytes.length;
  }
  return files;
}

/** Reads one input. It stops as soon as the run, with `bytesUsed` before it, is too large. */
async function readInput(path: string, bytesUsed = 0): Promise<InputFile> {
  try {
    if (path !== '-') assertRunSize(bytesUsed + (await stat(path)).size);
    const buffer = new SharedArrayBuffer(0, { maxByteLength: LIMITS.runCharacters });
    for await (const chunk of openInput(path) as AsyncIterable<Buffer>) {
      const offset = buffer.byteLength;
      assertRunSize(bytesUsed + offset + chunk.length);
      buffer.grow(offset + chunk.length);
      new Uint8Array(buffer).set(chunk, offset);
    }
    const bytes = new Uint8Array(buffer, 0, buffer.byteLength);
    // Each growable buffer reserves its maximum size, which a directory of many small files would exhaust.
    return { name: inputName(path), bytes: bytes.length < CHUNK_BYTES ? bytes.slice() : bytes };
  } catch (error) {
    throw readError(path, error);
  }
}
