import { stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import type { Kind } from '../schema/meaning/shape';

/** A keyword or field as it is written into a description. It is never shortened, because the model needs all of it. */
export const noteFor = ({ key, exact }: JsonNode): string => `${key}: ${stringify(exact)}`;

/** Marks a string that replaces an object or an array. */
export const jsonTextNote = (kind: Kind): string => `(a JSON ${kind}, written as a string)`;

/** A description with keywords appended, so that the model still sees what the target has no place for. */
export function withNotes(description: Json | undefined, keywords: readonly JsonNode[]): string {
  const text = typeof description === 'string' ? description.trimEnd() : '';
  return `${text} (${[...new Set(keywords.map(noteFor))].join(', ')})`.trimStart();
}

export function moveToDescription(schema: JsonObject, keywords: readonly JsonNode[]): void {
  if (keywords.length > 0) schema.description = withNotes(schema.description, keywords);
}
