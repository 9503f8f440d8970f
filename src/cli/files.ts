import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { Refusal, refuseOversizedRun } from '../core/limits';
import type { Source } from '../core/read/reading';

/** Reads a file, or standard input for `-`. It stops as soon as the text is past the limit. */
export async function readSource(path: string): Promise<Source> {
  const name = path === '-' ? 'stdin' : path;
  try {
    if (path !== '-') refuseOversizedRun((await stat(path)).size);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 1 << 24 })) {
      refuseOversizedRun((size += (chunk as Buffer).length));
      chunks.push(chunk as Buffer);
    }
    return { name, text: Buffer.concat(chunks).toString() };
  } catch (error) {
    const { errno, message } = error as NodeJS.ErrnoException;
    throw new Refusal(`Cannot read ${name}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}`);
  }
}
