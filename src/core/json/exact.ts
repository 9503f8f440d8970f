import { getOrCreate } from '../collections';
import { compareDecimals, toDecimal, type Decimal } from './decimal';
import { isContainer, member, type Container, type Json, type JsonObject, type Key } from './value';

/** A number that a double cannot represent, with its source text. */
export class WideNumber {
  constructor(readonly literal: string) {}
}

/** A value that is not rounded. Wide numbers nested inside it are in the `wideNumbers` table. */
export type Exact = Json | WideNumber;

/** Libraries need plain JSON values, so wide numbers are stored separately, by parent and key. */
const wideNumbers = new WeakMap<Container, Map<string, WideNumber>>();

export function exactMember(parent: Container, key: Key): Exact | undefined {
  const value = member(parent, key);
  return typeof value === 'number' ? (wideNumbers.get(parent)?.get(String(key)) ?? value) : value;
}

/** The value as `JSON.parse` would give it. */
export function plain(value: Exact): Json {
  return value instanceof WideNumber ? Number(value.literal) : value;
}

/** Records the wide number for the double at `key`. `undefined` removes the record. */
export function markWide(parent: Container, key: Key, wide: WideNumber | undefined): void {
  if (wide) getOrCreate(wideNumbers, parent, () => new Map<string, WideNumber>()).set(String(key), wide);
  else wideNumbers.get(parent)?.delete(String(key));
}

/** Sets a member without rounding it. `__proto__` is treated as a normal key. */
export function setMember(parent: Container, key: Key, value: Exact): void {
  const data = plain(value);
  if (key !== '__proto__') (parent as JsonObject)[key] = data;
  else Object.defineProperty(parent, key, { value: data, enumerable: true, writable: true, configurable: true });
  markWide(parent, key, value instanceof WideNumber ? value : undefined);
}

/** A deep copy that keeps wide numbers. */
export function copy<T extends Exact>(value: T): T {
  if (value instanceof WideNumber || !isContainer(value)) return value;
  const result: Container = Array.isArray(value) ? [] : {};
  for (const key of Object.keys(value)) setMember(result, key, copy(exactMember(value, key)!));
  return result as T;
}

export function hasWideNumber(value: Exact): boolean {
  if (value instanceof WideNumber) return true;
  if (!isContainer(value)) return false;
  return (wideNumbers.get(value)?.size ?? 0) > 0 || Object.values(value).some(hasWideNumber);
}

export function decimalOf(value: number | WideNumber): Decimal {
  return toDecimal(value instanceof WideNumber ? value.literal : String(value));
}

/** Deep equality. Ignores key order and number notation (1.0 equals 1), but compares every digit. */
export function equal(a: Exact | undefined, b: Exact | undefined): boolean {
  if (a === b) return true;
  if (a instanceof WideNumber || b instanceof WideNumber) {
    return a instanceof WideNumber && b instanceof WideNumber && compareDecimals(decimalOf(a), decimalOf(b)) === 0;
  }
  if (!isContainer(a) || !isContainer(b)) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    return a.every((item, index) => isEqualMember(item, a, b, index));
  }
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  for (const key of keys) if (!isEqualMember(a[key], a, b, key)) return false;
  return true;
}

/** `value` is the member of `a`. Only a number needs the slow lookup of its exact form. */
function isEqualMember(value: Json | undefined, a: Container, b: Container, key: Key): boolean {
  return typeof value === 'number' ? equal(exactMember(a, key), exactMember(b, key)) : equal(value, member(b, key));
}

/**
 * Compact JSON that keeps wide numbers. Accepts any plain data, such as a report with `Exact` values in it.
 * With `canonical`, two values give the same text exactly when they are `equal`.
 */
export function stringify(value: unknown, canonical = false): string {
  return canonical || hasWideNumber(value as Exact) ? write(value, canonical) : JSON.stringify(value ?? null);
}

function write(value: unknown, canonical: boolean): string {
  if (value instanceof WideNumber) {
    if (!canonical) return value.literal;
    const { negative, digits, exponent } = decimalOf(value);
    return `${negative ? '-' : ''}${digits}e${exponent}`;
  }
  if (!isContainer(value)) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map((_, i) => write(exactMember(value, i), canonical)).join()}]`;
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  if (canonical) keys.sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${write(exactMember(value, key), canonical)}`).join()}}`;
}
