import { jsonIn } from '../json/embedded';
import { exactMember, stringify, WideNumber, type Exact } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isContainer, type Container, type Json } from '../json/value';
import type { FilterScope } from './scope';

const TWO_POW_32 = 2 ** 32;
const HASH_RANGE = 2 ** 52;
/** Only costly containers are cached. That is enough to avoid hashing a deep value again at each level. */
const MIN_COST_TO_CACHE = 64;
const MAX_FEATURES = 96;
const MAX_TEXT_FOR_WORDS = 400;
/** Chinese and Japanese have no spaces, so there each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|\d+/gu;

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Combines two hashes into one of 52 bits. The result depends on their order. */
export function combineHashes(a: number, b: number): number {
  const low = scramble(scramble(a + 0x9e3779b9) ^ b) + ((b / TWO_POW_32) | 0);
  const high = scramble(scramble((a / TWO_POW_32) ^ Math.imul(b, 0x27d4eb2f)) + low);
  return (high >>> 12) * TWO_POW_32 + ((low ^ high) >>> 0);
}

function combineUnordered(a: number, b: number): number {
  return a + b < HASH_RANGE ? a + b : a + b - HASH_RANGE;
}

export function hashText(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  return combineHashes(low >>> 0, high >>> 0);
}

/** The array or object that a string contains as JSON text. */
export function containerIn(text: string): JsonNode | undefined {
  return /^\s*[{[]/.test(text) ? jsonIn(text) : undefined;
}

/** Hashes values, with the user's filters applied. Hashes only choose what to compare; they never prove equality. */
export class ValueHasher {
  private readonly cache = new Map<Container, number>();
  private readonly itemCache = new Map<Json[], number[]>();
  private cost = 0;

  /** Values that do not differ in this scope have the same hash. */
  of(value: Exact | undefined, scope: FilterScope): number {
    this.cost++;
    if (scope.isIgnored) return 0;
    if (typeof value === 'string') {
      this.cost += value.length >>> 4;
      const inner = containerIn(value);
      return inner && scope.inString ? combineHashes(1, this.of(inner.exact, scope.inString)) : hashText(value);
    }
    if (typeof value === 'number' && value >>> 0 === value) return combineHashes(2, value);
    if (value instanceof WideNumber) return combineHashes(3, hashText(stringify(value, true)));
    if (!isContainer(value)) return combineHashes(3, hashText(String(value)));
    return this.cache.get(value) ?? this.ofContainer(value, scope);
  }

  ofItems(array: Json[], scope: FilterScope): number[] {
    const hashes = this.itemCache.get(array) ?? array.map((_, i) => this.of(exactMember(array, i), scope.at(i)));
    if (array.length > MIN_COST_TO_CACHE) this.itemCache.set(array, hashes);
    return hashes;
  }

  /** Hashes of a value's first keys, scalars and words. Similar values share many of them. */
  features(root: Exact | undefined, rootScope: FilterScope): number[] {
    const features = new Set<number>();
    const queue: [value: Exact | undefined, scope: FilterScope, path: number][] = [[root, rootScope, 0]];
    for (const [value, scope, path] of queue) {
      if (!(value instanceof WideNumber) && isContainer(value)) {
        const remaining = MAX_FEATURES - queue.length;
        const keys = Array.isArray(value) ? value.slice(0, remaining).keys() : Object.keys(value).slice(0, remaining);
        for (const key of keys) {
          const [childPath, inner] = [combineHashes(path, typeof key === 'number' ? 0 : hashText(key)), scope.at(key)];
          if (inner.isIgnored) continue;
          queue.push([exactMember(value, key), inner, childPath]);
          features.add(childPath);
        }
        continue;
      }
      const words =
        typeof value === 'string' && features.size < MAX_FEATURES && value.slice(0, MAX_TEXT_FOR_WORDS).match(WORD);
      if (words && words.length > 1) for (const word of words) features.add(combineHashes(path, hashText(word)));
      features.add(combineHashes(path, this.of(value, scope)));
    }
    return [...features];
  }

  private ofContainer(value: Container, scope: FilterScope): number {
    const start = this.cost;
    let hash = Array.isArray(value) ? 4 : 5;
    if (Array.isArray(value)) {
      hash = this.ofItems(value, scope).reduce(scope.isUnordered ? combineUnordered : combineHashes, hash);
    } else {
      for (const key of Object.keys(value)) {
        const inner = scope.at(key);
        if (inner.isIgnored) continue;
        hash = combineUnordered(hash, combineHashes(hashText(key), this.of(exactMember(value, key), inner)));
      }
    }
    if (this.cost - start > MIN_COST_TO_CACHE) this.cache.set(value, hash);
    return hash;
  }
}
