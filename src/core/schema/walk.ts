import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';
import { splitWords } from '../text';

const SCHEMA_KEYWORDS = new Set(
  splitWords(`additionalItems additionalProperties allOf anyOf contains contentSchema else if items not oneOf prefixItems
  propertyNames then unevaluatedItems unevaluatedProperties`),
);
const SCHEMA_MAP_KEYWORDS = new Set(
  splitWords('$defs definitions dependencies dependentSchemas patternProperties properties'),
);

/** A node that is known to have a parent, such as a keyword. */
export type MemberNode = JsonNode & { parent: JsonNode };

export const memberNodes = (node: JsonNode): MemberNode[] => node.children() as MemberNode[];

export function isSchema({ value }: JsonNode): boolean {
  return typeof value === 'boolean' || isObject(value);
}

/** The schemas directly under one keyword. None for a keyword that holds data, such as `enum` or `default`. */
export function schemasUnder(keyword: JsonNode): JsonNode[] {
  const name = String(keyword.key);
  if (SCHEMA_MAP_KEYWORDS.has(name)) return keyword.children().filter(isSchema);
  if (!SCHEMA_KEYWORDS.has(name)) return [];
  return (Array.isArray(keyword.value) ? keyword.items() : [keyword]).filter(isSchema);
}

/** The schemas directly inside a schema, in any draft, `true` and `false` included. */
export function subschemas(schema: JsonNode): JsonNode[] {
  return isObject(schema.value) ? schema.children().flatMap(schemasUnder) : [];
}

/** Visits a schema and every schema object written inside it, parents first. It does not follow `$ref`. */
export function walkSchema(schema: JsonNode, visit: (schema: JsonNode) => void): void {
  if (!isObject(schema.value)) return;
  visit(schema);
  for (const child of subschemas(schema)) walkSchema(child, visit);
}
