import { isChange, deltaKey, childrenInSourceOrder, type Delta } from '../../core/diff/delta';
import type { DiffEntry } from '../../core/diff/entry';
import type { Key } from '../../core/json/value';

/** A stretch of unchanged members is folded when it is longer than this. */
const SHORT_STRETCH = 3;

/** One line of the structural view: a value, or a fold in the value of `parent`. */
export interface OutlineLine {
  parent?: OutlineLine;
  depth: number;
  label: Key;
  /** The steps from `parent` to here, in a path pattern. */
  steps: Key[];
  delta?: Delta;
  fold?: { id: number; size: number; isOpen: boolean };
}

interface Outline {
  lines: OutlineLine[];
  /** The lines that are differences. */
  changedLines: Uint32Array;
}

const cache = new WeakMap<DiffEntry, { opened: string; outline: Outline }>();

function build({ parts }: DiffEntry, opened: ReadonlySet<number>): Outline {
  const lines: OutlineLine[] = [];
  let folds = 0;

  function add(line: OutlineLine & { delta: Delta }): void {
    lines.push(line);
    const members = childrenInSourceOrder(line.delta);
    const [parent, depth] = [line, line.depth + 1];
    const show = (delta: Delta): void =>
      add({ parent, depth, label: deltaKey(delta), steps: [deltaKey(delta)], delta });
    for (let at = 0; at < members.length;) {
      let end = at;
      while (members[end]?.kind === 'same' && !members[end]!.move) end++;
      if (end - at > SHORT_STRETCH) {
        // An object's first member tends to say which object it is.
        if (at === 0 && typeof deltaKey(members[0]!) === 'string') show(members[at++]!);
        const fold = { id: folds, size: end - at, isOpen: opened.has(folds++) };
        lines.push({ parent, depth, label: deltaKey(members[at]!), steps: [], fold });
        if (!fold.isOpen) at = end;
      }
      while (at <= end && at < members.length) show(members[at++]!);
    }
  }

  for (const { name, path, delta } of parts) add({ depth: 0, label: name, steps: path, delta });
  const stops = Uint32Array.from(lines.keys()).filter((index) => lines[index]!.delta && isChange(lines[index]!.delta));
  return { lines, changedLines: stops };
}

/** A subject as lines, with its unchanged stretches folded, but for the `opened` ones. */
export function outlineOf(subject: DiffEntry, opened: readonly number[]): Outline {
  if (cache.get(subject)?.opened !== opened.join()) {
    cache.set(subject, { opened: opened.join(), outline: build(subject, new Set(opened)) });
  }
  return cache.get(subject)!.outline;
}
