import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';

const HOLD_SCHEMAS = new Set([
  'additionalItems',
  'additionalProperties',
  'allOf',
  'anyOf',
  'contains',
  'contentSchema',
  'else',
  'if',
  'items',
  'not',
  'oneOf',
  'prefixItems',
  'propertyNames',
  'then',
  'unevaluatedItems',
  'unevaluatedProperties',
]);
const HOLD_NAMED_SCHEMAS = new Set([
  '$defs',
  'definitions',
  'dependencies',
  'dependentSchemas',
  'patternProperties',
  'properties',
]);

export function isSchema({ value }: JsonNode): boolean {
  return typeof value === 'boolean' || isObject(value);
}

/** The schemas directly under one keyword. None for a keyword that holds data, such as `enum` or `default`. */
export function schemasUnder(keyword: JsonNode): JsonNode[] {
  const name = String(keyword.key);
  if (HOLD_NAMED_SCHEMAS.has(name)) return keyword.children().filter(isSchema);
  if (!HOLD_SCHEMAS.has(name)) return [];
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
