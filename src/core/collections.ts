/** The map's entry for `key`, made on first use. */
export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** The index of the last of the ascending `values` that is at most `target`, or 0. */
export function floorIndex(values: ArrayLike<number>, target: number): number {
  let low = 0;
  for (let high = values.length - 1; low < high;) {
    const middle = (low + high + 1) >>> 1;
    if (values[middle]! <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}
