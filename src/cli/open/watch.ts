import { stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { assertRunSize, LIMITS } from '../../core/limits';
import { sizeOf, type Source } from '../../core/read/types';
import { expandPaths, inputName, readInputs } from '../files';
import { isJsonContainer } from '../json-text';
import { toSource } from '../to-source';
import type { Feed } from './feed';

/** Polling also sees a file that is replaced, is created later, or is on a shared drive. */
const POLL_MS = 250;

/** Leaves out a last line whose JSON is still being written. */
function withoutPartialLine({ name, text }: Source): Source {
  const start = text.lastIndexOf('\n') + 1;
  const json = /\{.*/s.exec(text.slice(start))?.[0];
  const isPartial = json !== undefined && !isJsonContainer(json) && !isJsonContainer(text);
  return { name, text: isPartial ? text.slice(0, start) : text };
}

/** One input that can change. */
interface Watched {
  /** Differs after each change. Undefined while there is nothing to read. */
  version(): Promise<string | undefined>;
  read(): Promise<Source[]>;
}

function watchPath(path: string): Watched {
  const version = async (): Promise<string> => {
    const stats = await Promise.all((await expandPaths([path])).map((file) => stat(file)));
    return stats.map(({ ino, size, ctimeMs }) => `${ino} ${size} ${ctimeMs}`).join();
  };
  return {
    version: () => version().catch(() => undefined),
    read: async () => (await readInputs([path])).map(toSource).map(withoutPartialLine),
  };
}

function watchStandardInput(): Watched {
  const chunks: Buffer[] = [];
  let size = 0;
  process.stdin.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.runCharacters) process.stdin.destroy();
  });
  return {
    version: async () => `${size} ${process.stdin.readableEnded}`,
    async read() {
      assertRunSize(size);
      const source = toSource({ name: inputName('-'), bytes: Buffer.concat(chunks) });
      return [process.stdin.readableEnded ? source : withoutPartialLine(source)];
    },
  };
}

/** Gives the feed the inputs, and then each change until the process ends. */
export async function watch(paths: string[], feed: Feed): Promise<void> {
  const inputs = paths.map((path) => (path === '-' ? watchStandardInput() : watchPath(path)));
  let seen = '';
  const refresh = async (): Promise<void> => {
    const versions = await Promise.all(inputs.map((input) => input.version()));
    if (versions.join() === seen) return;
    seen = versions.join();
    const present = inputs.filter((_, index) => versions[index] !== undefined);
    const sources = (await Promise.all(present.map((input) => input.read()))).flat();
    assertRunSize(sizeOf(sources));
    feed.update(sources);
  };
  const poll = async (): Promise<never> => {
    for (;;) {
      await setTimeout(POLL_MS, undefined, { ref: false });
      await refresh().catch(({ message }: Error) => feed.update([], message));
    }
  };
  await refresh();
  void poll();
}
