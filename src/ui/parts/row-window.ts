import { createSignal } from 'solid-js';

const BATCH_SIZE = 60;

/** The range of rows of a long list to fetch from the worker. */
export interface RowWindow {
  range: () => [start: number, end: number];
  /** For a `VirtualList`'s `onVisible`. */
  follow: (positions: number[]) => void;
}

/** The range moves by complete batches and extends past the visible rows, so that rows are ready before scrolling. */
export function createRowWindow(): RowWindow {
  const [batch, setBatch] = createSignal(0);
  return {
    range: () => [Math.max(batch() - 1, 0) * BATCH_SIZE, (batch() + 3) * BATCH_SIZE],
    follow: ([first = 0]) => setBatch(Math.floor(first / BATCH_SIZE)),
  };
}
