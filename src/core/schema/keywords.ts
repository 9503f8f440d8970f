import type { JsonNode } from '../json/node';
import type { SchemaDraft } from './dialect';
import { memberNodes, type MemberNode } from './walk';

/** What a keyword's value must be. */
export type KeywordForm =
  | 'any'
  | 'array'
  | 'boolean'
  | 'count'
  | 'dependencies'
  | 'name-lists'
  | 'names'
  | 'number'
  | 'positive'
  | 'schema'
  | 'schema-list'
  | 'schema-map'
  | 'schema-or-list'
  | 'string'
  | 'types';

/** Every keyword that affects a verdict or a `format` warning, with the first and last draft that has it. */
const KEYWORDS: [names: string, form: KeywordForm, since?: SchemaDraft, until?: SchemaDraft][] = [
  ['type', 'types'],
  ['enum', 'array'],
  ['const', 'any', 6],
  ['minimum maximum', 'number'],
  ['exclusiveMinimum exclusiveMaximum', 'boolean', 4, 4],
  ['exclusiveMinimum exclusiveMaximum', 'number', 6],
  ['multipleOf', 'positive'],
  ['minLength maxLength minItems maxItems minProperties maxProperties', 'count'],
  ['minContains maxContains', 'count', 2019],
  ['pattern format $ref', 'string'],
  ['$recursiveRef', 'string', 2019, 2019],
  ['$dynamicRef', 'string', 2020],
  ['uniqueItems', 'boolean'],
  ['required', 'names'],
  ['dependencies', 'dependencies', 4, 7],
  ['dependentRequired', 'name-lists', 2019],
  ['dependentSchemas', 'schema-map', 2019],
  ['properties patternProperties', 'schema-map'],
  ['additionalProperties not', 'schema'],
  ['contains propertyNames', 'schema', 6],
  ['if then else', 'schema', 7],
  ['unevaluatedItems unevaluatedProperties', 'schema', 2019],
  ['items', 'schema-or-list', 4, 2019],
  ['additionalItems', 'schema', 4, 2019],
  ['items', 'schema', 2020],
  ['prefixItems', 'schema-list', 2020],
  ['allOf anyOf oneOf', 'schema-list'],
];

function formsIn(draft: SchemaDraft): Map<string, KeywordForm> {
  const known = KEYWORDS.filter(([, , since = 4, until = 2020]) => since <= draft && draft <= until);
  return new Map(known.flatMap(([names, form]) => names.split(' ').map((name) => [name, form])));
}

const FORMS = { 4: formsIn(4), 6: formsIn(6), 7: formsIn(7), 2019: formsIn(2019), 2020: formsIn(2020) };

export function formOf(keyword: JsonNode, draft: SchemaDraft): KeywordForm | undefined {
  return FORMS[draft].get(String(keyword.key));
}

/** The keywords of a schema that apply in its draft. Before 2019-09, the siblings of `$ref` are ignored. */
export function keywordsOf(schema: JsonNode, draft: SchemaDraft): MemberNode[] {
  const isRefOnly = draft <= 7 && schema.has('$ref');
  return memberNodes(schema).filter((keyword) => (isRefOnly ? keyword.key === '$ref' : formOf(keyword, draft)));
}

const IN_PLACE = new Set(['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependencies', 'dependentSchemas']);

/** Whether the schemas under a keyword apply to the same value as the parent schema, and not to a part of it. */
export function appliesInPlace(keyword: JsonNode): boolean {
  return IN_PLACE.has(String(keyword.key));
}
