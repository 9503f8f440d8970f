import { jsonIn } from '../json/embedded';
import { exactMember, stringify, WideNumber, type Exact } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isContainer, type Container, type Json } from '../json/value';
import type { Scope } from './scope';

const LOW = 2 ** 32;
const RANGE = 2 ** 52;
/** A container is remembered once it has cost this much, so that deep nesting is not walked once a level. */
const WORTH_REMEMBERING = 64;
const MOST_TRAITS = 96;
const WORDS_WITHIN = 400;
/** Chinese and Japanese have no spaces, so there each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|\d+/gu;

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Two hashes as one of 52 bits. Their order counts. */
export function mix(a: number, b: number): number {
  const low = scramble(scramble(a + 0x9e3779b9) ^ b) + ((b / LOW) | 0);
  const high = scramble(scramble((a / LOW) ^ Math.imul(b, 0x27d4eb2f)) + low);
  return (high >>> 12) * LOW + ((low ^ high) >>> 0);
}

/** Like `mix`, but their order does not count. */
function sum(a: number, b: number): number {
  return a + b < RANGE ? a + b : a + b - RANGE;
}

export function hashText(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  return mix(low >>> 0, high >>> 0);
}

/** The array or object that a string holds as JSON. */
export function containerIn(text: string): JsonNode | undefined {
  return /^\s*[{[]/.test(text) ? jsonIn(text) : undefined;
}

/** Hashes of values under the user's filters. They decide what is compared with what, never what is equal. */
export class Fingerprints {
  private readonly known = new Map<Container, number>();
  private readonly knownItems = new Map<Json[], number[]>();
  private work = 0;

  /** The same for values that do not differ in this scope. */
  of(value: Exact, scope: Scope): number {
    this.work++;
    if (scope.isIgnored) return 0;
    if (typeof value === 'string') {
      this.work += value.length >>> 4;
      const inner = containerIn(value);
      return inner && scope.inString ? mix(1, this.of(inner.exact, scope.inString)) : hashText(value);
    }
    if (typeof value === 'number' && value >>> 0 === value) return mix(2, value);
    if (value instanceof WideNumber) return mix(3, hashText(stringify(value, true)));
    if (!isContainer(value)) return mix(3, hashText(String(value)));
    return this.known.get(value) ?? this.ofContainer(value, scope);
  }

  ofItems(array: Json[], scope: Scope): number[] {
    const prints = this.knownItems.get(array) ?? array.map((_, i) => this.of(exactMember(array, i)!, scope.at(i)));
    if (array.length > WORTH_REMEMBERING) this.knownItems.set(array, prints);
    return prints;
  }

  /** Hashes of a value's first keys, leaves and words. Values that are alike share many. */
  traits(root: Exact, rootScope: Scope): number[] {
    const traits = new Set<number>();
    const queue: [Exact, Scope, number][] = [[root, rootScope, 0]];
    for (const [value, scope, path] of queue) {
      if (!(value instanceof WideNumber) && isContainer(value)) {
        const room = MOST_TRAITS - queue.length;
        const keys = Array.isArray(value) ? value.slice(0, room).keys() : Object.keys(value).slice(0, room);
        for (const key of keys) {
          const [below, inner] = [mix(path, typeof key === 'number' ? 0 : hashText(key)), scope.at(key)];
          if (inner.isIgnored) continue;
          queue.push([exactMember(value, key)!, inner, below]);
          traits.add(below);
        }
        continue;
      }
      const words = typeof value === 'string' && traits.size < MOST_TRAITS && value.slice(0, WORDS_WITHIN).match(WORD);
      if (words && words.length > 1) for (const word of words) traits.add(mix(path, hashText(word)));
      traits.add(mix(path, this.of(value, scope)));
    }
    return [...traits];
  }

  private ofContainer(value: Container, scope: Scope): number {
    const start = this.work;
    let hash = Array.isArray(value) ? 4 : 5;
    if (Array.isArray(value)) {
      for (const item of this.ofItems(value, scope)) hash = scope.isUnordered ? sum(hash, item) : mix(hash, item);
    } else {
      for (const key of Object.keys(value)) {
        const inner = scope.at(key);
        if (!inner.isIgnored) hash = sum(hash, mix(hashText(key), this.of(exactMember(value, key)!, inner)));
      }
    }
    if (this.work - start > WORTH_REMEMBERING) this.known.set(value, hash);
    return hash;
  }
}
