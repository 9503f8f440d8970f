import type { Schema } from '../formats/events';
import { stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Range } from '../json/passage';
import type { Key } from '../json/value';
import { asJsonSchema } from '../schema/gemini';
import { shapesOf, typesOf, type Shape } from '../schema/meaning/shape';
import { list, shorten } from '../text';
import { caretAt, type Caret, type Level } from './caret';

/** Every field is plain text, not Markdown. */
export interface Suggestion {
  /** The JSON to insert. */
  text: string;
  detail: string;
  description?: string;
}

export interface Completion extends Range {
  role: Caret['role'];
  suggestions: Suggestion[];
}

export interface Hover extends Range {
  paragraphs: string[];
}

/** What the schemas declare for one position in the value. */
interface Position {
  shapes: Shape[];
  descriptions: string[];
}

/** The keys under which a complete call or result holds the value. */
const WRAPPER_KEY = /^(?:structuredContent|arguments|args|input)$/;
const MAX_DESCRIPTION = 2000;

const distinct = <T>(items: (T | undefined)[]): T[] => [...new Set(items.filter((item) => item !== undefined))];

/** Whether another member, such as `"kind": "email"`, excludes this branch of a union. */
function isExcluded(shape: Shape, level: Level): boolean {
  return [...level.siblings].some(([key, written]) => {
    if (key === level.key || written === undefined) return false;
    const [only, other] = shapesOf(shape.root, shape.property(key));
    return !other && only?.options?.size === 1 && !only.options.has(written);
  });
}

/** Includes both `then` and `else`, because an unfinished value cannot decide the condition. */
function shapesWithConditionals(root: JsonNode, schema: JsonNode): Shape[] {
  const shapes = shapesOf(root, [schema]);
  const branches = shapes.flatMap((shape) => [...shape.keywords('then'), ...shape.keywords('else')]);
  return [...shapes, ...branches.flatMap((branch) => shapesOf(root, [branch]))];
}

/** `level` is the object at this position. Its members select the branches of a union. */
function positionOf(schemas: { root: JsonNode; node: JsonNode }[], level?: Level): Position {
  const shapes = schemas.flatMap(({ root, node }) => {
    const all = shapesWithConditionals(root, node);
    const matching = level ? all.filter((shape) => !isExcluded(shape, level)) : all;
    return matching.length > 0 ? matching : all;
  });
  // Before draft 2019-09, a shape leaves out a description that is next to a `$ref`.
  const nodes = [...schemas.map(({ node }) => node), ...shapes.flatMap(({ parts }) => parts)];
  const descriptions = distinct(nodes.map((node) => node.string('description')));
  return { shapes: distinct(shapes), descriptions: descriptions.map((text) => shorten(text, MAX_DESCRIPTION)) };
}

function childOf({ shapes }: Position, key: Key, level?: Level): Position {
  const schemas = shapes.flatMap((shape) =>
    (typeof key === 'number' ? shape.item(key) : shape.property(key)).map((node) => ({ root: shape.root, node })),
  );
  return positionOf(schemas, level);
}

/** The position of the value at the caret. For a key, it is the position of the object. */
function positionAt(schemas: readonly Schema[], { levels }: Caret): Position {
  const roots = schemas.map(asJsonSchema).map((root) => ({ root, node: root }));
  const firstKey = levels[0]?.key;
  const isBare = firstKey !== undefined && childOf(positionOf(roots), firstKey).shapes.length > 0;
  const path = isBare ? levels : levels.slice(levels.findIndex(({ key }) => WRAPPER_KEY.test(String(key))) + 1);
  let position = positionOf(roots, path[0]);
  for (const [depth, { key }] of path.entries()) {
    if (key === undefined) break;
    position = childOf(position, key, path[depth + 1]);
  }
  return position;
}

const typesAt = ({ shapes }: Position): string[] => distinct(shapes.flatMap(({ parts }) => parts.flatMap(typesOf)));
const isRequired = ({ shapes }: Position, key: string): boolean => shapes.some(({ required }) => required.has(key));

function keySuggestions(position: Position, level: Level | undefined): Suggestion[] {
  const missing = position.shapes.flatMap(({ names }) => names).filter((key) => !level?.siblings.has(key));
  const required = new Set(missing.filter((key) => isRequired(position, key)));
  return distinct([...required, ...missing]).map((key) => {
    const child = childOf(position, key);
    const detail = [typesAt(child).join(' | '), required.has(key) && 'required'].filter(Boolean).join(', ');
    return { text: JSON.stringify(key), detail, description: child.descriptions[0] };
  });
}

/** The values of `enum` and `const`. */
function allowedValues({ shapes }: Position): Suggestion[] {
  return shapes.flatMap(({ options, parts }) => {
    const description = parts.findLast((part) => part.has('description'))?.string('description');
    return [...(options?.values() ?? [])].map((value) => ({ text: stringify(value), detail: '', description }));
  });
}

function valueSuggestions(position: Position): Suggestion[] {
  const types = typesAt(position);
  const words = [...(types.includes('boolean') ? ['true', 'false'] : []), ...(types.includes('null') ? ['null'] : [])];
  const all = [...allowedValues(position), ...words.map((text) => ({ text, detail: '' }))];
  return [...new Map(all.map((suggestion) => [suggestion.text, suggestion])).values()];
}

/** The property names or the values that the schemas allow at an offset. Required properties come first. */
export function complete(schemas: readonly Schema[], text: string, offset: number): Completion | undefined {
  const caret = caretAt(text, offset);
  if (!caret) return undefined;
  const { role, range, levels } = caret;
  const position = positionAt(schemas, caret);
  const suggestions = role === 'key' ? keySuggestions(position, levels.at(-1)) : valueSuggestions(position);
  return { ...range, role, suggestions };
}

/** The description, type and allowed values of the key or value at an offset. */
export function describe(schemas: readonly Schema[], text: string, offset: number): Hover | undefined {
  const caret = caretAt(text, offset);
  if (!caret || caret.range.start === caret.range.end) return undefined;
  const atCaret = positionAt(schemas, caret);
  const position = caret.role === 'key' ? childOf(atCaret, caret.word) : atCaret;
  const allowed = distinct(allowedValues(position).map((suggestion) => shorten(suggestion.text)));
  const facts = [
    typesAt(position).join(' | '),
    caret.role === 'key' && isRequired(atCaret, caret.word) && 'required',
    allowed.length > 0 && `allows ${list(allowed, 'or', 20)}`,
  ];
  const paragraphs = [...position.descriptions, facts.filter(Boolean).join(', ')].filter(Boolean);
  return paragraphs.length > 0 ? { ...caret.range, paragraphs } : undefined;
}
