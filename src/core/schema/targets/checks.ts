import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { isContainer, isObject } from '../../json/value';
import { brief, briefMember } from '../../json/wording';
import { list, formatNumber, quote, shorten } from '../../text';
import { draftOf, type Draft } from '../dialect';
import { findSchemaErrors } from '../schema-errors';
import { keywordsOf } from '../keywords';
import { typesOf } from '../meaning/shape';
import { patternHas } from '../pattern';
import { resolveRef } from '../refs';
import { findKeywordErrors } from '../keyword-errors';
import type { Outline } from '../outline';
import type { RequestDefinitions, RuleMatch } from './target';

/** The checks that several targets' rules are made of. */

type Find = (outline: Outline) => RuleMatch[];

/** What is wrong with a name, for a limit such as `/[\w-]/`, 64. */
export function describeNameProblem(
  name: string,
  allowed: RegExp,
  longest: number,
  first = allowed,
): string | undefined {
  if (name === '') return 'is empty';
  const strays = Array.from(name).filter((letter) => !allowed.test(letter));
  if (strays.length > 0) return `has ${list([...new Set(strays)].map((letter) => quote(letter)))} in it`;
  if (!first.test(name[0]!)) return `starts with ${quote(name[0]!)}`;
  return name.length > longest ? `is ${name.length} characters long` : undefined;
}

export const toolName =
  (allowed: RegExp, longest: number, first?: RegExp) =>
  ({ name, node }: Tool): RuleMatch[] => {
    const fault = describeNameProblem(name, allowed, longest, first);
    if (!fault) return [];
    const holder = [node, ...node.children()].find((one) => one.string('name') === name);
    return [[holder?.get('name') ?? node, `the name ${fault}`]];
  };

export const propertyNames =
  (where: 'root' | 'nested' | 'all', allowed: RegExp, first?: RegExp): Find =>
  ({ properties, root }) =>
    properties.flatMap((property): RuleMatch[] => {
      if (where !== 'all' && (property.parent!.parent === root) !== (where === 'root')) return [];
      const fault = describeNameProblem(String(property.key), allowed, 64, first);
      return fault ? [[property, `the property name ${quote(String(property.key), 100)} ${fault}`]] : [];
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

export function maxCount(most: number, things: readonly JsonNode[], noun: string): RuleMatch[] {
  return things.length > most ? [[things[most]!, `there are ${formatNumber(things.length)} ${noun}`]] : [];
}

export const toolCount =
  (most: number) =>
  ({ tools }: RequestDefinitions): RuleMatch[] =>
    maxCount(
      most,
      tools.map(({ node }) => node),
      'tools',
    );

const SCHEMA_KEY = /^(?:param(?:eter)?s?|(?:input_?|args_)?schema|arg(?:ument)?s)$/i;

/** For a tool with no schema: one that stands under another wire's key, or a made-up one. */
export function findMisplacedSchema({ input, node }: Tool): JsonNode | undefined {
  const fields = input ? [] : (node.object('function') ?? node).children();
  return fields.find((field) => SCHEMA_KEY.test(String(field.key)) && (field.has('type') || field.has('properties')));
}

export function hasSchema(tool: Tool): RuleMatch[] {
  const stray = findMisplacedSchema(tool);
  if (stray) return [[stray, `its schema stands under ${stray.key}`]];
  return tool.input ? [] : [[tool.node, 'it has no input schema']];
}

/** Any use of these keywords, or only those that `when` picks. */
export const keywords =
  (names: readonly string[], when: (keyword: JsonNode, outline: Outline) => unknown = () => true): Find =>
  (outline) =>
    outline
      .keywords(...names)
      .filter((keyword) => when(keyword, outline))
      .map((keyword) => {
        const isShort = !isContainer(keyword.value) || keyword.key === 'type' || keyword.key === 'enum';
        const use = isShort ? briefMember(keyword) : keyword.key;
        return [keyword, `${outline.at(keyword.parent!)} has ${use}`];
      });

export const atRoot = (names: string[]): Find => keywords(names, ({ parent }, { root }) => parent === root);

/** The schemas that `pick` finds, each with what `complain` says of it, if anything. */
export const schemas =
  (pick: (outline: Outline) => readonly JsonNode[], complain: (schema: JsonNode) => string | false): Find =>
  (outline) => {
    const hits: RuleMatch[] = [];
    for (const schema of pick(outline)) {
      const complaint = complain(schema);
      if (complaint) hits.push([schema, `${outline.at(schema)} ${complaint}`]);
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

/** Schemas with none of the keywords that would say what they hold. */
export const untyped = (typing: string[]): Find =>
  schemas(
    (outline) => {
      const bare = [...outline.properties, ...outline.keywords('items')].filter(({ value }) => value === true);
      return [...outline.schemas.slice(1).filter(({ key }) => key !== 'additionalProperties'), ...bare];
    },
    (schema) => !typing.some((name) => schema.present(name) || (name === 'const' && schema.has(name))) && 'has no type',
  );

export const undeclaredRequired: Find = (outline) =>
  outline.keywords('required').flatMap((names) =>
    names
      .items()
      .filter(({ value }) => typeof value === 'string' && !names.parent!.object('properties')?.has(value))
      .map((name): RuleMatch => [
        name,
        `${outline.at(names.parent!)} requires ${brief(name)}, which is not in its properties`,
      ]),
  );

export const optionalOf = (schema: JsonNode): JsonNode[] => {
  const required = new Set(schema.items('required').map(({ value }) => value));
  return (schema.object('properties')?.children() ?? []).filter(({ key }) => !required.has(key));
};

export const nonScalarEnums = keywords(['enum'], (options) => options.items().some(({ value }) => isContainer(value)));
export const tupleItems = keywords(['items'], ({ value }) => Array.isArray(value));
export const formatsOtherThan = (known: string[]): Find =>
  keywords(['format'], ({ value }) => !known.includes(value as string));

export const patterns = (construct: RegExp): Find => keywords(['pattern'], ({ value }) => patternHas(value, construct));
export const UNICODE_CLASS = /^\\p\{/i;
export const LOOKAROUND = /^\(/;

export const externalRefs = keywords(['$ref'], ({ value }) => typeof value === 'string' && !value.startsWith('#'));
export const innerRefs = keywords(['$ref'], ({ value }) =>
  /^#(?!$|\/(?:\$defs|definitions)\/[^/]*$)/.test(value as string),
);
export const danglingRefs = keywords(
  ['$ref'],
  ({ parent, value }, { root }) => typeof value === 'string' && value.startsWith('#') && !resolveRef(root, parent!),
);

export const refSiblings = (isAllowed: (name: string) => boolean): Find =>
  schemas(
    (outline) => outline.keywords('$ref').map(({ parent }) => parent!),
    (schema) => {
      const others = Object.keys(schema.value!).filter((name) => name !== '$ref' && !isAllowed(name));
      return others.length > 0 && `has ${list(others)} beside $ref`;
    },
  );

/** Keywords whose values a draft does not allow: the one given, or else the one that the schema declares. */
export const invalidIn =
  (given?: Draft): Find =>
  (outline) => {
    const draft = given ?? draftOf(outline.root);
    if (draft === draftOf(outline.root) && findSchemaErrors({ node: outline.root, field: '' }).length === 0) return [];
    return outline.schemas
      .flatMap((schema) => keywordsOf(schema, draft).flatMap((keyword) => findKeywordErrors(keyword, draft)))
      .map(([part, complaint]) => [part, `${outline.at(part)} ${complaint}`]);
  };
