export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type Container = Json[] | JsonObject;
export type Key = string | number;
export type JsonType = 'null' | 'boolean' | 'number' | 'string' | 'array' | 'object';

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isContainer(value: unknown): value is Container {
  return typeof value === 'object' && value !== null;
}

export function typeOf(value: Json): JsonType {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : (typeof value as JsonType);
}

/** An own member by key. Built-in properties, such as `constructor` or an array's `length`, are not members. */
export function member(value: Json | undefined, key: Key): Json | undefined {
  if (!isContainer(value)) return undefined;
  // This is faster than `Object.hasOwn` for every key: all other inherited properties are functions.
  const found = (value as JsonObject)[key];
  if (found === undefined || typeof found === 'function') return undefined;
  if (key === '__proto__') return Object.hasOwn(value, key) ? found : undefined;
  return key === 'length' && Array.isArray(value) ? undefined : found;
}

/** Whether two values would give the same text with `JSON.stringify`. So the order of keys counts. */
export function isIdentical(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b || !isContainer(a) || !isContainer(b)) return a === b;
  if (Array.isArray(a) || Array.isArray(b))
    return (
      Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => isIdentical(item, b[i]))
    );
  const keys = Object.keys(b);
  let index = 0;
  for (const key in a) if (key !== keys[index++] || !isIdentical(a[key], b[key])) return false;
  return index === keys.length;
}
