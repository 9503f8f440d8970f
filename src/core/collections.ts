/** Returns the value for `key`, and creates it on first use. */
export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/**
 * Caches the result for the latest key, while that key is in use. A `WeakMap` for all keys is slower for many short-lived
 * keys, because it keeps its values until the next full garbage collection.
 */
export function cacheLatest<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  let latest = new WeakMap<K, V>();
  return (key) => {
    if (!latest.has(key)) latest = new WeakMap<K, V>().set(key, compute(key));
    return latest.get(key) as V;
  };
}

/** Binary search in ascending `values`: the last index whose value is <= `target`, or 0 if there is none. */
export function floorIndex(values: ArrayLike<number>, target: number): number {
  let low = 0;
  for (let high = values.length - 1; low < high;) {
    const middle = (low + high + 1) >>> 1;
    if (values[middle]! <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Like `items.flatMap`, which is several times slower in V8. For code that runs for each message. */
export function flatMap<T, U>(items: readonly T[], toItems: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const one of toItems(item)) all.push(one);
  return all;
}

export function areSame<T>(a: readonly T[], b: readonly T[], isSame: (a: T, b: T) => boolean = Object.is): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index] as T));
}

export type NonEmptyArray<T> = [T, ...T[]];

/** Like `Map.groupBy`, which Node 20 does not have. */
export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, NonEmptyArray<T>> {
  const groups = new Map<K, NonEmptyArray<T>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
