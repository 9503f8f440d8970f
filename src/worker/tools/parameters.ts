import type { Schema } from '../../core/formats/events';
import { stringify } from '../../core/json/exact';
import type { JsonNode } from '../../core/json/node';
import type { Json } from '../../core/json/value';
import { asJsonSchema } from '../../core/schema/gemini';
import { KINDS, shapesOf, type Shape } from '../../core/schema/meaning/shape';
import { shorten, splitWords } from '../../core/text';

const MOST_ROWS = 300;
const DEEPEST = 8;
const LIMITING =
  splitWords(`const enum format pattern minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minLength
  maxLength minItems maxItems uniqueItems default`);

export interface ParameterRow {
  /** Such as `stops[].port`. */
  path: string;
  type: string;
  isRequired: boolean;
  limits: string[];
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
  return (
    [...kinds].map((kind) => (kind === 'fraction' ? 'number' : kind === 'array' ? array : kind)).join(' | ') || 'never'
  );
}

/** A schema's properties at every depth, with refs followed and the branches of unions together. */
export function parameterRows(schema: Schema): { rows: ParameterRow[]; isCut: boolean } {
  const root = asJsonSchema(schema);
  const rows: ParameterRow[] = [];
  let isCut = false;

  function visit(all: Shape[], prefix: string, open: Json[]): void {
    const shapes = all.filter(
      (shape) => shape.names.length > 0 && !shape.keywords('properties').some(({ value }) => open.includes(value)),
    );
    const within = [...open, ...shapes.flatMap((shape) => shape.keywords('properties').map(({ value }) => value))];
    const requirements = shapes.map(({ required }) => required);
    for (const name of new Set(shapes.flatMap(({ names }) => names))) {
      if (rows.length >= MOST_ROWS || open.length > DEEPEST * all.length) return void (isCut = true);
      const own = shapes.flatMap((shape) => (shape.declares(name) ? shapesOf(root, shape.property(name)) : []));
      const items = itemShapes(own);
      const keywords = (key: string, among = own): JsonNode[] => among.flatMap((shape) => shape.keywords(key));
      const limits = LIMITING.flatMap((key) =>
        keywords(key, [...own, ...items]).map(({ exact }) => `${key}: ${shorten(stringify(exact), 300)}`),
      );
      rows.push({
        path: prefix + name,
        type: typeOf(own),
        isRequired: requirements.every((required) => required.has(name)),
        limits: [...new Set(limits)].slice(0, 20),
        description: keywords('description')[0]?.content()?.text,
      });
      visit(own, `${prefix}${name}.`, within);
      visit(items, `${prefix}${name}[].`, within);
    }
  }

  visit(shapesOf(root, [root]), '', []);
  return { rows, isCut };
}
