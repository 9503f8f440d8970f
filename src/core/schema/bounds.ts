import { getOrCreate } from '../collections';
import { setMember, stringify } from '../json/exact';
import { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { draftOf, type SchemaDraft } from './dialect';
import { keywordsOf } from './keywords';
import { resolveRef } from './refs';
import { inspectSchema } from './schema-errors';
import { isSchema, schemasUnder, type MemberNode } from './walk';

/** Two usable copies of a schema that has unusable keywords. They have the same structure as the original. */
export interface SchemaBounds {
  /** Accepts everything that those keywords might accept, so a violation of it is certain. */
  upper: JsonNode;
  /** Rejects every value that reaches one of them, so a pass is certain. */
  lower: JsonNode;
}

/** Keywords that can reject more values when a subschema accepts more. */
const NON_MONOTONIC = new Set(['not', 'if', 'oneOf']);
const UNEVALUATED = new Set(['unevaluatedItems', 'unevaluatedProperties']);
/** For a keyword, the sibling that rejects more values without it. */
const DEPENDENT_SIBLING = new Map([
  ['properties', 'additionalProperties'],
  ['patternProperties', 'additionalProperties'],
  ['prefixItems', 'items'],
  ['minContains', 'contains'],
]);

export function boundsOf(schema: JsonNode): SchemaBounds {
  const copy = JsonNode.parse(stringify(schema.exact)) as JsonNode;
  const draft = draftOf(copy);
  const { errors, schemas } = inspectSchema({ node: copy, field: '' });
  const unusable = errors.flatMap(({ keyword }) => keyword ?? []);
  const affected = findAffected(copy, schemas, unusable, draft);
  const dependent = schemas.flatMap((part) => keywordsOf(part, draft)).filter((one) => dependsOn(one, affected));
  const relaxed = [...new Set([...unusable, ...dependent])].flatMap((keyword) => relax(keyword, draft));
  const upper = JsonNode.parse(stringify(copy.exact)) as JsonNode;
  for (const part of relaxed) part.enum = [];
  return { upper, lower: JsonNode.parse(stringify(copy.exact)) as JsonNode };
}

/** The schemas from which an unusable keyword can be reached. */
function findAffected(root: JsonNode, schemas: JsonNode[], unusable: MemberNode[], draft: SchemaDraft): Set<Json> {
  const affected = new Set(unusable.map(({ parent }) => parent.value));
  const users = new Map<Json, Json[]>();
  for (const part of schemas) {
    // The target of these is known only during validation.
    if (part.has('$dynamicRef') || part.has('$recursiveRef')) affected.add(part.value);
    const targets = [...keywordsOf(part, draft).flatMap(schemasUnder), resolveRef(root, part) ?? []].flat();
    for (const target of targets) getOrCreate(users, target.value, () => []).push(part.value);
  }
  for (const part of affected) for (const user of users.get(part) ?? []) affected.add(user);
  return affected;
}

function dependsOn(keyword: MemberNode, affected: Set<Json>): boolean {
  const name = String(keyword.key);
  if (UNEVALUATED.has(name)) return affected.has(keyword.parent.value);
  const isNonMonotonic = NON_MONOTONIC.has(name) || (name === 'contains' && keyword.parent.has('maxContains'));
  return isNonMonotonic && schemasUnder(keyword).some(({ value }) => affected.has(value));
}

/** Changes the copy so that the keyword rejects no value in doubt. Returns the schemas that now accept more. */
function relax(keyword: MemberNode, draft: SchemaDraft): JsonObject[] {
  const name = String(keyword.key);
  const schema = keyword.parent.value as JsonObject;
  if (name === 'properties' && keyword.parent.object(name)) {
    const invalid = keyword.children().filter((property) => !isSchema(property));
    return invalid.map(({ key }) => {
      const replacement: JsonObject = {};
      setMember(keyword.value as JsonObject, key, replacement);
      return replacement;
    });
  }
  const isValidUnion = name === 'oneOf' && keyword.items().length > 0 && keyword.items().every(isSchema);
  if (isValidUnion) schema.anyOf ??= keyword.value;
  delete schema[name];
  delete schema[DEPENDENT_SIBLING.get(name) ?? name];
  // The siblings of `$ref` were ignored in these drafts, and must not start to apply.
  if (name === '$ref' && draft <= 7) for (const { key } of keywordsOf(keyword.parent, draft)) delete schema[key];
  return [schema];
}
