import { isObject } from '../../../core/json/value';
import { copyOfSlice, textAfter } from '../../../core/long-text';
import { copyOf } from '../../../core/map-strings';

export type Path = (string | number)[];

/** A replaced part of a text or a list. */
export interface Splice<T = string | unknown[]> {
  path: Path;
  at: number;
  removed: T;
  inserted: T;
}

/** A reversible change to plain data. Without `at`, the whole value is replaced. */
export type Change = Splice | { path: Path; at?: undefined; removed: unknown; inserted: unknown };

type Container = Record<string | number, unknown>;

export const isTextChange = (change: Change): change is Splice<string> =>
  change.at !== undefined && typeof change.inserted === 'string';

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((value, key) => (value as Container | undefined)?.[key], root);

const keysOf = (a: object, b: object): string[] => Object.keys({ ...a, ...b });

export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  return isObject(a) && isObject(b) ? keysOf(a, b).every((key) => isEqual(a[key], b[key])) : a === b;
}

/** The lengths of the common start and the common end. They do not overlap. */
function commonEnds(a: number, b: number, isSame: (inA: number, inB: number) => boolean): [number, number] {
  let [start, end] = [0, 0];
  while (start < Math.min(a, b) && isSame(start, start)) start++;
  while (start + end < Math.min(a, b) && isSame(a - 1 - end, b - 1 - end)) end++;
  return [start, end];
}

export function diffText(a: string, b: string): Omit<Splice<string>, 'path'> {
  // A watched log only grows, and this test is far faster than one for each character.
  const added = textAfter(b, a);
  if (added !== undefined) return { at: a.length, removed: '', inserted: added };
  const [at, end] = commonEnds(a.length, b.length, (i, j) => a.charCodeAt(i) === b.charCodeAt(j));
  const middle = (text: string): string => (at + end === 0 ? text : copyOfSlice(text, at, text.length - end));
  return { at, removed: middle(a), inserted: middle(b) };
}

/** The changes that turn `a` into `b`. */
export function diff(a: unknown, b: unknown, path: Path = []): Change[] {
  if (a === b) return [];
  if (typeof a === 'string' && typeof b === 'string') return [{ path, ...diffText(a, b) }];
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length === b.length) return a.flatMap((item, index) => diff(item, b[index], [...path, index]));
    const [at, end] = commonEnds(a.length, b.length, (i, j) => isEqual(a[i], b[j]));
    return [{ path, at, removed: a.slice(at, a.length - end), inserted: b.slice(at, b.length - end) }];
  }
  if (isObject(a) && isObject(b)) return keysOf(a, b).flatMap((key) => diff(a[key], b[key], [...path, key]));
  return [{ path, removed: a, inserted: b }];
}

export const invert = (change: Change): Change =>
  ({ ...change, removed: change.inserted, inserted: change.removed }) as Change;

/** Changes `root` in place, so that unchanged objects keep their identity and their editors stay open. */
export function applyChanges(root: object, changes: readonly Change[]): void {
  for (const change of changes) {
    const parent = valueAt(root, change.path.slice(0, -1)) as Container;
    const key = change.path.at(-1) ?? '';
    if (isTextChange(change)) {
      const text = parent[key] as string;
      parent[key] = text.slice(0, change.at) + change.inserted + text.slice(change.at + change.removed.length);
    } else if (change.at === undefined) parent[key] = copyOf(change.inserted);
    else (parent[key] as unknown[]).splice(change.at, change.removed.length, ...copyOf(change.inserted as unknown[]));
  }
}
