import type { JsonNode } from '../../json/node';
import { isObject, type Json, type JsonObject } from '../../json/value';

const otherCaseCache = new Map<string, string>();

export function snakeCase(name: string): string {
  if (name === name.toLowerCase()) return name;
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

/** Converts between camelCase and snake_case, because each SDK prints names in the style of its language. */
export function otherCase(name: string): string {
  const known = otherCaseCache.get(name);
  if (known !== undefined) return known;
  const other = name.includes('_')
    ? name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())
    : snakeCase(name);
  otherCaseCache.set(name, other);
  return other;
}

/** The node at a path of names, in camelCase or snake_case. Null means unset, unless it marks omitted input. */
export function field(node: JsonNode | undefined, name: string, ...deeper: string[]): JsonNode | undefined {
  const found = node?.get(name) ?? node?.get(otherCase(name));
  if (!found || (found.value === null && !found.hasGap())) return undefined;
  if (deeper.length === 0) return found;
  return deeper.reduce<JsonNode | undefined>((parent, key) => field(parent, key), found);
}

/** The first of these fields that is set. */
export function firstField(node: JsonNode | undefined, ...names: string[]): JsonNode | undefined {
  for (const name of names) {
    const found = field(node, name);
    if (found) return found;
  }
  return undefined;
}

/** The value of a string field, such as a name or an id. An empty string means unset. */
export function stringAt(node: JsonNode | undefined, name: string): string | undefined {
  const value = isObject(node?.value) ? rawField(node.value, name) : undefined;
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function numberAt(node: JsonNode | undefined, name: string): number | undefined {
  const value = isObject(node?.value) ? rawField(node.value, name) : undefined;
  return typeof value === 'number' ? value : undefined;
}

/** The items of a list. APIs also accept a single item instead of a list. */
export function listOf(node: JsonNode | undefined): JsonNode[] {
  if (!node) return [];
  return Array.isArray(node.value) ? node.items() : [node];
}

/** Like `field`, but on a plain value. It creates no nodes, so it is fast enough to recognise formats. */
export function rawField(value: JsonObject, name: string): Json | undefined {
  return value[name] ?? value[otherCase(name)] ?? undefined;
}

/** Tests whether an object has a shape. */
export type ShapeTest = (value: JsonObject) => boolean;

/** Whether the value, or any item of it, is an object of that shape. */
export function hasShape(value: Json | undefined, shape: ShapeTest): boolean {
  if (!Array.isArray(value)) return isObject(value) && shape(value);
  for (const item of value) if (isObject(item) && shape(item)) return true;
  return false;
}

export const hasType = (...types: string[]): ShapeTest => {
  const known = new Set<Json | undefined>(types);
  return (value) => known.has(value.type);
};

/** Whether the object has no other keys. Use it for small shapes that unrelated JSON could also have. */
export function hasOnly(value: JsonObject, ...keys: string[]): boolean {
  return Object.keys(value).every((key) => keys.includes(key) || value[key] === null);
}

/** Distinguishes a schema from arguments that were sent under the key `parameters`. */
export const looksLikeSchema: ShapeTest = ({ type, properties }) =>
  type === 'object' || type === 'OBJECT' || isObject(properties);
