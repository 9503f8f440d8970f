import { fitsDouble } from './decimal';
import { markWide, WideNumber } from './exact';
import type { Range } from './passage';
import { childPointer } from './pointer';
import { scalarEnd, skipSpace, stringEnd, stringValue } from './tokens';
import { isContainer, member, type Json, type Key } from './value';

/** The second or later use of a key in one object. The range is that of the key. */
export interface DuplicateKey extends Range {
  key: string;
  pointer: string;
}

export function countKeys(value: Json | undefined): number {
  if (!isContainer(value)) return 0;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += countKeys(item);
  else for (const key in value) keys += 1 + countKeys(value[key]);
  return keys;
}

/** Recovers what `JSON.parse` loses: marks the wide numbers in `box` and returns the duplicate keys. */
export function findIrregularities(text: string, box: [Json]): DuplicateKey[] {
  const duplicates: DuplicateKey[] = [];
  const path: Key[] = [];

  /** For a duplicate key, `parent` is the last occurrence's value. That one is walked last and corrects the marks. */
  function walk(start: number, parent: Json | undefined, key: Key): number {
    if (text[start] === '{' || text[start] === '[') return walkMembers(start, member(parent, key));
    const end = scalarEnd(text, start);
    if (isContainer(parent) && typeof member(parent, key) === 'number') {
      const literal = text.slice(start, end);
      markWide(parent, key, /^[-\d]/.test(literal) && !fitsDouble(literal) ? new WideNumber(literal) : undefined);
    }
    return end;
  }

  function walkMembers(start: number, container: Json | undefined): number {
    const seen = text[start] === '{' ? new Set<string>() : undefined;
    let at = skipSpace(text, start + 1);
    for (let index = 0; text[at] !== '}' && text[at] !== ']'; index++) {
      let key: Key = index;
      if (seen) {
        const end = stringEnd(text, at);
        key = stringValue(text, at, end);
        if (seen.has(key))
          duplicates.push({ key, pointer: [...path, key].reduce<string>(childPointer, ''), start: at, end });
        seen.add(key);
        at = skipSpace(text, skipSpace(text, end) + 1);
      }
      path.push(key);
      at = skipSpace(text, walk(at, container, key));
      path.pop();
      if (text[at] === ',') at = skipSpace(text, at + 1);
    }
    return at + 1;
  }

  walk(0, box, 0);
  return duplicates;
}
