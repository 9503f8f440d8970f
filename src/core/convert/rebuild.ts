import { copy, setMember, stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isObject, type Json, type JsonObject } from '../json/value';
import { InputError, LIMITS } from '../limits';
import { rejectingKeyword } from '../schema/meaning/rejection';
import { kindOf, shapesOf, type Kind, type Shape } from '../schema/meaning/shape';
import { resolveRef } from '../schema/refs';
import { outlineOf } from '../schema/outline';
import { formatNumber, shorten, splitWords } from '../text';
import { writeConstraints } from './constraints';
import { ANNOTATIONS } from './modernize';
import { jsonTextNote, moveToDescription } from './notes';
import type { Subset } from './subset';

/** How many levels of a recursive schema are expanded for a target that does not support recursion. */
const RECURSION_LEVELS = 2;
const SCALARS: Kind[] = ['string', 'integer', 'fraction', 'boolean', 'null'];
/** Annotations that help the model to write a value. */
const GUIDANCE = splitWords(
  'default examples example deprecated readOnly contentEncoding contentMediaType contentSchema',
);
const TOO_LARGE = `Expanded, its schema has over ${formatNumber(LIMITS.convertedSchemas)} parts or ${LIMITS.convertedNesting} levels.`;

/** The schema's only keyword other than annotations, or undefined if it does not have exactly one. */
function soleKeyword(schema: JsonNode): JsonNode | undefined {
  const [first, ...others] = schema.children().filter(({ key }) => !ANNOTATIONS.has(key as string));
  return others.length === 0 ? first : undefined;
}

/** Rebuilds a schema from its meaning, using only a target's subset. The input comes from `withObjectRoot`. */
export class Rebuilder {
  private readonly keepsRefs: boolean;
  private readonly definitions = new Map<string, JsonNode>();
  private readonly ancestors: Json[] = [];
  private written = 0;

  constructor(
    private readonly root: JsonNode,
    private readonly subset: Subset,
  ) {
    this.keepsRefs = subset.refs === 'any' || (subset.refs === 'acyclic' && outlineOf(root).loops().length === 0);
  }

  build(): JsonObject {
    const rebuilt = this.satisfiable(this.root);
    for (const [name, target] of this.definitions)
      setMember((rebuilt.$defs ??= {}) as JsonObject, name, this.satisfiable(target));
    return rebuilt;
  }

  private satisfiable(schema: JsonNode): JsonObject {
    const branches = this.branches([schema]);
    if (branches.length === 0)
      throw new InputError(`No value can satisfy ${shorten(schema.pointer, 200) || 'the root'} of its schema.`);
    return this.join(branches, [schema]);
  }

  /** The alternative schemas for a value that satisfies all of `schemas`. Empty if no value can. */
  private branches(schemas: JsonNode[]): JsonObject[] {
    if (++this.written > LIMITS.convertedSchemas || this.ancestors.length > LIMITS.convertedNesting)
      throw new InputError(TOO_LARGE);
    const schema = schemas.length === 1 ? schemas[0] : undefined;
    const sole = schema && soleKeyword(schema);
    const shapes = shapesOf(this.root, schemas);
    if (shapes.length === 0) return [];
    if (schema && sole?.key === '$ref' && this.keepsRefs) {
      const target = resolveRef(this.root, schema);
      if (target?.parent) this.definitions.set(String(target.key), target);
      return [{ $ref: sole.value }];
    }
    if (sole?.key === 'anyOf' || sole?.key === 'oneOf' || (sole?.key === 'allOf' && sole.items().length === 1)) {
      return sole.items().flatMap((member) => {
        const branches = this.branches([member]);
        return branches.length === 1 ? branches.map((branch) => this.annotate(branch, [member])) : branches;
      });
    }
    return shapes.flatMap((shape) => {
      const own = shape.parts.filter((part) => !schemas.some(({ value }) => value === part.value));
      const branches = this.kindsOf(shape).flatMap((kind) => {
        const branch = this.ofKind(shape, kind);
        return branch ? [this.annotate(branch, own)] : [];
      });
      // OpenAPI's keyword means nothing in JSON Schema, but its author wants the model to be able to send null.
      const isNullable = this.ancestors.length > 0 && shape.keywords('nullable').some(({ value }) => value === true);
      return isNullable ? [...branches, { type: this.typeName('null') }] : branches;
    });
  }

  private kindsOf(shape: Shape): Kind[] {
    let { kinds } = shape;
    const has = (...names: string[]): boolean => names.some((name) => shape.keywords(name).length > 0);
    if (shape.options)
      kinds = [...new Set([...shape.options.values()].filter((one) => !rejectingKeyword(shape, one)).map(kindOf))];
    else if (!has('type')) {
      if (has('properties')) kinds = ['object'];
      else kinds = has('items', 'prefixItems') ? ['array'] : SCALARS;
    }
    return kinds.includes('fraction') ? kinds.filter((kind) => kind !== 'integer') : kinds;
  }

  private ofKind(shape: Shape, kind: Kind): JsonObject | undefined {
    const out: JsonObject = { type: this.typeName(kind === 'fraction' ? 'number' : kind) };
    if (kind === 'null') return out;
    writeConstraints(out, shape, kind, this.subset);
    if (kind !== 'object' && kind !== 'array') return out;
    const identity = shape.parts.findLast((part) => part.has('properties') || part.has('items'))?.value ?? null;
    if (identity && this.ancestors.filter((one) => one === identity).length >= RECURSION_LEVELS) {
      return this.asText(kind);
    }
    this.ancestors.push(identity);
    const filled = kind === 'object' ? this.withProperties(out, shape) : this.withItems(out, shape);
    this.ancestors.pop();
    return filled;
  }

  private withProperties(out: JsonObject, shape: Shape): JsonObject | undefined {
    const { isOpenApi, requiresAll } = this.subset;
    const { required } = shape;
    const properties: JsonObject = {};
    const rest = shape.property();
    const isClosed = rest.some(({ value }) => value === false);
    for (const name of new Set([...shape.names, ...required.keys()])) {
      const schemas = shape.property(name);
      const branches = this.branches(schemas);
      if (branches.length === 0 && required.has(name)) return undefined;
      if (branches.length === 0) continue;
      if (requiresAll && !required.has(name)) branches.push({ type: 'null' });
      setMember(properties, name, this.join(branches, schemas));
    }
    const names = Object.keys(properties);
    if (names.length === 0 && this.ancestors.length > 1 && (isOpenApi || !isClosed)) {
      const text = this.asText('object');
      moveToDescription(
        text,
        rest.filter(
          (schema) => isObject(schema.value) && schema.children().length > 0 && !schema.text.includes('$ref'),
        ),
      );
      return text;
    }
    out.properties = properties;
    if (requiresAll || required.size > 0) out.required = names.filter((name) => requiresAll || required.has(name));
    if (!isOpenApi) out.additionalProperties = false;
    return out;
  }

  private withItems(out: JsonObject, shape: Shape): JsonObject {
    const { tupleLength } = shape;
    const positions = Array.from({ length: tupleLength + 1 }, (_, index) => shape.item(index));
    const [tuple] = shape.keywords('prefixItems');
    if (tuple && tupleLength > 0) {
      if (positions.at(-1)?.length === 0) positions.pop();
      moveToDescription(out, [tuple]);
    }
    const branches = positions.flatMap((schemas) => this.branches(schemas));
    const items = branches.length > 0 ? branches : [{ type: this.typeName('null') }];
    out.items = this.join(items, tupleLength > 0 ? [] : shape.item(0));
    return out;
  }

  private asText(kind: Kind): JsonObject {
    return { type: this.typeName('string'), description: jsonTextNote(kind) };
  }

  private typeName(type: string): string {
    return this.subset.isOpenApi ? type.toUpperCase() : type;
  }

  /** Combines branches into one schema, and writes null in the way that the target prefers. */
  private join(all: JsonObject[], schemas: JsonNode[]): JsonObject {
    const distinct = all.length > 1 ? [...new Map(all.map((branch) => [stringify(branch), branch])).values()] : all;
    const others = distinct.filter(({ type }) => type !== this.typeName('null'));
    const isNullable = others.length < distinct.length;
    let joined = others.length > 1 ? { anyOf: others } : (others[0] ?? distinct[0]!);
    if (isNullable && others.length > 0) {
      if (this.subset.isOpenApi) joined.nullable = true;
      else if (typeof joined.type !== 'string') joined = { anyOf: [...others, { type: 'null' }] };
      else {
        joined.type = [joined.type, 'null'];
        (joined.enum as Json[] | undefined)?.push(null);
      }
    }
    return this.annotate(joined, schemas);
  }

  private annotate(schema: JsonObject, sources: readonly JsonNode[]): JsonObject {
    const find = (name: string): JsonNode | undefined => sources.find((one) => one.present(name))?.get(name);
    const [title, description] = [find('title'), find('description')];
    const guidance = GUIDANCE.flatMap((name) => find(name) ?? []);
    if (!title && !description && guidance.length === 0) return schema;
    // OpenAI does not allow other keywords next to `$ref`.
    const out = schema.$ref && this.subset.requiresAll ? { anyOf: [schema] } : schema;
    if (title) out.title = title.value;
    if (description)
      out.description = [...new Set([description.value, out.description])]
        .filter((text) => typeof text === 'string')
        .join(' ');
    const isSupported = ({ key }: JsonNode): boolean => this.subset.keywords.has(String(key));
    for (const { key, exact } of guidance.filter(isSupported)) setMember(out, key, copy(exact));
    moveToDescription(
      out,
      guidance.filter((keyword) => !isSupported(keyword)),
    );
    return out;
  }
}
