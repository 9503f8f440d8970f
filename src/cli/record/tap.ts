import type { IncomingMessage } from 'node:http';
import type { Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { bodyRecorder, type WriteRecord } from './body';
import { writeChunk } from './write-chunk';

// With these flush modes, a body that is cut off still gives the text that has arrived.
const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** An `Accept-Encoding` value without the encodings that cannot be recorded as text. */
export function readableEncodings(accepted: string): string {
  const readable = accepted.split(',').filter((item) => DECOMPRESSORS.has(/[\w*]+/.exec(item)?.[0] ?? ''));
  return readable.join(',').trim() || 'identity';
}

/** Yields the bytes of a message unchanged, and records a decompressed copy. */
export async function* tap(message: IncomingMessage, write: WriteRecord): AsyncGenerator<Buffer> {
  const encoding = message.headers['content-encoding']?.toLowerCase() ?? 'identity';
  const body = bodyRecorder(message.headers, write);
  const decompressor = DECOMPRESSORS.get(encoding)?.().on('data', (chunk: Buffer) => body.add(chunk));
  const isReadable = decompressor
    ? finished(decompressor).then(
        () => true,
        () => false,
      )
    : encoding === 'identity';
  let ending: Promise<void> | undefined;
  const end = async (): Promise<void> => {
    decompressor?.end();
    if (await isReadable) body.end();
    else write('', { omitted: `unreadable ${encoding}` });
  };

  let remaining = Number(message.headers['content-length']);
  try {
    for await (const chunk of message as AsyncIterable<Buffer>) {
      if (decompressor) await writeChunk(decompressor, chunk);
      else body.add(chunk);
      // The receiver reacts as soon as it has the last byte, so the record must be written first.
      if ((remaining -= chunk.length) === 0) await (ending = end());
      yield chunk;
    }
  } finally {
    await (ending ?? end());
  }
}
