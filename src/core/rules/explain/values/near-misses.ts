import type { JsonNode } from '../../../json/node';
import { isObject } from '../../../json/value';
import { normalizeName } from '../../../schema/nearest-name';
import type { Violation } from '../../../schema/violation';
import { quote } from '../../../text';
import type { ValueCause, Suggestion, ExplainContext } from './cause';
import { parseStringified } from './kinds';
import { keyList } from './wording';

/** Causes for members that are there, but under a wrong name or at a wrong level. */

/** With more unknown keys than this the object is data of another kind, and none of them is a slip. */
const MOST_SLIPS = 50;
/** What a model copies from the schema along with a `properties` wrapper. */
const SCHEMA_WORDS = new Set(['type', 'required', 'additionalProperties', '$schema']);
/** What stands beside `arguments` when a model writes the whole call there. */
const CALL_WORDS = new Set(['name', 'type', 'tool', 'function']);

/** One object against the names that its schema knows. */
export interface KeyComparison {
  object: JsonNode;
  known: Set<string>;
  /** Its members that the schema does not name. */
  unknown: JsonNode[];
  /** The violations that no cause accounts for yet, by property. */
  unexplained: Map<string, Violation>;
}

/** The causes that move or rename a member. `meantBy` gives the known name that a key stands for. */
export function nearMissCauses(
  keys: KeyComparison,
  setting: ExplainContext,
  meantBy: (part: JsonNode, absent: string[]) => string | undefined,
): ValueCause[] {
  if (keys.unknown.length > MOST_SLIPS) return [];
  const absent = (): string[] => [...keys.known].filter((name) => !keys.object.has(name));
  const renamed = keys.unknown.flatMap((part) => misspelt(part, meantBy(part, absent()), keys, setting) ?? []);
  const unwrapped = keys.unknown.flatMap((part) => wrapper(part, keys, setting) ?? []);
  const taken = new Set([...renamed, ...unwrapped].map(({ part }) => part));
  const left = keys.unknown.filter((part) => !taken.has(part));
  return [...renamed, ...unwrapped, ...missingWrapper(left, absent(), keys, setting)];
}

/** Takes the violations about these properties as accounted for, and returns the first. */
function settle({ unexplained }: KeyComparison, properties: readonly unknown[]): Violation | undefined {
  const first = properties.map((property) => unexplained.get(String(property))).find(Boolean);
  for (const property of properties) unexplained.delete(String(property));
  return first;
}

/** As `path` is to `file_path`, or `lat` to `latitude`. */
function isShortened(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [normalizeName(a), b] : [normalizeName(b), a];
  if (short.length >= 3 && normalizeName(long).startsWith(short)) return true;
  return long.split(/[\s_.-]|(?=[A-Z])/).some((word) => normalizeName(word) === short);
}

/** The missing name that a key is a longer or shorter form of, where neither has another such match. */
export function partOfName(key: string, { unexplained, object, unknown }: KeyComparison): string | undefined {
  const [name, another] = [...unexplained.keys()].filter(
    (property) => !object.has(property) && isShortened(key, property),
  );
  if (name === undefined || another !== undefined) return undefined;
  return unknown.some((other) => other.key !== key && isShortened(String(other.key), name)) ? undefined : name;
}

function misspelt(
  part: JsonNode,
  meant: string | undefined,
  keys: KeyComparison,
  { nameOf, owner }: ExplainContext,
): ValueCause | undefined {
  const key = String(part.key);
  const isRequired = meant !== undefined && keys.unexplained.has(meant);
  const violation = meant === undefined ? undefined : settle(keys, [meant, key]);
  if (!violation) return undefined;
  keys.known.delete(meant!);
  const name = quote(meant!);
  return {
    id: 'misspelt-key',
    part,
    isAtKey: true,
    violation,
    variant: key,
    describe: () =>
      `${nameOf(part)} has the wrong name: ${owner} ${isRequired ? 'requires' : 'knows it as'} ${name}${isRequired ? `, not ${quote(key)}` : ''}.`,
    suggest: () => ({ advice: `Rename it to ${name}`, done: `Renamed to ${name}`, edit: { part, key: meant } }),
  };
}

function wrapper(part: JsonNode, keys: KeyComparison, { nameOf, owner }: ExplainContext): ValueCause | undefined {
  const { object, known } = keys;
  const inner = typeof part.value === 'string' ? parseStringified(part.value) : part;
  if (!inner || !isObject(inner.value)) return undefined;
  const names = Object.keys(inner.value);
  const awaited = names.filter((name) => known.has(name));
  if (awaited.length * 2 < Math.max(names.length, 1) || names.some((name) => object.has(name) && known.has(name)))
    return undefined;
  const beside = object.children().filter(({ key }) => key !== part.key);
  const isCopied = part.key === 'properties';
  const packing = isCopied
    ? SCHEMA_WORDS
    : /^(?:arguments|parameters|input)$/.test(String(part.key))
      ? CALL_WORDS
      : undefined;
  const isWhole = beside.every(({ key }) => packing?.has(String(key)) && !known.has(String(key)));
  const violation = settle(keys, [...awaited, part.key, ...(isWhole ? beside.map(({ key }) => key) : [])]);
  if (!violation) return undefined;
  // What the wrapper holds may lack more, but that shows once it is taken out.
  if (isWhole) keys.unexplained.clear();
  const isDescribed = (name: string): boolean => typeof inner.get(name)!.get('type')?.value === 'string';
  if (isCopied && object.string('type') === 'object' && awaited.every(isDescribed)) {
    const tell = (): string =>
      `${nameOf(object)} repeats the schema, where ${owner} wants values for ${keyList(awaited)}.`;
    return { id: 'wrapper', part, isAtKey: true, violation, describe: tell };
  }
  const mend = (): Suggestion => ({
    advice: 'Take the wrapper away',
    done: 'Without the wrapper',
    edit: isWhole ? { part: object, value: inner.text } : { part, member: inner.text.slice(1, -1).trim() },
  });
  const source = isCopied ? ', copied from the schema' : '';
  const tell = (): string =>
    `${nameOf(part)} is a needless wrapper${source}: ${owner} wants ${keyList(awaited)} one level up.`;
  return { id: 'wrapper', part, isAtKey: true, violation, variant: String(part.key), describe: tell, suggest: mend };
}

/** The opposite: the members of an object stand where the object should. */
function missingWrapper(
  strays: JsonNode[],
  absent: string[],
  keys: KeyComparison,
  { nameOf, owner, shapesAt }: ExplainContext,
): ValueCause[] {
  const { object, unexplained } = keys;
  const names = strays.map(({ key }) => String(key));
  if (names.length === 0 || unexplained.size === 0) return [];
  const holders = absent.filter((name) =>
    shapesAt(object, undefined, name).some((shape) => names.every((key) => shape.declares(key))),
  );
  const outer = holders.find((name) => unexplained.has(name)) ?? (holders.length === 1 ? holders[0] : undefined);
  const violation = outer === undefined ? undefined : settle(keys, [outer, ...names]);
  if (!violation) return [];
  const where = `inside ${quote(outer!)}`;
  const written = (parts: JsonNode[]): string[] => parts.map(({ key, text }) => `${JSON.stringify(key)}: ${text}`);
  const mend = (): Suggestion => {
    const kept = written(object.children().filter(({ key }) => !names.includes(String(key))));
    const inner = kept.length === 0 ? object.text : `{${written(strays).join(', ')}}`;
    const value = `{${[...kept, `${JSON.stringify(outer)}: ${inner}`].join(', ')}}`;
    return { advice: `Put that ${where}`, done: `With that ${where}`, edit: { part: object, value } };
  };
  const tell = (): string =>
    `${nameOf(object, outer)} is missing, and what ${owner} wants in it is one level too high: ${keyList(names)}.`;
  return [{ id: 'missing-wrapper', part: object, isAtKey: true, violation, describe: tell, suggest: mend }];
}
