import { copy, setMember, stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { InputError } from '../limits';
import { isExclusiveUnion, rejectingKeywordAmong, rejectingKeyword } from '../schema/meaning/rejection';
import { kindOf, shapesOf, type Kind, type Shape } from '../schema/meaning/shape';
import { resolveRef } from '../schema/refs';
import { outlineOf } from '../schema/outline';
import { list, formatNumber } from '../text';
import { writeConstraints, appendToDescription, describeKeyword } from './constraints';
import { locationOf, type Losses } from './losses';
import { ANNOTATIONS } from './modernize';
import type { Subset } from './subset';

const MOST_SCHEMAS = 20_000;
const DEEPEST = 100;
/** How many levels of a recursive schema are written out for a target that takes no recursion. */
const RECURSION_LEVELS = 2;
const SCALARS: Kind[] = ['string', 'integer', 'fraction', 'boolean', 'null'];

/** The one keyword that a schema has besides annotations, if so. */
function soleKeyword(schema: JsonNode): JsonNode | undefined {
  const [first, ...others] = schema.children().filter(({ key }) => !ANNOTATIONS.has(key as string));
  return others.length === 0 ? first : undefined;
}

/** Writes a modernised schema with an object root afresh, from what it means, in a target's subset. */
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
      this.losses.add(
        'nulls',
        `The model now sends null in place of leaving out ${list([...this.madeNullable])}. Drop those nulls from each call.`,
      );
    }
    return rebuilt;
  }

  private satisfiable(schema: JsonNode): JsonObject {
    const branches = this.branches([schema], locationOf(schema));
    if (branches.length === 0) throw new InputError(`No value can satisfy ${locationOf(schema)} of its schema.`);
    return this.join(branches, [schema]);
  }

  /** The alternatives for a value that satisfies all of `schemas`. None if no value can. */
  private branches(schemas: JsonNode[], location: string): JsonObject[] {
    if (++this.written > MOST_SCHEMAS || this.ancestors.length > DEEPEST) {
      throw new InputError(
        `Written out, its schema is over ${formatNumber(MOST_SCHEMAS)} parts long or ${DEEPEST} levels deep.`,
      );
    }
    const sole = schemas.length === 1 ? soleKeyword(schemas[0]!) : undefined;
    const shapes = shapesOf(this.root, schemas);
    if (shapes.length === 0) return [];
    if (sole?.key === '$ref' && this.keepsRefs) {
      const target = resolveRef(this.root, schemas[0]!)!;
      if (target.parent) this.definitions.set(String(target.key), target);
      return [{ $ref: sole.value }];
    }
    for (const union of shapes.flatMap((shape) => shape.keywords('oneOf'))) {
      if (isExclusiveUnion(this.root, union)) continue;
      this.losses.add(
        'loosened',
        `The oneOf of ${locationOf(union.parent!)} became anyOf, so a value may fit several branches.`,
      );
    }
    if (sole?.key === 'anyOf' || sole?.key === 'oneOf' || (sole?.key === 'allOf' && sole.items().length === 1)) {
      return sole.items().flatMap((member) => {
        const branches = this.branches([member], locationOf(member));
        return branches.length === 1 ? [this.annotate(branches[0]!, [member])] : branches;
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
      kinds = has('properties') ? ['object'] : has('items', 'prefixItems') ? ['array'] : SCALARS;
      const taken = kinds === SCALARS ? 'a string, number, boolean or null' : `an ${kinds[0]}`;
      this.losses.add('narrowed', `${location} had no type, and now takes only ${taken}.`);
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
      const where = shape.declares(name) ? locationOf(schemas[0]!) : `${name} in ${location}`;
      const branches = this.branches(schemas, where);
      if (branches.length === 0 && required.has(name)) return undefined;
      if (branches.length === 0) {
        if (isOpenApi) this.losses.add('loosened', `Removed ${where}, which allowed no value.`);
        continue;
      }
      if (requiresAll && !required.has(name)) {
        if (
          shapesOf(this.root, schemas).some((one) => one.keywords('type').length > 0) &&
          !rejectingKeywordAmong(this.root, schemas, null)
        ) {
          this.losses.add('narrowed', `For ${where}, a null that is meant can no longer be told from leaving it out.`);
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
      this.losses.add('narrowed', `${location} no longer takes undeclared properties.`);
    return out;
  }

  private withItems(out: JsonObject, shape: Shape, location: string): JsonObject {
    const { tupleLength } = shape;
    const positions = Array.from({ length: tupleLength + 1 }, (_, index) => shape.item(index));
    if (tupleLength > 0) {
      if (positions.at(-1)!.length === 0) positions.pop();
      this.losses.add('loosened', `${location} is no longer a tuple: any of its items may stand anywhere.`);
      appendToDescription(out, describeKeyword(shape.keywords('prefixItems')[0]!));
    }
    const branches = positions.flatMap((schemas) =>
      this.branches(schemas, schemas[0] ? locationOf(schemas[0]) : `An item of ${location}`),
    );
    if (branches.length === 0) this.losses.add('loosened', `${location} could only be empty, and now takes nulls.`);
    out.items = this.join(
      branches.length > 0 ? branches : [{ type: this.typeName('null') }],
      tupleLength > 0 ? [] : positions[0]!,
    );
    return out;
  }

  private asText(kind: Kind, reason: string): JsonObject {
    this.losses.add('reshaped', `${reason} sent as a string that holds JSON. Parse it in each call.`);
    return { type: this.typeName('string'), description: `(a JSON ${kind}, written as a string)` };
  }

  private typeName(type: string): string {
    return this.subset.isOpenApi ? type.toUpperCase() : type;
  }

  /** One schema for all the branches, with null written the way that the target prefers. */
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
    // OpenAI allows a ref no siblings.
    const out = schema.$ref && this.subset.requiresAll ? { anyOf: [schema] } : schema;
    if (title) out.title = title.value;
    if (description)
      out.description = [...new Set([description.value, out.description])]
        .filter((text) => typeof text === 'string')
        .join(' ');
    if (fallback && this.subset.keywords.has('default')) setMember(out, 'default', copy(fallback.exact));
    else if (fallback) {
      appendToDescription(out, describeKeyword(fallback));
      this.losses.add(
        'dropped',
        `Moved ${describeKeyword(fallback)} of ${locationOf(fallback.parent!)} into its description.`,
      );
    }
    return out;
  }
}
