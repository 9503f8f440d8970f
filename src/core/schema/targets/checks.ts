import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { isContainer, isObject, type JsonObject } from '../../json/value';
import { brief, briefMember } from '../../json/wording';
import { list, formatNumber, quote, shorten } from '../../text';
import { draftOf, type SchemaDraft } from '../dialect';
import { findSchemaErrors } from '../schema-errors';
import { keywordsOf } from '../keywords';
import { typesOf } from '../meaning/shape';
import { patternHas } from '../pattern';
import { resolveRef } from '../refs';
import { findKeywordErrors } from '../keyword-errors';
import type { Outline } from '../outline';
import type { MemberNode } from '../walk';
import type { RequestDefinitions, RuleMatch } from './target';

/** Building blocks for the rules of all targets. */

type Find = (outline: Outline) => RuleMatch[];

/** Why a name is invalid. `allowed` matches one valid character, and `first` a valid first character. */
export function describeNameProblem(
  name: string,
  allowed: RegExp,
  maxLength: number,
  first = allowed,
): string | undefined {
  if (name === '') return 'is empty';
  const invalid = Array.from(name).filter((letter) => !allowed.test(letter));
  if (invalid.length > 0) return `has ${list([...new Set(invalid)].map((letter) => quote(letter)))} in it`;
  if (!first.test(name.charAt(0))) return `starts with ${quote(name.charAt(0))}`;
  return name.length > maxLength ? `is ${name.length} characters long` : undefined;
}

export const toolName =
  (allowed: RegExp, maxLength: number, first?: RegExp) =>
  ({ name, node }: Tool): RuleMatch[] => {
    const problem = describeNameProblem(name, allowed, maxLength, first);
    if (!problem) return [];
    const owner = [node, ...node.children()].find((one) => one.string('name') === name);
    return [[owner?.get('name') ?? node, `the name ${problem}`]];
  };

export const propertyNames =
  (where: 'root' | 'nested' | 'all', allowed: RegExp, first?: RegExp): Find =>
  ({ properties, root }) =>
    properties.flatMap((property): RuleMatch[] => {
      if (where !== 'all' && (property.parent?.parent === root) !== (where === 'root')) return [];
      const problem = describeNameProblem(String(property.key), allowed, 64, first);
      return problem ? [[property, `the property name ${quote(String(property.key), 100)} ${problem}`]] : [];
    });

export function repeatedNames({ tools }: RequestDefinitions): RuleMatch[] {
  const seen = new Set<string>();
  return tools.flatMap(({ name, scope, node }): RuleMatch[] => {
    const key = `${scope ?? ''} ${name}`;
    if (seen.has(key)) return [[node, `${shorten(name, 130)} is declared more than once`]];
    seen.add(key);
    return [];
  });
}

export function maxCount(max: number, nodes: readonly JsonNode[], noun: string): RuleMatch[] {
  const firstExtra = nodes[max];
  return firstExtra ? [[firstExtra, `there are ${formatNumber(nodes.length)} ${noun}`]] : [];
}

export const toolCount =
  (max: number) =>
  ({ tools }: RequestDefinitions): RuleMatch[] =>
    maxCount(
      max,
      tools.map(({ node }) => node),
      'tools',
    );

const SCHEMA_KEY = /^(?:param(?:eter)?s?|(?:input_?|args_)?schema|arg(?:ument)?s)$/i;

/** For a tool with no schema: a schema under another format's key or an unknown key. */
export function findMisplacedSchema({ input, node }: Tool): JsonNode | undefined {
  const fields = input ? [] : (node.object('function') ?? node).children();
  return fields.find((field) => SCHEMA_KEY.test(String(field.key)) && (field.has('type') || field.has('properties')));
}

export function hasSchema(tool: Tool): RuleMatch[] {
  const misplaced = findMisplacedSchema(tool);
  if (misplaced) return [[misplaced, `its schema is under ${misplaced.key}`]];
  return tool.input ? [] : [[tool.node, 'it has no input schema']];
}

/** Any use of these keywords, or only those that `when` picks. */
export const keywords =
  (names: readonly string[], when: (keyword: MemberNode, outline: Outline) => unknown = () => true): Find =>
  (outline) =>
    outline
      .keywords(...names)
      .filter((keyword) => when(keyword, outline))
      .map((keyword) => {
        const isShort = !isContainer(keyword.value) || keyword.key === 'type' || keyword.key === 'enum';
        const use = isShort ? briefMember(keyword) : keyword.key;
        return [keyword, `${outline.at(keyword.parent)} has ${use}`];
      });

export const keywordsOtherThan =
  (known: readonly string[], when?: (keyword: MemberNode, outline: Outline) => unknown): Find =>
  (outline) =>
    keywords(
      [...outline.byKeyword.keys()].filter((key) => !known.includes(key)),
      when,
    )(outline);

export const all =
  (...finds: Find[]): Find =>
  (outline) =>
    finds.flatMap((find) => find(outline));

export const atRoot = (names: string[]): Find => keywords(names, ({ parent }, { root }) => parent === root);

/** Each schema from `pick` for which `describe` returns a problem. */
export const schemas =
  (pick: (outline: Outline) => readonly JsonNode[], describe: (schema: JsonNode) => string | false): Find =>
  (outline) => {
    const hits: RuleMatch[] = [];
    for (const schema of pick(outline)) {
      const problem = describe(schema);
      if (problem) hits.push([schema, `${outline.at(schema)} ${problem}`]);
    }
    return hits;
  };

export const objectRoot: Find = ({ root }) => {
  const type = root.get('type');
  if (!isObject(root.value)) return [[root, `the schema is ${brief(root)}, not a JSON object`]];
  if (typeof type?.value === 'string' && type.value.toLowerCase() === 'object') return [];
  return [[type ?? root, type ? `the root has "type": ${brief(type)}` : 'the root has no "type": "object"']];
};

/** A union at the root has a rule of its own. */
export const plainObjectRoot: Find = (outline) =>
  atRoot(['oneOf', 'anyOf', 'allOf'])(outline).length > 0 ? [] : objectRoot(outline);

export const objectsOf = (outline: Outline): JsonNode[] =>
  outline.schemas.filter((schema) => typesOf(schema).includes('object') || schema.object('properties'));

export const arraysWithoutItems = schemas(
  (outline) => outline.ofType('array'),
  (schema) => !schema.present('items') && 'is an array with no items',
);

export const openObjects = schemas(objectsOf, (schema) => {
  const rest = schema.get('additionalProperties');
  return (
    rest?.value !== false &&
    (rest ? `has "additionalProperties": ${brief(rest)}` : 'lacks "additionalProperties": false')
  );
});

/** Schemas that have none of these keywords. */
export const untyped = (typeKeywords: string[]): Find =>
  schemas(
    (outline) => {
      const bare = [...outline.properties, ...outline.keywords('items')].filter(({ value }) => value === true);
      return [...outline.schemas.slice(1).filter(({ key }) => key !== 'additionalProperties'), ...bare];
    },
    (schema) =>
      !typeKeywords.some((name) => schema.present(name) || (name === 'const' && schema.has(name))) && 'has no type',
  );

export const undeclaredRequired: Find = (outline) =>
  outline.keywords('required').flatMap((names) =>
    names
      .items()
      .filter(({ value }) => typeof value === 'string' && !names.parent.object('properties')?.has(value))
      .map((name): RuleMatch => [
        name,
        `${outline.at(names.parent)} requires ${brief(name)}, which is not in its properties`,
      ]),
  );

export const optionalOf = (schema: JsonNode): JsonNode[] => {
  const required = new Set(schema.items('required').map(({ value }) => value));
  return (schema.object('properties')?.children() ?? []).filter(({ key }) => !required.has(key));
};

export const nonScalarEnums = keywords(['enum'], (options) => options.items().some(({ value }) => isContainer(value)));
export const tupleItems = keywords(['items'], ({ value }) => Array.isArray(value));

export const patterns = (construct: RegExp): Find => keywords(['pattern'], ({ value }) => patternHas(value, construct));
export const UNICODE_CLASS = /^\\p\{/i;
export const LOOKAROUND = /^\(/;

export const externalRefs = keywords(['$ref'], ({ value }) => typeof value === 'string' && !value.startsWith('#'));
export const innerRefs = keywords(['$ref'], ({ value }) =>
  /^#(?!$|\/(?:\$defs|definitions)\/[^/]*$)/.test(value as string),
);
export const danglingRefs = keywords(
  ['$ref'],
  ({ parent, value }, { root }) => typeof value === 'string' && value.startsWith('#') && !resolveRef(root, parent),
);

export const refSiblings = (isAllowed: (name: string) => boolean): Find =>
  schemas(
    (outline) => outline.keywords('$ref').map(({ parent }) => parent),
    (schema) => {
      const others = Object.keys(schema.value as JsonObject).filter((name) => name !== '$ref' && !isAllowed(name));
      return others.length > 0 && `has ${list(others)} beside $ref`;
    },
  );

/** Keywords with invalid values in the given draft, or by default in the schema's own draft. */
export const invalidIn =
  (given?: SchemaDraft): Find =>
  (outline) => {
    const draft = given ?? draftOf(outline.root);
    if (draft === draftOf(outline.root) && findSchemaErrors({ node: outline.root, field: '' }).length === 0) return [];
    return outline.schemas
      .flatMap((schema) => keywordsOf(schema, draft).flatMap((keyword) => findKeywordErrors(keyword, draft)))
      .map(([part, problem]) => [part, `${outline.at(part)} ${problem}`]);
  };
