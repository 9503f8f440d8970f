import { childrenInSourceOrder, deltaKey, hasArrayItems, isChange, type Delta } from '../../core/diff/delta';
import type { DiffEntry } from '../../core/diff/entry';
import type { Key } from '../../core/json/value';

/** More unchanged members in a row than this are folded. */
const MAX_UNFOLDED = 3;

export interface ValueLine {
  parent?: ValueLine;
  depth: number;
  label: Key;
  /** The steps from `parent` to this value, in a path pattern. */
  steps: Key[];
  delta: Delta;
}

/** A line that represents unchanged members of `parent`. */
export interface FoldLine {
  parent: ValueLine;
  fold: { id: number; size: number; isOpen: boolean };
}

export type OutlineLine = ValueLine | FoldLine;

interface Outline {
  lines: OutlineLine[];
  changedLines: Uint32Array;
}

const cache = new WeakMap<DiffEntry, { foldsKey: string; outline: Outline }>();

const isUnchanged = (delta: Delta | undefined): boolean => delta?.kind === 'same' && !delta.move;

function buildOutline({ parts }: DiffEntry, openFolds: ReadonlySet<number>): Outline {
  const lines: OutlineLine[] = [];
  const changedLines: number[] = [];
  let foldCount = 0;

  function addValue(line: ValueLine): void {
    if (isChange(line.delta)) changedLines.push(lines.length);
    lines.push(line);
    const children = childrenInSourceOrder(line.delta);
    const addChild = (delta: Delta): void =>
      addValue({ parent: line, depth: line.depth + 1, label: deltaKey(delta), steps: [deltaKey(delta)], delta });
    for (let start = 0, end = 0; start < children.length; start = ++end) {
      while (isUnchanged(children[end])) end++;
      if (end - start > MAX_UNFOLDED) {
        // Keep an object's first member visible, because it often identifies the object.
        if (start === 0 && !hasArrayItems(line.delta)) addChild(children[start++]!);
        const fold = { id: foldCount, size: end - start, isOpen: openFolds.has(foldCount++) };
        lines.push({ parent: line, fold });
        if (!fold.isOpen) start = end;
      }
      children.slice(start, end + 1).forEach(addChild);
    }
  }

  for (const { name, path, delta } of parts) addValue({ depth: 0, label: name, steps: path, delta });
  return { lines, changedLines: Uint32Array.from(changedLines) };
}

/** An entry as the lines of the structure view. Unchanged members are folded, except in `openFolds`. */
export function outlineOf(entry: DiffEntry, openFolds: readonly number[]): Outline {
  const foldsKey = openFolds.join();
  const cached = cache.get(entry);
  if (cached?.foldsKey === foldsKey) return cached.outline;
  const outline = buildOutline(entry, new Set(openFolds));
  cache.set(entry, { foldsKey, outline });
  return outline;
}
