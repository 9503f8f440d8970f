import type { JsonNode } from '../../json/node';
import { splitWords } from '../../text';
import { draftOf, type SchemaDraft } from '../dialect';
import { formOf } from '../keywords';
import { outlineOf } from '../outline';
import { tryRegExp } from '../pattern';
import { memberNodes, type MemberNode } from '../walk';

/** The keywords of a schema on which stock Ajv may differ from the specification. Most schemas have none. */
export interface AjvRisks {
  /** Ajv may throw when it compiles these. */
  compile: MemberNode[];
  /** Ajv may reject a valid value. */
  validate: boolean;
}

const COMPILE_RISKS = new Set(
  splitWords(`nullable id $id $async $anchor $dynamicRef $recursiveRef $recursiveAnchor formatMinimum formatMaximum
  formatExclusiveMinimum formatExclusiveMaximum`),
);
const VALIDATE_RISKS = new Set(
  splitWords(`format multipleOf prefixItems dependencies dependentRequired dependentSchemas unevaluatedItems
  unevaluatedProperties minContains maxContains`),
);

/** The values of `$schema` that the 2.x client accepts. */
export const SUPPORTED_DIALECT = /^https?:\/\/json-schema\.org\/draft(?:-0[67]|\/2019-09|\/2020-12)\/schema#?$/;

const isInvalidInUnicodeMode = (pattern: unknown): boolean =>
  typeof pattern === 'string' && typeof tryRegExp(pattern, 'u') === 'string';

function mayNotCompile(keyword: MemberNode): boolean {
  const { key, value } = keyword;
  if (key === '$schema') return typeof value !== 'string' || !SUPPORTED_DIALECT.test(value);
  if (key === 'pattern') return isInvalidInUnicodeMode(value);
  if (key === 'patternProperties') return keyword.children().some((member) => isInvalidInUnicodeMode(member.key));
  if (key === 'enum') return keyword.items().length === 0;
  if (key === 'exclusiveMinimum' || key === 'exclusiveMaximum') return typeof value === 'boolean';
  return COMPILE_RISKS.has(String(key));
}

function mayRejectMore(keyword: MemberNode, draft: SchemaDraft): boolean {
  const { key, parent } = keyword;
  // Ajv finds a property such as `constructor` on every object.
  if (key === 'properties') return keyword.children().some((property) => property.key in Object.prototype);
  const isIgnored = draft <= 7 && key !== '$ref' && parent.has('$ref');
  return (
    VALIDATE_RISKS.has(String(key)) || (formOf(keyword, 7) !== undefined && (isIgnored || !formOf(keyword, draft)))
  );
}

export function findAjvRisks(root: JsonNode): AjvRisks {
  const draft = draftOf(root);
  const keywords = outlineOf(root).schemas.flatMap(memberNodes);
  const compile = keywords.filter(mayNotCompile);
  return { compile, validate: compile.length > 0 || keywords.some((keyword) => mayRejectMore(keyword, draft)) };
}
