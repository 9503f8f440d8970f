import { getOrCreate } from '../collections';
import type { Schema } from '../formats/events';
import type { JsonNode } from '../json/node';
import { isObject, type Json } from '../json/value';
import { LIMITS } from '../limits';
import { formatNumber, quote } from '../text';
import { draftNamed, draftOf, type SchemaDraft } from './dialect';
import { asJsonSchema, pastedNode } from './gemini';
import { appliesInPlace, keywordsOf } from './keywords';
import { lookUpRef } from './refs';
import { findKeywordErrors } from './keyword-errors';
import { isSchema, schemasUnder, type MemberNode } from './walk';

/** Why a schema cannot be used. With `remote` and `dialect` the schema may be valid, but is not supported. */
export interface SchemaError {
  kind: 'invalid' | 'dangling' | 'loop' | 'too-large' | 'remote' | 'dialect';
  /** The part of the pasted schema that is the cause. */
  place: JsonNode;
  /** A clause with no full stop, which names the place: `/properties/id/type is "int", but must be "integer"`. */
  detail: string;
  /** Set if only this keyword is unusable. It is a part of the schema as JSON Schema. */
  keyword?: MemberNode;
}

/** The result of one walk through all subschemas that the root can reach. */
export interface SchemaInspection {
  errors: SchemaError[];
  /** The schema objects that were visited. */
  schemas: JsonNode[];
  /** The schema has a construct that Ajv validates incorrectly. */
  needsHyperjump: boolean;
  /** Each `pattern`, and each member of `patternProperties`, by its text. */
  patterns: Map<string, JsonNode>;
}

const REFERENCES = new Set(['$ref', '$dynamicRef', '$recursiveRef']);
const HYPERJUMP_KEYWORDS = new Set(['unevaluatedItems', 'unevaluatedProperties', '$dynamicRef', '$recursiveRef']);
const METASCHEMA = /^https?:\/\/json-schema\.org\/draft(?:-0[467]|\/2019-09|\/2020-12)\/(?:schema|meta\/[\w-]+)(?:#|$)/;

const errorCache = { plain: new WeakMap<JsonNode, SchemaError[]>(), gemini: new WeakMap<JsonNode, SchemaError[]>() };

/** Everything that is wrong with a schema, also in definitions that nothing refers to. */
export function findSchemaErrors(schema: Schema): SchemaError[] {
  return getOrCreate(errorCache[schema.dialect ?? 'plain'], schema.node, () => inspectSchema(schema, true).errors);
}

export function inspectSchema(schema: Schema, includeUnused = false): SchemaInspection {
  return new Inspector(schema).inspectSchema(includeUnused);
}

class Inspector {
  private readonly root: JsonNode;
  private readonly draft: SchemaDraft;
  private readonly result: SchemaInspection = { errors: [], schemas: [], needsHyperjump: false, patterns: new Map() };
  private readonly reached = new Map<Json, JsonNode>();
  /** For each schema, the subschemas that apply to the same value, with the keyword that leads to each. */
  private readonly inPlace = new Map<Json, [keyword: JsonNode, target: JsonNode][]>();
  private readonly sizes = new Map<Json, number>();

  constructor(private readonly schema: Schema) {
    this.root = asJsonSchema(schema);
    this.draft = draftOf(this.root);
  }

  inspectSchema(includeUnused: boolean): SchemaInspection {
    const { root, result } = this;
    const dialect = root.string('$schema');
    if (!isSchema(root)) this.report('invalid', root, 'must be an object, true or false');
    else if (dialect !== undefined && !draftNamed(dialect)) {
      const known = 'drafts 2020-12, 2019-09, 07, 06 and 04';
      this.report('dialect', root.nearest('/$schema'), `is ${quote(dialect)}, and Callbench knows only ${known}`);
    } else this.enqueue(root);
    if (includeUnused && result.errors.length === 0) {
      for (const name of ['$defs', 'definitions']) root.get(name)?.children().forEach(this.enqueue);
    }
    // A map's iterator also visits entries added during the loop, so a long chain of refs needs no recursion.
    for (const part of this.reached.values()) this.visit(part);
    if (result.errors.length === 0) [...this.reached.values()].some((part) => this.measure(part, 0) === Infinity);
    return result;
  }

  private readonly enqueue = (part: JsonNode): void => {
    if (isObject(part.value) && !this.reached.has(part.value)) this.reached.set(part.value, part);
  };

  private visit(part: JsonNode): void {
    const { result, draft } = this;
    result.schemas.push(part);
    if (part.has('$id') && (draftNamed(part.string('$schema') ?? '') ?? draft) !== draft) result.needsHyperjump = true;
    for (const keyword of keywordsOf(part, draft)) {
      const name = String(keyword.key);
      const errors = findKeywordErrors(keyword, draft);
      for (const [place, problem] of errors) this.report('invalid', place, problem, keyword);
      if (HYPERJUMP_KEYWORDS.has(name) || (name !== 'const' && keyword.has('__proto__'))) result.needsHyperjump = true;
      if (name === 'pattern') result.patterns.set(keyword.value as string, keyword);
      const targets = REFERENCES.has(name) && errors.length === 0 ? this.follow(part, keyword) : schemasUnder(keyword);
      for (const target of targets) {
        this.enqueue(target);
        if (name === 'patternProperties') result.patterns.set(String(target.key), target);
        if (name === '$ref' || appliesInPlace(keyword))
          getOrCreate(this.inPlace, part.value, () => []).push([keyword, target]);
      }
    }
  }

  private follow(part: JsonNode, keyword: MemberNode): JsonNode[] {
    const reference = keyword.value as string;
    const target = lookUpRef(this.root, part, reference);
    if (typeof target !== 'string' && isSchema(target)) return [target];
    if (target !== 'remote')
      this.report('dangling', keyword, `is ${quote(reference)}, where there is no schema`, keyword);
    else if (METASCHEMA.test(reference)) this.result.needsHyperjump = true;
    else this.report('remote', keyword, `is ${quote(reference)}, another document, and nothing is fetched`, keyword);
    return [];
  }

  /** How many schemas apply to one value under this schema. `Infinity` after an error, which ends the search. */
  private measure(part: JsonNode, depth: number): number {
    const edges = this.inPlace.get(part.value);
    if (!edges) return 1;
    const cached = this.sizes.get(part.value);
    if (cached !== undefined) return cached;
    // 0 marks a schema that is being measured, so reaching it again is a loop.
    this.sizes.set(part.value, 0);
    let size = 1;
    for (const [keyword, target] of edges) {
      const added = depth < LIMITS.nesting ? this.measure(target, depth + 1) : undefined;
      if (added === Infinity) return added;
      if (added === 0) return this.report('loop', keyword, 'leads back to itself without stepping into the value');
      if (!added) return this.report('too-large', keyword, `is more than ${LIMITS.nesting} references deep`);
      if ((size += added) > LIMITS.schemaExpansion) {
        const max = formatNumber(LIMITS.schemaExpansion);
        return this.report('too-large', keyword, `expands through nested $refs to more than ${max} schemas`);
      }
    }
    this.sizes.set(part.value, size);
    return size;
  }

  private report(kind: SchemaError['kind'], part: JsonNode, problem: string, keyword?: MemberNode): number {
    const place = pastedNode(this.schema, part);
    const pointer = place.pointerIn(this.schema.node);
    this.result.errors.push({ kind, place, detail: `${pointer || 'the schema'} ${problem}`, keyword });
    return Infinity;
  }
}
