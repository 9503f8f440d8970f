import type { Located } from '../formats/origin';
import type { Span } from '../json/passage';
import { assertRunSize } from '../limits';
import type { OnProgress } from '../progress';
import { sizeOf, type Source } from '../read/types';
import { buildRun } from './build';
import type { RunCache } from './cache';
import { SourceReader } from './reader';
import type { Run } from './run';

/** Reads sources, in order, as one run. Throws an `InputError` for input past a limit. */
export function readRun(sources: readonly Source[], onProgress?: OnProgress, cache?: RunCache): Run {
  const size = sizeOf(sources);
  assertRunSize(size);
  const shareUpTo = ({ source, end }: Span): number => (sizeOf(sources.slice(0, source)) + end) / size;
  const reader = cache?.reader ?? new SourceReader();
  const read = reader.read(sources, (node) => onProgress?.('Reading', () => shareUpTo(node.span())));
  const events = ([] as Located[]).concat(...read.map((source) => source.events));
  return buildRun(
    read.map(({ summary }) => summary),
    events,
    cache,
  );
}
