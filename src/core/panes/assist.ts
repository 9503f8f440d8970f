import type { Schema } from '../formats/events';
import { stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Range } from '../json/passage';
import { isObject, type Key } from '../json/value';
import { asJsonSchema } from '../schema/gemini';
import { resolveRef } from '../schema/refs';
import { list, shorten } from '../text';
import { caretAt, type Caret, type Level } from './caret';

/** All of it is plain text. */
export interface Suggestion {
  /** JSON, as it is inserted. */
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

/** A schema, and the whole in which its `$ref`s count. */
interface Part {
  root: JsonNode;
  node: JsonNode;
}

/** Members of a whole call or result that hold the value. */
const CARRIES_VALUE = /^(?:structuredContent|arguments|args|input)$/;

const optionsOf = (schema: JsonNode): JsonNode[] =>
  schema.has('const') ? [schema.get('const')!] : schema.items('enum');

/** Whether another member, such as `"kind": "email"`, rules this branch of a union out. */
function isRuledOut({ root, node }: Part, level: Level | undefined): boolean {
  const properties = (resolveRef(root, node) ?? node).object('properties')?.children() ?? [];
  return properties.some((property) => {
    const written = property.key === level?.key ? undefined : level?.siblings.get(String(property.key));
    const options = optionsOf(property);
    return written !== undefined && options.length === 1 && stringify(options[0]!.exact) !== written;
  });
}

/** These schemas, and all that they bring to bear on the same value. */
function applying(parts: Part[], level?: Level): Part[] {
  const found = new Map(parts.map((part) => [part.node.value, part]));
  for (const { root, node } of found.values()) {
    const branches = [...node.items('anyOf'), ...node.items('oneOf')];
    const possible = branches.filter((branch) => !isRuledOut({ root, node: branch }, level));
    const others = [resolveRef(root, node), ...node.items('allOf'), node.get('then'), node.get('else')];
    for (const next of [...others, ...(possible.length > 0 ? possible : branches)]) {
      if (next && !found.has(next.value)) found.set(next.value, { root, node: next });
    }
  }
  return [...found.values()].filter(({ node }) => isObject(node.value));
}

function below(parts: Part[], key: Key): Part[] {
  return parts.flatMap(({ root, node }) => {
    const child =
      typeof key === 'number'
        ? (node.items('prefixItems')[key] ?? node.items('items')[key] ?? node.object('items'))
        : (node.object('properties')?.get(key) ??
          (node.has('patternProperties') ? undefined : node.object('additionalProperties')));
    return child ? [{ root, node: child }] : [];
  });
}

/** The schemas of the value at the caret, or for a key those of its object. */
function partsAt(schemas: readonly Schema[], { levels }: Caret): Part[] {
  const tops = schemas.map(asJsonSchema).map((root) => ({ root, node: root }));
  const isDeclared = levels[0]?.key !== undefined && below(applying(tops), levels[0].key).length > 0;
  const first = isDeclared ? 0 : levels.findIndex(({ key }) => CARRIES_VALUE.test(String(key))) + 1;
  let parts = applying(tops, levels[first]);
  for (let i = first; levels[i]?.key !== undefined; i++) parts = applying(below(parts, levels[i]!.key!), levels[i + 1]);
  return parts;
}

const distinct = (texts: (string | undefined)[]): string[] => [...new Set(texts.filter((text) => text !== undefined))];
const typesOf = (parts: Part[]): string[] =>
  distinct(parts.flatMap(({ node }) => [node.get('type')?.value].flat().filter((type) => typeof type === 'string')));
const descriptionsOf = (parts: Part[]): string[] =>
  distinct(parts.map(({ node }) => node.string('description'))).map((text) => shorten(text, 2000));
const isRequired = (parts: Part[], key: string): boolean =>
  parts.some(({ node }) => node.items('required').some(({ value }) => value === key));

function keySuggestions(parts: Part[], { siblings }: Level): Suggestion[] {
  const keys = distinct(parts.flatMap(({ node }) => Object.keys(node.object('properties')?.value ?? {})));
  const missing = keys.filter((key) => !siblings.has(key));
  const required = new Set(missing.filter((key) => isRequired(parts, key)));
  return [...new Set([...required, ...missing])].map((key) => {
    const own = applying(below(parts, key));
    const detail = [typesOf(own).join(' | '), required.has(key) && 'required'].filter(Boolean).join(', ');
    return { text: JSON.stringify(key), detail, description: descriptionsOf(own)[0] };
  });
}

function valueSuggestions(parts: Part[]): Suggestion[] {
  const options = parts.flatMap(({ node }) =>
    optionsOf(node).map(({ exact }) => ({
      text: stringify(exact),
      detail: '',
      description: node.string('description'),
    })),
  );
  const types = typesOf(parts);
  const words = [...(types.includes('boolean') ? ['true', 'false'] : []), ...(types.includes('null') ? ['null'] : [])];
  const all = [...options, ...words.map((text) => ({ text, detail: '' }))];
  return [...new Map(all.map((one) => [one.text, one])).values()];
}

/** The property names or the values that the schemas allow at an offset. Required properties come first. */
export function complete(schemas: readonly Schema[], text: string, offset: number): Completion | undefined {
  const caret = caretAt(text, offset);
  if (!caret) return undefined;
  const { role, range, levels } = caret;
  const parts = partsAt(schemas, caret);
  return {
    ...range,
    role,
    suggestions: role === 'key' ? keySuggestions(parts, levels.at(-1)!) : valueSuggestions(parts),
  };
}

/** What the schemas say about the key or value at an offset. */
export function describe(schemas: readonly Schema[], text: string, offset: number): Hover | undefined {
  const caret = caretAt(text, offset);
  if (!caret || caret.range.start === caret.range.end) return undefined;
  const around = partsAt(schemas, caret);
  const parts = caret.role === 'key' ? applying(below(around, caret.word)) : around;
  const options = distinct(parts.flatMap(({ node }) => optionsOf(node).map(({ exact }) => shorten(stringify(exact)))));
  const facts = [
    typesOf(parts).join(' | '),
    caret.role === 'key' && isRequired(around, caret.word) && 'required',
    options.length > 0 && `allows ${list(options, 'or', 20)}`,
  ];
  const paragraphs = [...descriptionsOf(parts), facts.filter(Boolean).join(', ')].filter(Boolean);
  return paragraphs.length > 0 ? { ...caret.range, paragraphs } : undefined;
}
