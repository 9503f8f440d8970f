import { stringify, type Exact } from '../../../json/exact';
import type { JsonNode } from '../../../json/node';
import { isContainer, isObject } from '../../../json/value';
import { count, list, quote, shorten } from '../../../text';

/** A short value as JSON, with wide numbers intact. */
export function formatValue(value: Exact): string {
  return typeof value === 'string' ? quote(value) : shorten(stringify(value));
}

/** The type and value: `the string "5"`, `null`, `an array of 3 items`. */
export function describeValue({ value, exact }: JsonNode): string {
  if (Array.isArray(value)) return value.length === 0 ? 'an empty array' : `an array of ${count(value.length, 'item')}`;
  if (isObject(value)) return Object.keys(value).length === 0 ? 'an empty object' : 'an object';
  return value === null ? 'null' : `the ${typeof value} ${formatValue(exact)}`;
}

/** Only the value, such as `"5"`. An array or object is described instead. */
export function describeBriefly(part: JsonNode): string {
  return isContainer(part.value) ? describeValue(part) : formatValue(part.exact);
}

/** "an integer", "null". */
export function withArticle(type: string): string {
  return type === 'null' ? type : `${/^[aio]/.test(type) ? 'an' : 'a'} ${type}`;
}

/** "a string, null, 1 or 2". */
export function listAllowed(types: readonly string[], options: readonly Exact[]): string {
  return list([...new Set([...options.map(formatValue), ...types.map(withArticle)])], 'or', 12);
}

export function keyList(keys: readonly string[], conjunction = 'and'): string {
  return list(
    keys.map((key) => shorten(key)),
    conjunction,
  );
}
