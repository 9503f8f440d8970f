import type { Writable } from 'node:stream';

/** Waits until the stream has taken the chunk, or is closed. A stream that fails does not always call back. */
export function writeChunk(stream: Writable, chunk: Buffer): Promise<void> {
  return new Promise((resolve) => {
    if (stream.destroyed) return resolve();
    const done = (): void => {
      stream.off('close', done);
      resolve();
    };
    stream.once('close', done).write(chunk, done);
  });
}
