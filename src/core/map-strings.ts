/** A deep copy with each string changed. Built-in objects such as a `Map` or a typed array are kept as they are. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, change)) as T;
  if (Object.prototype.toString.call(value) !== '[object Object]') return value;
  return Object.fromEntries(Object.entries(value as object).map(([key, item]) => [key, mapStrings(item, change)])) as T;
}

export const copyOf = <T>(value: T): T => mapStrings(value, (text) => text);
