import type { Key } from '../json/value';
import type { Issue, MessageText, Reader, Reading } from './types';

/** Says what a match means. It may move `start` and `end`, which are those of the match by default. */
export type Interpret = (match: RegExpExecArray, text: MessageText) => Partial<Reading> | undefined;

/** A reader made of global patterns. Each must be linear: it starts with literal text, and bounds its repeats. */
export function defineReader(library: string, patterns: readonly (readonly [RegExp, Interpret])[]): Reader {
  return {
    library,
    *read(text) {
      for (const [pattern, interpret] of patterns) {
        for (const match of text.text.matchAll(pattern)) {
          const reading = interpret(match, text);
          if (reading) yield { start: match.index, end: endOf(match), ...reading };
        }
      }
    },
  };
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

export function invalidValue(...issues: Issue[]): Pick<Reading, 'fault'> {
  return { fault: { kind: 'invalid-value', issues } };
}

/** The keys of `stops[1].name`, `stops.1.name` or `$['stops'][1]`. */
export function parsePath(path: string): Key[] {
  const steps = path.replace(/^\$(?=$|[.[])/, '').matchAll(/\[(["'])(.*?)\1\]|`([^`]*)`|[^.[\]]+/g);
  return [...steps].map(([step, , quoted, escaped]) => quoted ?? escaped ?? toKey(step));
}

export const toKey = (step: string): Key => (/^\d{1,9}$/.test(step) ? Number(step) : step);

/** For validators that give the path of a missing or forbidden property, and not the path of its object. */
export function propertyIssue(keyword: string, path: readonly Key[] | undefined, words: string): Issue {
  const property = path?.at(-1);
  if (typeof property !== 'string') return { keyword, path, words };
  return { keyword, path: path?.slice(0, -1), property, words };
}

/** The value of the first pattern that matches. */
export function lookUp<T>(table: readonly (readonly [RegExp, T])[], text: string): T | undefined {
  return table.find(([pattern]) => pattern.test(text))?.[1];
}
