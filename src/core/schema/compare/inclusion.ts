import { getOrCreate } from '../../collections';
import { equal, plain, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import { isObject, type Container, type Json } from '../../json/value';
import { LIMITS } from '../../limits';
import { areDisjoint, divides, MEASURES, rejectingKeywordAmong, rejectingKeyword } from '../meaning/rejection';
import { allowsKind, compareNumbers, isNumeric, shapesOf, type Bound, type Kind, type Shape } from '../meaning/shape';
import { bestCandidates, mergeMismatches, inParent, type Mismatch } from './mismatch';
import { arrayOf, isScalar, objectOf, samplesOf } from './samples';
import { unmatchedOpaqueRules } from './opaque';

export interface InclusionOptions {
  /** The side in OpenAI's strict form, where null in a required property means that the property is absent. */
  strict?: 'inner' | 'outer';
  /** For one pair of subschemas. */
  maxMismatches?: number;
  /** Whether to leave out the values of one kind, given their shape and the outer schema's shapes. */
  skips?: (shape: Shape, kind: Kind, others: Shape[]) => boolean;
}

/** How many times the maximum is collected for one object, because merging makes the list shorter. */
const UNMERGED_FACTOR = 5;

/** Whether one bound is at least as tight as another. For integers, `> 0` is `>= 1`. */
function implies(own: Bound | undefined, other: Bound, sign: number, kind: Kind): boolean {
  if (!own) return sign > 0 && MEASURES[kind] !== 'imum' && compareNumbers(other.limit, 0) <= 0;
  const edge = ({ limit, isExclusive }: Bound): number => {
    const value = sign * (plain(limit) as number);
    return isExclusive ? Math.floor(value) + 1 : Math.ceil(value);
  };
  if (
    kind === 'integer' &&
    [own, other].every((bound) => typeof bound.limit === 'number' && Number.isSafeInteger(edge(bound)))
  ) {
    return edge(own) >= edge(other);
  }
  const order = sign * compareNumbers(own.limit, other.limit);
  return order > 0 || (order === 0 && (own.isExclusive || !other.isExclusive));
}

const LEAF_KEYWORDS = new Set(['type', 'enum', 'title', 'description', 'default', 'format', 'minimum', 'maximum']);

/** A fast path: most properties are identical on both sides and use keywords that are the same in every draft. */
const isSameLeaf = ({ value: a }: JsonNode, { value: b }: JsonNode): boolean =>
  isObject(a) && Object.keys(a).every((name) => LEAF_KEYWORDS.has(name)) && equal(a, b);

/** Tries to prove that the outer schema accepts every value that the inner one accepts. No mismatches is a proof. */
export class Inclusion {
  private readonly ids = new Map<Json, number>();
  private readonly results = new Map<string, Mismatch[]>();
  private readonly open: string[] = [];
  private readonly proved: string[] = [];
  private steps = 0;

  constructor(
    private readonly inner: JsonNode,
    private readonly outer: JsonNode,
    private readonly options: InclusionOptions = {},
  ) {}

  private get maxMismatches(): number {
    return this.options.maxMismatches ?? LIMITS.schemaMismatches;
  }

  findMismatches(inner = [this.inner], outer = [this.outer], skipsNull = false): Mismatch[] {
    const [[firstInner], [firstOuter]] = [inner, outer];
    if (!firstOuter) return [];
    if (firstInner && inner.length === 1 && outer.length === 1 && isSameLeaf(firstInner, firstOuter)) return [];
    const id = (nodes: JsonNode[]): string =>
      nodes.map(({ value }) => getOrCreate(this.ids, value, () => this.ids.size)).join();
    const key = `${id(inner)} ${id(outer)} ${skipsNull}`;
    // A pair that is already being proved is assumed to be true, so that recursive schemas terminate.
    if (this.open.includes(key)) return [];
    const cached = this.results.get(key);
    if (cached) return cached;
    if (this.open.length > LIMITS.comparisonDepth || ++this.steps > LIMITS.comparisonSteps)
      return [{ pointer: '', rule: firstOuter, candidates: () => [] }];
    const provedBefore = this.proved.length;
    this.open.push(key);
    const others = shapesOf(this.outer, outer);
    const all = shapesOf(this.inner, inner).flatMap((shape) =>
      shape.kinds.flatMap((kind) => (skipsNull && kind === 'null' ? [] : this.ofKind(shape, kind, others, outer))),
    );
    this.open.pop();
    const mismatches = mergeMismatches(all, this.maxMismatches);
    // Discard the proofs that assumed this pair, because the assumption was false.
    if (mismatches.length > 0) for (const later of this.proved.splice(provedBefore)) this.results.delete(later);
    else this.proved.push(key);
    this.results.set(key, mismatches);
    return mismatches;
  }

  private ofKind(shape: Shape, kind: Kind, all: Shape[], outer: JsonNode[]): Mismatch[] {
    if (this.options.skips?.(shape, kind, all)) return [];
    const others = all.filter(({ kinds }) => kinds.includes(kind));
    const candidates = (): Exact[] => samplesOf(shape, kind, others.length > 0 ? others : [shape]);
    if (shape.options || kind === 'boolean' || kind === 'null') {
      return samplesOf(shape, kind).flatMap((value) => {
        const rejection = rejectingKeywordAmong(this.outer, outer, value);
        const accepting = rejection ? [] : others.filter((other) => !rejectingKeyword(other, value));
        const opaque = accepting.map((other) => unmatchedOpaqueRules(shape, other, kind));
        if (isScalar(value) && opaque.some((rules) => rules.length === 0)) return [];
        if (!isScalar(value) && accepting.some((other) => this.isListedOrProved(shape, other, kind))) return [];
        return { pointer: '', rule: rejection ?? opaque[0]?.[0] ?? outer[0]!, candidates: () => [value] };
      });
    }
    if (others.length === 0) {
      const [first, second] = all;
      const union = second && (first?.keywords('anyOf')[0] ?? first?.keywords('oneOf')[0]);
      const typed = first?.parts.find((part) => !allowsKind(part, kind))?.get('type');
      return [{ pointer: '', rule: union ?? typed ?? first?.optionsKeyword ?? outer[0]!, candidates }];
    }
    // For a union, report only the branch with the fewest mismatches.
    const likely = others.length > 1 ? others.filter((other) => !areDisjoint(shape, other)) : others;
    let nearest: Mismatch[] = [];
    for (const other of likely.length > 0 ? likely : others.slice(0, 1)) {
      const mismatches = this.ofShapes(shape, other, kind, candidates);
      if (mismatches.length === 0) return [];
      if (nearest.length === 0 || mismatches.length < nearest.length) nearest = mismatches;
    }
    return nearest;
  }

  private isListedOrProved(shape: Shape, other: Shape, kind: Kind): boolean {
    const isOnlyList = other.parts.every(
      (part) => !['properties', 'additionalProperties', 'items', 'prefixItems'].some((name) => part.has(name)),
    );
    return isOnlyList
      ? unmatchedOpaqueRules(shape, other, kind).length === 0
      : this.ofShapes(shape, other, kind, () => []).length === 0;
  }

  private ofShapes(shape: Shape, other: Shape, kind: Kind, candidates: () => Exact[]): Mismatch[] {
    const rules = unmatchedOpaqueRules(shape, other, kind);
    const optionTexts = ({ options }: Shape): string[] => [...(options?.keys() ?? [])];
    if (other.optionsKeyword && !equal(optionTexts(other), optionTexts(shape))) rules.push(other.optionsKeyword);
    for (const sign of MEASURES[kind] ? [1, -1] : []) {
      const name = `${sign > 0 ? 'min' : 'max'}${MEASURES[kind]}`;
      const bound = other.bound(name);
      if (bound && !implies(shape.bound(name), bound, sign, kind)) rules.push(bound.rule);
    }
    if (MEASURES[kind] === 'imum') {
      const steps = [...shape.keywords('multipleOf').map(({ exact }) => exact), kind === 'integer' ? 1 : null];
      for (const rule of other.keywords('multipleOf')) {
        const { exact } = rule;
        if (isNumeric(exact) && !steps.some((step) => isNumeric(step) && divides(exact, step))) rules.push(rule);
      }
    }
    const own = rules.map((rule): Mismatch => ({
      pointer: '',
      rule,
      candidates: () => bestCandidates(candidates(), other, rule),
    }));
    if (kind === 'object') return own.concat(this.ofProperties(shape, other));
    return kind === 'array' ? own.concat(this.ofItems(shape, other)) : own;
  }

  private ofProperties(shape: Shape, other: Shape): Mismatch[] {
    const [required, otherRequired] = [shape.required, other.required];
    const isNullable = (one: Shape, name: string): boolean =>
      !rejectingKeywordAmong(one.root, one.property(name), null);
    const nullMeansAbsent = (name: string): boolean =>
      this.options.strict === 'inner' && !otherRequired.has(name) && isNullable(shape, name);
    let baseObject: Container | undefined;
    const base = (): Container | undefined =>
      (baseObject ??= objectOf(
        shape,
        [...otherRequired.keys()].filter((name) => shape.declares(name)),
      ));
    const mismatches: Mismatch[] = [];
    for (const [name, rule] of otherRequired) {
      if (required.has(name) || (this.options.strict === 'outer' && other.declares(name) && isNullable(other, name)))
        continue;
      mismatches.push({ pointer: childPointer('', name), rule, candidates: () => [objectOf(shape) ?? []].flat() });
    }
    const names = new Set([...shape.names, ...other.names]);
    let unused = 'other';
    while (names.has(unused)) unused += '_';
    // Strict mode closes every object. That is not a difference if the other side has no additionalProperties.
    if (this.options.strict !== 'outer' || shape.property().length > 0) names.add(unused);
    for (const name of names) {
      if (mismatches.length >= UNMERGED_FACTOR * this.maxMismatches) break;
      const isUndeclared =
        !shape.declares(name) &&
        !required.has(name) &&
        shape.property(name).every(({ value }) => value === true || equal(value, {}));
      for (const mismatch of this.findMismatches(shape.property(name), other.property(name), nullMeansAbsent(name))) {
        mismatches.push({ ...inParent(mismatch, name, base), isUndeclared: isUndeclared || mismatch.isUndeclared });
      }
    }
    return mismatches;
  }

  private ofItems(shape: Shape, other: Shape): Mismatch[] {
    const maxItems = plain(shape.bound('maxItems')?.limit ?? Infinity) as number;
    const minItems = plain(shape.bound('minItems')?.limit ?? 0) as number;
    const length = Math.min(Math.max(shape.tupleLength, other.tupleLength) + 1, maxItems);
    return Array.from({ length }).flatMap((_, index) =>
      this.findMismatches(shape.item(index), other.item(index)).map((mismatch) =>
        inParent(mismatch, index, () => arrayOf(shape, Math.max(index + 1, minItems))),
      ),
    );
  }
}
