import { createSignal } from 'solid-js';

const BATCH = 60;

/** The stretch of a long list that is worth fetching from the worker. */
export interface RowWindow {
  range: () => [start: number, end: number];
  /** For a `VirtualList`'s `onVisible`. */
  follow: (positions: number[]) => void;
}

/** It moves a batch at a time and reaches past both ends of the view, so that scrolling finds its rows ready. */
export function createRowWindow(): RowWindow {
  const [batch, setBatch] = createSignal(0);
  return {
    range: () => [Math.max(batch() - 1, 0) * BATCH, (batch() + 3) * BATCH],
    follow: ([first = 0]) => setBatch(Math.floor(first / BATCH)),
  };
}
