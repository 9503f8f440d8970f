import type { JsonNode } from '../../json/node';
import { isObject, type Json, type JsonObject } from '../../json/value';

const otherCases = new Map<string, string>();

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}

/** The same name in the other of camelCase and snake_case: each SDK prints its own language's. */
function otherCase(name: string): string {
  const known = otherCases.get(name);
  if (known !== undefined) return known;
  const other = name.includes('_')
    ? name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())
    : snakeCase(name);
  otherCases.set(name, other);
  return other;
}

/** The value at a path of wire names in either spelling. Null counts as unset, unless it stands for a gap. */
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

/** A field that holds a name, an id or a keyword. An empty one is as good as none. */
export function stringAt(node: JsonNode | undefined, name: string): string | undefined {
  const value = isObject(node?.value) ? rawField(node.value, name) : undefined;
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function numberAt(node: JsonNode | undefined, name: string): number | undefined {
  const value = isObject(node?.value) ? rawField(node.value, name) : undefined;
  return typeof value === 'number' ? value : undefined;
}

/** The items of a list. APIs also take a lone item in place of one. */
export function listOf(node: JsonNode | undefined): JsonNode[] {
  if (!node) return [];
  return Array.isArray(node.value) ? node.items() : [node];
}

/** Like `field`, on a plain value. Formats tell their own shapes apart this way, since it builds no nodes. */
export function rawField(value: JsonObject, name: string): Json | undefined {
  return value[name] ?? value[otherCase(name)] ?? undefined;
}

export type Shape = (value: JsonObject) => boolean;

/** Whether the value, or any item of it, is an object of that shape. */
export function hasShape(value: Json | undefined, shape: Shape): boolean {
  if (Array.isArray(value)) return value.some((item) => isObject(item) && shape(item));
  return isObject(value) && shape(value);
}

export const hasType = (...types: string[]): Shape => {
  const known = new Set<Json | undefined>(types);
  return (value) => known.has(value.type);
};

/** For shapes so small that other JSON could have them by chance. */
export function hasOnly(value: JsonObject, ...keys: string[]): boolean {
  return Object.keys(value).every((key) => keys.includes(key) || value[key] === null);
}

/** Tells a schema from arguments that were sent under the key `parameters`. */
export const looksLikeSchema: Shape = ({ type, properties }) =>
  type === 'object' || type === 'OBJECT' || isObject(properties);
