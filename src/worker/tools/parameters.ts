import type { Schema } from '../../core/formats/events';
import { stringify } from '../../core/json/exact';
import type { JsonNode } from '../../core/json/node';
import type { Json } from '../../core/json/value';
import { LIMITS } from '../../core/limits';
import { asJsonSchema } from '../../core/schema/gemini';
import { KINDS, shapesOf, type Shape } from '../../core/schema/meaning/shape';
import { shorten, splitWords } from '../../core/text';

const CONSTRAINT_KEYWORDS =
  splitWords(`const enum format pattern minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minLength
  maxLength minItems maxItems uniqueItems default`);

export interface ParameterRow {
  /** Such as `stops[].port`. */
  path: string;
  type: string;
  isRequired: boolean;
  constraints: string[];
  description?: string;
}

const itemShapes = (shapes: Shape[]): Shape[] =>
  shapes.flatMap((shape) =>
    shape.kinds.includes('array') && shape.item(0).length > 0 ? shapesOf(shape.root, shape.item(0)) : [],
  );

function typeOf(shapes: Shape[], isItem = false): string {
  const kinds = new Set(shapes.flatMap((shape) => shape.kinds));
  if (kinds.size === KINDS.length) return 'any';
  if (kinds.has('fraction')) kinds.delete('integer');
  const items = isItem ? [] : itemShapes(shapes);
  const array = items.length > 0 ? `${typeOf(items, true).replace(/.* \| .*/, '($&)')}[]` : 'array';
  const names: Record<string, string> = { fraction: 'number', array };
  return [...kinds].map((kind) => names[kind] ?? kind).join(' | ') || 'never';
}

const truncate = (texts: string[], max: number): string[] =>
  texts.length > max ? [...texts.slice(0, max), `and ${texts.length - max} more`] : texts;

/** The properties of a schema at every depth. It follows `$ref` and merges the branches of unions. */
export function parameterRows(schema: Schema): { rows: ParameterRow[]; isCut: boolean } {
  const root = asJsonSchema(schema);
  const rows: ParameterRow[] = [];
  let isCut = false;

  /** `ancestors` has the `properties` objects above this level, to stop at a recursive schema. */
  function visit(all: Shape[], prefix: string, ancestors: Json[]): void {
    const shapes = all.filter(
      (shape) => shape.names.length > 0 && !shape.keywords('properties').some(({ value }) => ancestors.includes(value)),
    );
    const visited = [
      ...ancestors,
      ...shapes.flatMap((shape) => shape.keywords('properties').map(({ value }) => value)),
    ];
    const requirements = shapes.map(({ required }) => required);
    for (const name of new Set(shapes.flatMap(({ names }) => names))) {
      if (rows.length >= LIMITS.parameterRows || ancestors.length > LIMITS.parameterDepth * all.length)
        return void (isCut = true);
      const property = shapes.flatMap((shape) => (shape.declares(name) ? shapesOf(root, shape.property(name)) : []));
      const items = itemShapes(property);
      const keywords = (key: string, candidates = property): JsonNode[] =>
        candidates.flatMap((shape) => shape.keywords(key));
      const constraints = CONSTRAINT_KEYWORDS.flatMap((key) =>
        keywords(key, [...property, ...items]).map(({ exact }) => `${key}: ${shorten(stringify(exact), 300)}`),
      );
      rows.push({
        path: prefix + name,
        type: typeOf(property),
        isRequired: requirements.every((required) => required.has(name)),
        constraints: truncate([...new Set(constraints)], LIMITS.parameterConstraints),
        description: keywords('description')[0]?.content()?.text,
      });
      visit(property, `${prefix}${name}.`, visited);
      visit(items, `${prefix}${name}[].`, visited);
    }
  }

  visit(shapesOf(root, [root]), '', []);
  return { rows, isCut };
}
