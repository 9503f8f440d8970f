import { getOrCreate } from '../collections';
import type { Schema } from '../formats/events';
import type { JsonNode } from '../json/node';
import { isObject, type Json } from '../json/value';
import { LIMITS } from '../limits';
import { formatNumber, quote } from '../text';
import { draftNamed, draftOf, type Draft } from './dialect';
import { asJsonSchema, pastedNode } from './gemini';
import { appliesInPlace, keywordsOf } from './keywords';
import { lookUpRef } from './refs';
import { findKeywordErrors } from './keyword-errors';
import { isSchema, schemasUnder } from './walk';

/** Why a schema can give no verdict. `remote` and `dialect` are no fault of the schema: it is we who cannot read it. */
export interface SchemaError {
  kind: 'invalid' | 'dangling' | 'loop' | 'explosion' | 'remote' | 'dialect';
  /** The part to blame, as pasted. */
  place: JsonNode;
  /** A clause with no full stop, which names the place: `/properties/id/type is "int", but must be "integer"`. */
  detail: string;
}

/** What one walk through all that a schema can reach finds out. */
export interface SchemaInspection {
  errors: SchemaError[];
  /** It has a construct that Ajv gets wrong. */
  needsHyperjump: boolean;
  /** Each `pattern`, and each member of `patternProperties`, by its text. */
  patterns: Map<string, JsonNode>;
}

const REFERENCES = new Set(['$ref', '$dynamicRef', '$recursiveRef']);
const BEYOND_AJV = new Set(['unevaluatedItems', 'unevaluatedProperties', '$dynamicRef', '$recursiveRef']);
const METASCHEMA = /^https?:\/\/json-schema\.org\/draft(?:-0[467]|\/2019-09|\/2020-12)\/(?:schema|meta\/[\w-]+)(?:#|$)/;

const knownFaults = { plain: new WeakMap<JsonNode, SchemaError[]>(), gemini: new WeakMap<JsonNode, SchemaError[]>() };

/** Everything that is wrong with a schema, also in definitions that nothing refers to. */
export function findSchemaErrors(schema: Schema): SchemaError[] {
  return getOrCreate(knownFaults[schema.dialect ?? 'plain'], schema.node, () => inspectSchema(schema, true).errors);
}

export function inspectSchema(schema: Schema, withUnused = false): SchemaInspection {
  return new Inspector(schema).inspectSchema(withUnused);
}

class Inspector {
  private readonly root: JsonNode;
  private readonly draft: Draft;
  private readonly found: SchemaInspection = { errors: [], needsHyperjump: false, patterns: new Map() };
  private readonly reached = new Map<Json, JsonNode>();
  /** For each schema, the others that judge the same value, and the keyword that leads to each. */
  private readonly inPlace = new Map<Json, [keyword: JsonNode, target: JsonNode][]>();
  private readonly sizes = new Map<Json, number>();

  constructor(private readonly schema: Schema) {
    this.root = asJsonSchema(schema);
    this.draft = draftOf(this.root);
  }

  inspectSchema(withUnused: boolean): SchemaInspection {
    const { root, found } = this;
    const dialect = root.string('$schema');
    if (!isSchema(root)) this.blame('invalid', root, 'must be an object, true or false');
    else if (dialect !== undefined && !draftNamed(dialect)) {
      const known = 'drafts 2020-12, 2019-09, 07, 06 and 04';
      this.blame('dialect', root.get('$schema')!, `is ${quote(dialect)}, and Callbench knows only ${known}`);
    } else this.reach(root);
    if (withUnused && found.errors.length === 0) {
      for (const name of ['$defs', 'definitions']) root.get(name)?.children().forEach(this.reach);
    }
    // A map's iterator also visits what is added on the way, so a long chain of references needs no recursion.
    for (const part of this.reached.values()) this.visit(part);
    if (found.errors.length === 0) [...this.reached.values()].some((part) => this.measure(part, 0) === Infinity);
    return found;
  }

  private readonly reach = (part: JsonNode): void => {
    if (isObject(part.value) && !this.reached.has(part.value)) this.reached.set(part.value, part);
  };

  private visit(part: JsonNode): void {
    const { found, draft } = this;
    if (part.has('$id') && (draftNamed(part.string('$schema') ?? '') ?? draft) !== draft) found.needsHyperjump = true;
    for (const keyword of keywordsOf(part, draft)) {
      const name = String(keyword.key);
      const misfits = findKeywordErrors(keyword, draft);
      for (const [place, complaint] of misfits) this.blame('invalid', place, complaint);
      if (BEYOND_AJV.has(name) || (name !== 'const' && keyword.has('__proto__'))) found.needsHyperjump = true;
      if (name === 'pattern') found.patterns.set(keyword.value as string, keyword);
      const targets = REFERENCES.has(name) && misfits.length === 0 ? this.follow(part, keyword) : schemasUnder(keyword);
      for (const target of targets) {
        this.reach(target);
        if (name === 'patternProperties') found.patterns.set(String(target.key), target);
        if (name === '$ref' || appliesInPlace(keyword))
          getOrCreate(this.inPlace, part.value, () => []).push([keyword, target]);
      }
    }
  }

  private follow(part: JsonNode, keyword: JsonNode): JsonNode[] {
    const reference = keyword.value as string;
    const target = lookUpRef(this.root, part, reference);
    if (typeof target !== 'string' && isSchema(target)) return [target];
    if (target !== 'remote') this.blame('dangling', keyword, `is ${quote(reference)}, where there is no schema`);
    else if (METASCHEMA.test(reference)) this.found.needsHyperjump = true;
    else this.blame('remote', keyword, `is ${quote(reference)}, another document, and nothing is fetched`);
    return [];
  }

  /** How many schemas one value must be held against to satisfy this one. Infinite once a fault is found. */
  private measure(part: JsonNode, depth: number): number {
    const edges = this.inPlace.get(part.value);
    let size = edges ? this.sizes.get(part.value) : 1;
    if (size !== undefined) return size;
    this.sizes.set(part.value, 0);
    size = 1;
    for (const [keyword, target] of edges!) {
      const added = depth < LIMITS.nesting ? this.measure(target, depth + 1) : undefined;
      if (added === Infinity) return added;
      if (added === 0) return this.blame('loop', keyword, 'leads back to itself without stepping into the value');
      if (!added) return this.blame('explosion', keyword, `is more than ${LIMITS.nesting} references deep`);
      if ((size += added) > LIMITS.schemaExpansion) {
        const most = formatNumber(LIMITS.schemaExpansion);
        return this.blame('explosion', keyword, `expands through nested $refs to more than ${most} schemas`);
      }
    }
    this.sizes.set(part.value, size);
    return size;
  }

  private blame(kind: SchemaError['kind'], part: JsonNode, complaint: string): number {
    const place = pastedNode(this.schema, part);
    const pointer = place.pointerIn(this.schema.node);
    this.found.errors.push({ kind, place, detail: `${pointer || 'the schema'} ${complaint}` });
    return Infinity;
  }
}
