import { jsonIn } from '../../json/embedded';
import type { JsonNode } from '../../json/node';
import { sourcePassage } from '../../json/passage';
import type { Json } from '../../json/value';
import { complete, literalAt } from '../literals';
import { endOf, invalidValue, propertyIssue } from '../patterns';
import type { Issue, MessageText, Reader, Reading } from '../types';

/** What a validator's sentence says. With `isAtProperty`, its path ends at the missing or forbidden property. */
export type Facts = Omit<Issue, 'words'> & { isAtProperty?: boolean };

/** One sentence of a validator, as a global pattern, and the facts in its groups. A group that is absent is empty. */
export type Phrase = readonly [RegExp, (...groups: string[]) => Facts | Facts[] | undefined];

/** Finds the path, and other facts, in the text around a sentence. Undefined rejects the sentence. */
export type Surroundings = (
  text: MessageText,
  match: RegExpExecArray,
) => (Partial<Reading> & { facts?: Facts }) | undefined;

export const MISSING: Facts = { keyword: 'required', isAtProperty: true };
export const FORBIDDEN: Facts = { keyword: 'additionalProperties', isAtProperty: true };
export const NUMBER = String.raw`(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)`;
export const COMPARISONS: Record<string, string> = {
  '>=': 'minimum',
  '>': 'exclusiveMinimum',
  '<=': 'maximum',
  '<': 'exclusiveMaximum',
};

export const pattern = (strings: TemplateStringsArray, ...parts: string[]): RegExp =>
  new RegExp(String.raw(strings, ...parts), 'g');

/** A JSON, Python or JavaScript value that is written completely. */
export const parseValue = (text: string): JsonNode | undefined => complete(literalAt(sourcePassage(text), 0)?.node);

/** A string that a message prints without escaping it. */
export const stringValue = (text: string): JsonNode | undefined => jsonIn(JSON.stringify(text));

/** The values in `'a' | 'b'` or `"a", "b"`. */
export const parseOptions = (text: string): Json | undefined =>
  parseValue(`[${text.replace(/(?<=['"\w]) ?\| ?(?=['"\w-])/g, ',')}]`)?.value;

/** The names in single quotes, double quotes or backticks. */
export const quotedNames = (text: string): string[] =>
  [...text.matchAll(/(['"`])(.*?)\1/g)].map(([, , name = '']) => name);

export const eachProperty = (keyword: string, names: readonly string[]): Facts[] =>
  names.map((property) => ({ keyword, property }));

/** The keyword for a minimum or maximum size. `unit` is any word for a string or its characters, or for an object. */
export function sizeLimit(isMinimum: boolean, unit: string, limit: string | number): Facts {
  const prefix = isMinimum ? 'min' : 'max';
  if (/^(?:str|char)/i.test(unit)) return { keyword: `${prefix}Length`, expected: Number(limit) };
  return { keyword: prefix + (/^(?:obj|prop)/i.test(unit) ? 'Properties' : 'Items'), expected: Number(limit) };
}

/** `around` has what the text or the object around the sentence says. The sentence's own facts win. */
export function toIssues(stated: Facts | Facts[], around: Facts, words: string): Issue[] {
  return [stated].flat().map(({ isAtProperty, ...facts }) => {
    const issue = { ...around, ...facts, words };
    if (!isAtProperty) return issue;
    const { path, isPathPartial, keyword = '', value, declared } = issue;
    return { ...propertyIssue(keyword, path, words), isPathPartial, declared, propertyValue: value };
  });
}

/** The facts of the first phrase that `words` contain. */
export function factsIn(words: string, phrases: readonly Phrase[]): Facts | Facts[] | undefined {
  for (const [phrase, interpret] of phrases) {
    const [match] = words.matchAll(phrase);
    if (match) return interpret(...match.slice(1).map((group) => group ?? ''));
  }
  return undefined;
}

interface ValidatorWording extends Pick<Reader, 'library'> {
  phrases: readonly Phrase[];
  surroundings: Surroundings;
  /** Reads the validator's issue objects, if it has any. */
  readObjects?: Reader['read'];
}

/** A reader for a validator that writes one sentence for each issue. */
export function defineValidator({ library, phrases, surroundings, readObjects }: ValidatorWording): Reader {
  return {
    library,
    *read(text) {
      yield* readObjects?.(text) ?? [];
      for (const [phrase, interpret] of phrases) {
        for (const match of text.text.matchAll(phrase)) {
          const stated = interpret(...match.slice(1).map((group) => group ?? ''));
          const around = stated && surroundings(text, match);
          if (!stated || !around) continue;
          const { facts = {}, ...reading } = around;
          const issues = toIssues(stated, facts, match[0]);
          if (issues.length > 0)
            yield { start: match.index, end: endOf(match), ...reading, ...invalidValue(...issues) };
        }
      }
    },
  };
}

const MAX_PATH_LENGTH = 300;

/** Matches a pattern that ends with `$` against the text before a match. Returns the offset and the first group. */
export function matchBefore(
  before: RegExp,
  text: string,
  { index }: { index: number },
): { start: number; group: string } | undefined {
  const match = before.exec(text.slice(Math.max(0, index - MAX_PATH_LENGTH), index));
  return match ? { start: index - match[0].length, group: match[1] ?? '' } : undefined;
}
