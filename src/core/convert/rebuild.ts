import { copy, setMember, stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { InputError, LIMITS } from '../limits';
import { isExclusiveUnion, rejectingKeywordAmong, rejectingKeyword } from '../schema/meaning/rejection';
import { kindOf, shapesOf, type Kind, type Shape } from '../schema/meaning/shape';
import { resolveRef } from '../schema/refs';
import { outlineOf } from '../schema/outline';
import { list, formatNumber } from '../text';
import { writeConstraints, appendToDescription } from './constraints';
import { describeKeyword, locationOf, schemaLocationOf, type Losses } from './losses';
import { ANNOTATIONS } from './modernize';
import type { Subset } from './subset';

/** How many levels of a recursive schema are expanded for a target that does not support recursion. */
const RECURSION_LEVELS = 2;
const SCALARS: Kind[] = ['string', 'integer', 'fraction', 'boolean', 'null'];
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
  private readonly madeNullable = new Set<string>();
  private written = 0;

  constructor(
    private readonly root: JsonNode,
    private readonly subset: Subset,
    private readonly losses: Losses,
  ) {
    this.keepsRefs = subset.refs === 'any' || (subset.refs === 'acyclic' && outlineOf(root).loops().length === 0);
  }

  build(): JsonObject {
    const rebuilt = this.satisfiable(this.root);
    for (const [name, target] of this.definitions)
      setMember((rebuilt.$defs ??= {}) as JsonObject, name, this.satisfiable(target));
    if (this.madeNullable.size > 0) {
      const names = list([...this.madeNullable]);
      this.losses.add('nulls', `The model now sends null instead of omitting ${names}. Remove these nulls from calls.`);
    }
    return rebuilt;
  }

  private satisfiable(schema: JsonNode): JsonObject {
    const branches = this.branches([schema], locationOf(schema));
    if (branches.length === 0) throw new InputError(`No value can satisfy ${locationOf(schema)} of its schema.`);
    return this.join(branches, [schema]);
  }

  /** The alternative schemas for a value that satisfies all of `schemas`. Empty if no value can. */
  private branches(schemas: JsonNode[], location: string): JsonObject[] {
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
    for (const union of shapes.flatMap((shape) => shape.keywords('oneOf'))) {
      if (isExclusiveUnion(this.root, union)) continue;
      const owner = schemaLocationOf(union);
      this.losses.add('loosened', `The oneOf of ${owner} became anyOf, so a value may match several branches.`);
    }
    if (sole?.key === 'anyOf' || sole?.key === 'oneOf' || (sole?.key === 'allOf' && sole.items().length === 1)) {
      return sole.items().flatMap((member) => {
        const branches = this.branches([member], locationOf(member));
        return branches.length === 1 ? branches.map((branch) => this.annotate(branch, [member])) : branches;
      });
    }
    return shapes.flatMap((shape) => {
      const own = shape.parts.filter((part) => !schemas.some(({ value }) => value === part.value));
      for (const keyword of shape.opaque) this.losses.remove(keyword);
      return this.kindsOf(shape, location).flatMap((kind) => {
        const branch = this.ofKind(shape, kind, location);
        return branch ? [this.annotate(branch, own)] : [];
      });
    });
  }

  private kindsOf(shape: Shape, location: string): Kind[] {
    let { kinds } = shape;
    const has = (...names: string[]): boolean => names.some((name) => shape.keywords(name).length > 0);
    if (shape.options)
      kinds = [...new Set([...shape.options.values()].filter((one) => !rejectingKeyword(shape, one)).map(kindOf))];
    else if (!has('type')) {
      if (has('properties')) kinds = ['object'];
      else kinds = has('items', 'prefixItems') ? ['array'] : SCALARS;
      const accepted = kinds === SCALARS ? 'a string, number, boolean or null' : `an ${kinds[0]}`;
      this.losses.add('narrowed', `${location} had no type, and now accepts only ${accepted}.`);
    }
    return kinds.includes('fraction') ? kinds.filter((kind) => kind !== 'integer') : kinds;
  }

  private ofKind(shape: Shape, kind: Kind, location: string): JsonObject | undefined {
    const out: JsonObject = { type: this.typeName(kind === 'fraction' ? 'number' : kind) };
    if (kind === 'null') return out;
    writeConstraints(out, shape, kind, this.subset, this.losses);
    if (kind !== 'object' && kind !== 'array') return out;
    const identity = shape.parts.findLast((part) => part.has('properties') || part.has('items'))?.value ?? null;
    if (identity && this.ancestors.filter((one) => one === identity).length >= RECURSION_LEVELS) {
      return this.asText(kind, `${location} is recursive, so past ${RECURSION_LEVELS} levels it is`);
    }
    this.ancestors.push(identity);
    const filled = kind === 'object' ? this.withProperties(out, shape, location) : this.withItems(out, shape, location);
    this.ancestors.pop();
    return filled;
  }

  private withProperties(out: JsonObject, shape: Shape, location: string): JsonObject | undefined {
    const { isOpenApi, requiresAll } = this.subset;
    const { required } = shape;
    const properties: JsonObject = {};
    const rest = shape.property();
    const isClosed = rest.some(({ value }) => value === false);
    for (const name of new Set([...shape.names, ...required.keys()])) {
      const schemas = shape.property(name);
      const where = schemas[0] && shape.declares(name) ? locationOf(schemas[0]) : `${name} in ${location}`;
      const branches = this.branches(schemas, where);
      if (branches.length === 0 && required.has(name)) return undefined;
      if (branches.length === 0) {
        if (isOpenApi) this.losses.add('loosened', `Removed ${where}, which allowed no value.`);
        continue;
      }
      if (requiresAll && !required.has(name)) {
        const hasType = shapesOf(this.root, schemas).some((one) => one.keywords('type').length > 0);
        if (hasType && !rejectingKeywordAmong(this.root, schemas, null)) {
          this.losses.add('narrowed', `For ${where}, an intended null now looks the same as an omitted value.`);
        }
        this.madeNullable.add(name);
        branches.push({ type: 'null' });
      }
      setMember(properties, name, this.join(branches, schemas));
    }
    const names = Object.keys(properties);
    if (names.length === 0 && this.ancestors.length > 1 && (isOpenApi || !isClosed)) {
      return this.asText('object', `${location} declares no properties, so it is`);
    }
    out.properties = properties;
    if (requiresAll || required.size > 0) out.required = names.filter((name) => requiresAll || required.has(name));
    if (isOpenApi) for (const keyword of rest) this.losses.remove(keyword);
    else out.additionalProperties = false;
    if (!isOpenApi && !isClosed && rest.length > 0)
      this.losses.add('narrowed', `${location} no longer accepts undeclared properties.`);
    return out;
  }

  private withItems(out: JsonObject, shape: Shape, location: string): JsonObject {
    const { tupleLength } = shape;
    const positions = Array.from({ length: tupleLength + 1 }, (_, index) => shape.item(index));
    const [tuple] = shape.keywords('prefixItems');
    if (tuple && tupleLength > 0) {
      if (positions.at(-1)?.length === 0) positions.pop();
      this.losses.add('loosened', `${location} is no longer a tuple: each item type is allowed at any position.`);
      appendToDescription(out, describeKeyword(tuple));
    }
    const branches = positions.flatMap((schemas) =>
      this.branches(schemas, schemas[0] ? locationOf(schemas[0]) : `An item of ${location}`),
    );
    if (branches.length === 0) this.losses.add('loosened', `${location} could only be empty, and now accepts nulls.`);
    const items = branches.length > 0 ? branches : [{ type: this.typeName('null') }];
    out.items = this.join(items, tupleLength > 0 ? [] : shape.item(0));
    return out;
  }

  private asText(kind: Kind, reason: string): JsonObject {
    this.losses.add('reshaped', `${reason} sent as a string that contains JSON. Parse it in each call.`);
    return { type: this.typeName('string'), description: `(a JSON ${kind}, written as a string)` };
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
    const [title, description, fallback] = ['title', 'description', 'default'].map((name) =>
      sources.find((one) => one.present(name))?.get(name),
    );
    if (!title && !description && !fallback) return schema;
    // OpenAI does not allow other keywords next to `$ref`.
    const out = schema.$ref && this.subset.requiresAll ? { anyOf: [schema] } : schema;
    if (title) out.title = title.value;
    if (description)
      out.description = [...new Set([description.value, out.description])]
        .filter((text) => typeof text === 'string')
        .join(' ');
    if (fallback && this.subset.keywords.has('default')) setMember(out, 'default', copy(fallback.exact));
    else if (fallback) {
      appendToDescription(out, describeKeyword(fallback));
      this.losses.moveToDescription(fallback);
    }
    return out;
  }
}
