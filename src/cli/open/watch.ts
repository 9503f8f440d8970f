import { stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { assertRunSize, LIMITS } from '../../core/limits';
import type { Source } from '../../core/read/types';
import { expandPaths, inputName, readInputs } from '../files';
import { isJsonContainer } from '../json-text';
import { toSource } from '../to-source';
import type { Feed, SourceUpdate } from './feed';
import { GrowingFile } from './growing-file';

/** Polling also sees a file that is replaced, is created later, or is on a shared drive. */
const MIN_POLL_MS = 15;
/** A directory of many files is polled less often, so that polling takes about this part of the time. */
const POLL_SHARE = 0.05;
/** A busy log is sent in batches, because the page checks the run after each. */
const PAUSE_AFTER_CHANGE_MS = 250;

/** Leaves out a last line whose JSON is still being written. */
function withoutPartialLine({ name, text }: Source): Source {
  const start = text.lastIndexOf('\n') + 1;
  const json = /\{.*/s.exec(text.slice(start))?.[0];
  const isPartial = json !== undefined && !isJsonContainer(json) && !isJsonContainer(text);
  return { name, text: isPartial ? text.slice(0, start) : text };
}

/** One file, or standard input, as it is now. */
interface Input {
  name: string;
  /** Differs after each change. */
  version: string;
  size: number;
  read(): Promise<SourceUpdate[]>;
}

/** Returns a function that lists the files at a path. There are none while it does not exist. */
function watchPath(path: string, growing: Map<string, GrowingFile>): () => Promise<Input[]> {
  async function read(name: string): Promise<SourceUpdate[]> {
    const added = growing.get(name)?.readAddedLines();
    if (added !== undefined) return [{ name, added }];
    return (await readInputs([name])).map((file) => {
      growing.set(name, new GrowingFile(name, file.bytes));
      return withoutPartialLine(toSource(file));
    });
  }
  async function toInput(name: string): Promise<Input> {
    const { ino, size, ctimeMs } = await stat(name);
    return { name, version: `${ino} ${size} ${ctimeMs}`, size, read: () => read(name) };
  }
  const list = async (): Promise<Input[]> => Promise.all((await expandPaths([path])).map(toInput));
  return () => list().catch(() => []);
}

function watchStandardInput(): () => Promise<Input[]> {
  const name = inputName('-');
  const chunks: Buffer[] = [];
  let size = 0;
  process.stdin.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    if ((size += chunk.length) > LIMITS.runCharacters) process.stdin.destroy();
  });
  async function read(): Promise<SourceUpdate[]> {
    const source = toSource({ name, bytes: Buffer.concat(chunks) });
    return [process.stdin.readableEnded ? source : withoutPartialLine(source)];
  }
  return async () => [{ name, version: `${size} ${process.stdin.readableEnded}`, size, read }];
}

/** Gives the feed the inputs, and then each change until the process ends. */
export async function watch(paths: string[], feed: Feed): Promise<void> {
  // Two paths can contain the same file, which must have one reader.
  const growing = new Map<string, GrowingFile>();
  const listers = paths.map((path) => (path === '-' ? watchStandardInput() : watchPath(path, growing)));
  const lastReads = new Map<string, { version: string; error?: Error }>();
  const read = async (input: Input): Promise<Error | undefined> => {
    try {
      feed.update(await input.read());
      return undefined;
    } catch (error) {
      // The page did not get the text, so the next read starts from the beginning.
      growing.delete(input.name);
      return error as Error;
    }
  };
  /** Returns whether something has changed. Throws while an input cannot be read. */
  const refresh = async (): Promise<boolean> => {
    const listed = (await Promise.all(listers.map((list) => list()))).flat();
    const inputs = [...new Map(listed.map((input) => [input.name, input])).values()];
    assertRunSize(inputs.reduce((sum, { size }) => sum + size, 0));
    const changed = inputs.filter(({ name, version }) => lastReads.get(name)?.version !== version);
    for (const input of changed) lastReads.set(input.name, { version: input.version, error: await read(input) });
    const error = inputs.map(({ name }) => lastReads.get(name)?.error).find(Boolean);
    if (error) throw error;
    feed.setError(undefined);
    return changed.length > 0;
  };
  const poll = async (): Promise<never> => {
    for (let pause = MIN_POLL_MS; ;) {
      await setTimeout(pause, undefined, { ref: false });
      const start = performance.now();
      const hasChanged = await refresh().catch(({ message }: Error) => feed.setError(message));
      pause =
        hasChanged === false ? Math.max(MIN_POLL_MS, (performance.now() - start) / POLL_SHARE) : PAUSE_AFTER_CHANGE_MS;
    }
  };
  await refresh();
  void poll();
}
