import type { JsonNode } from '../json/node';
import type { Draft } from './dialect';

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

/** Every keyword that bears on a verdict or a `format` warning, with the first and last draft in which it does. */
const KEYWORDS: [names: string, form: KeywordForm, since?: Draft, until?: Draft][] = [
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

const FORMS = new Map<Draft, Map<string, KeywordForm>>();
for (const draft of [4, 6, 7, 2019, 2020] as const) {
  const known = KEYWORDS.filter(([, , since = 4, until = 2020]) => since <= draft && draft <= until);
  FORMS.set(draft, new Map(known.flatMap(([names, form]) => names.split(' ').map((name) => [name, form]))));
}

export function formOf(keyword: JsonNode, draft: Draft): KeywordForm | undefined {
  return FORMS.get(draft)!.get(String(keyword.key));
}

/** The keywords of a schema that count in its draft. Before 2019-09, `$ref` silences all that stands beside it. */
export function keywordsOf(schema: JsonNode, draft: Draft): JsonNode[] {
  if (draft <= 7 && schema.has('$ref')) return [schema.get('$ref')!];
  return schema.children().filter((keyword) => formOf(keyword, draft));
}

const IN_PLACE = new Set(['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependencies', 'dependentSchemas']);

/** Whether the schemas under a keyword judge the same value as the schema that holds it, and not a part of it. */
export function appliesInPlace(keyword: JsonNode): boolean {
  return IN_PLACE.has(String(keyword.key));
}
