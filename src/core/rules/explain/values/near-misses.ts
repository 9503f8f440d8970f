import type { JsonNode } from '../../../json/node';
import { isObject } from '../../../json/value';
import { LIMITS } from '../../../limits';
import { normalizeName } from '../../../schema/nearest-name';
import type { Violation } from '../../../schema/violation';
import { quote } from '../../../text';
import type { ValueCause, Suggestion, ExplainContext } from './cause';
import { parseStringified } from './kinds';
import { keyList } from './wording';

/** Causes for members that are present, but have the wrong name or are at the wrong level. */

/** The keys that a model copies from the schema together with a `properties` wrapper. */
const SCHEMA_KEYS = new Set(['type', 'required', 'additionalProperties', '$schema']);
/** The keys next to `arguments` when a model sends the complete call as the arguments. */
const CALL_KEYS = new Set(['name', 'type', 'tool', 'function']);

export type KeyViolation = Violation & { property: string };

/** The keys of one object, compared with the names that its schema declares. */
export interface KeyComparison {
  object: JsonNode;
  known: Set<string>;
  /** Its members that the schema does not name. */
  unknown: JsonNode[];
  /** The violations that no cause explains yet, by property. */
  unexplained: Map<string, KeyViolation>;
}

/** Finds the causes whose fix moves or renames a member. `intendedName` gives the declared name that a key resembles. */
export function nearMissCauses(
  keys: KeyComparison,
  context: ExplainContext,
  intendedName: (part: JsonNode, absent: string[]) => string | undefined,
): ValueCause[] {
  if (keys.unknown.length > LIMITS.nearMissKeys) return [];
  const absent = (): string[] => [...keys.known].filter((name) => !keys.object.has(name));
  const renamed = keys.unknown.flatMap((part) => misspelt(part, intendedName(part, absent()), keys, context) ?? []);
  const unwrapped = keys.unknown.flatMap((part) => wrapper(part, keys, context) ?? []);
  const explained = new Set([...renamed, ...unwrapped].map(({ part }) => part));
  const remaining = keys.unknown.filter((part) => !explained.has(part));
  return [...renamed, ...unwrapped, ...missingWrapper(remaining, absent(), keys, context)];
}

/** Marks the violations about these properties as explained, and returns the first of them. */
function markExplained({ unexplained }: KeyComparison, properties: readonly unknown[]): Violation | undefined {
  const first = properties.map((property) => unexplained.get(String(property))).find(Boolean);
  for (const property of properties) unexplained.delete(String(property));
  return first;
}

/** Whether one name is a short form of the other, such as `path` and `file_path`, or `lat` and `latitude`. */
function isShortened(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [normalizeName(a), b] : [normalizeName(b), a];
  if (short.length >= 3 && normalizeName(long).startsWith(short)) return true;
  return long.split(/[\s_.-]|(?=[A-Z])/).some((word) => normalizeName(word) === short);
}

/** The missing name that is a longer or shorter form of `key`. Returns undefined if the match is ambiguous. */
export function partOfName(key: string, { unexplained, object, unknown }: KeyComparison): string | undefined {
  const [name, another] = [...unexplained.keys()].filter(
    (property) => !object.has(property) && isShortened(key, property),
  );
  if (name === undefined || another !== undefined) return undefined;
  return unknown.some((other) => other.key !== key && isShortened(String(other.key), name)) ? undefined : name;
}

function misspelt(
  part: JsonNode,
  intended: string | undefined,
  keys: KeyComparison,
  { nameOf, owner }: ExplainContext,
): ValueCause | undefined {
  if (intended === undefined) return undefined;
  const key = String(part.key);
  const isRequired = keys.unexplained.has(intended);
  const violation = markExplained(keys, [intended, key]);
  if (!violation) return undefined;
  keys.known.delete(intended);
  const name = quote(intended);
  const expected = isRequired ? `requires ${name}, not ${quote(key)}` : `declares it as ${name}`;
  return {
    id: 'misspelt-key',
    part,
    isAtKey: true,
    violation,
    variant: key,
    describe: () => `${nameOf(part)} has the wrong name: ${owner} ${expected}.`,
    suggest: () => ({
      advice: (target) => `Rename ${target} to ${name}`,
      done: `Renamed to ${name}`,
      edit: { part, key: intended },
    }),
  };
}

function wrapper(part: JsonNode, keys: KeyComparison, { nameOf, owner }: ExplainContext): ValueCause | undefined {
  const { object, known } = keys;
  const inner = typeof part.value === 'string' ? parseStringified(part.value) : part;
  if (!inner || !isObject(inner.value)) return undefined;
  const names = Object.keys(inner.value);
  const expected = names.filter((name) => known.has(name));
  if (expected.length * 2 < Math.max(names.length, 1) || names.some((name) => object.has(name) && known.has(name)))
    return undefined;
  const siblings = object.children().filter(({ key }) => key !== part.key);
  const isCopied = part.key === 'properties';
  const isCall = /^(?:arguments|parameters|input)$/.test(String(part.key));
  const belongsToWrapper = (key: string): boolean => (isCopied ? SCHEMA_KEYS.has(key) : isCall && CALL_KEYS.has(key));
  const wrapsEverything = siblings.every(({ key }) => belongsToWrapper(String(key)) && !known.has(String(key)));
  const violation = markExplained(keys, [
    ...expected,
    part.key,
    ...(wrapsEverything ? siblings.map(({ key }) => key) : []),
  ]);
  if (!violation) return undefined;
  // Other violations can only be judged after the wrapper is removed.
  if (wrapsEverything) keys.unexplained.clear();
  const isDescribed = (name: string): boolean => inner.get(name)?.string('type') !== undefined;
  if (isCopied && object.string('type') === 'object' && expected.every(isDescribed)) {
    const describe = (): string =>
      `${nameOf(object)} repeats the schema, where ${owner} wants values for ${keyList(expected)}.`;
    return { id: 'wrapper', part, isAtKey: true, violation, describe };
  }
  const suggest = (): Suggestion => ({
    advice: () => 'Remove the wrapper',
    done: 'Without the wrapper',
    edit: wrapsEverything ? { part: object, value: inner.text } : { part, member: inner.text.slice(1, -1).trim() },
  });
  const source = isCopied ? ', copied from the schema' : '';
  const describe = (): string =>
    `${nameOf(part)} is an unnecessary wrapper${source}: ${owner} wants ${keyList(expected)} one level up.`;
  return { id: 'wrapper', part, isAtKey: true, violation, variant: String(part.key), describe, suggest };
}

/** Finds members that are one level too high: they belong in an object that is missing. */
function missingWrapper(
  misplaced: JsonNode[],
  absent: string[],
  keys: KeyComparison,
  { nameOf, owner, shapesAt }: ExplainContext,
): ValueCause[] {
  const { object, unexplained } = keys;
  const names = misplaced.map(({ key }) => String(key));
  if (names.length === 0 || unexplained.size === 0) return [];
  const containers = absent.filter((name) =>
    shapesAt(object, undefined, name).some((shape) => names.every((key) => shape.declares(key))),
  );
  const outer =
    containers.find((name) => unexplained.has(name)) ?? (containers.length === 1 ? containers[0] : undefined);
  if (outer === undefined) return [];
  const violation = markExplained(keys, [outer, ...names]);
  if (!violation) return [];
  const where = `inside ${quote(outer)}`;
  const formatMembers = (parts: JsonNode[]): string[] =>
    parts.map(({ key, text }) => `${JSON.stringify(key)}: ${text}`);
  const suggest = (): Suggestion => {
    const kept = formatMembers(object.children().filter(({ key }) => !names.includes(String(key))));
    const inner = kept.length === 0 ? object.text : `{${formatMembers(misplaced).join(', ')}}`;
    const value = `{${[...kept, `${JSON.stringify(outer)}: ${inner}`].join(', ')}}`;
    return { advice: () => `Put that ${where}`, done: `With that ${where}`, edit: { part: object, value } };
  };
  const describe = (): string =>
    `${nameOf(object, outer)} is missing, and what ${owner} wants in it is one level too high: ${keyList(names)}.`;
  return [{ id: 'missing-wrapper', part: object, isAtKey: true, violation, describe, suggest }];
}
