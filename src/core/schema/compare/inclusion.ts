import { getOrCreate } from '../../collections';
import { equal, plain, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import { isObject, type Container, type Json } from '../../json/value';
import { areDisjoint, divides, MEASURES, rejectingKeywordAmong, rejectingKeyword } from '../meaning/rejection';
import { allowsKind, compareNumbers, isNumeric, shapesOf, type Bound, type Kind, type Shape } from '../meaning/shape';
import { bestCandidates, mergeMismatches, inParent, type Mismatch } from './mismatch';
import { arrayOf, isScalar, objectOf, samplesOf } from './samples';
import { unmatchedOpaqueRules } from './opaque';

const DEEPEST = 100;
const MOST_STEPS = 50_000;
/** Of one object. More would only be dropped when they are merged. */
const ENOUGH_DOUBTS = 1000;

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
  const lead = sign * compareNumbers(own.limit, other.limit);
  return lead > 0 || (lead === 0 && (own.isExclusive || !other.isExclusive));
}

const LEAF_KEYWORDS = new Set(['type', 'enum', 'title', 'description', 'default', 'format', 'minimum', 'maximum']);

/** Most properties are written alike on both sides, in keywords that mean the same in every draft. */
const isSameLeaf = ({ value: a }: JsonNode, { value: b }: JsonNode): boolean =>
  isObject(a) && Object.keys(a).every((name) => LEAF_KEYWORDS.has(name)) && equal(a, b);

/** Tries to prove that the outer schema accepts whatever the inner one does. No doubts means that it does. */
export class Inclusion {
  private readonly ids = new Map<Json, number>();
  private readonly settled = new Map<string, Mismatch[]>();
  private readonly open: string[] = [];
  private readonly proved: string[] = [];
  private steps = 0;

  constructor(
    private readonly inner: JsonNode,
    private readonly outer: JsonNode,
    /** The side in OpenAI's strict form, where a required null stands for a property that is left out. */
    private readonly strict?: 'inner' | 'outer',
  ) {}

  doubts(inner = [this.inner], outer = [this.outer], skipsNull = false): Mismatch[] {
    if (outer.length === 0 || (inner.length === 1 && outer.length === 1 && isSameLeaf(inner[0]!, outer[0]!))) return [];
    const id = (nodes: JsonNode[]): string =>
      nodes.map(({ value }) => getOrCreate(this.ids, value, () => this.ids.size)).join();
    const key = `${id(inner)} ${id(outer)} ${skipsNull}`;
    // A pair that is already being proved holds if all else does, which is how recursion ends.
    if (this.open.includes(key)) return [];
    if (this.settled.has(key)) return this.settled.get(key)!;
    if (this.open.length > DEEPEST || ++this.steps > MOST_STEPS)
      return [{ pointer: '', rule: outer[0]!, candidates: () => [] }];
    const provedBefore = this.proved.length;
    this.open.push(key);
    const others = shapesOf(this.outer, outer);
    const all = shapesOf(this.inner, inner).flatMap((shape) =>
      shape.kinds.flatMap((kind) => (skipsNull && kind === 'null' ? [] : this.ofKind(shape, kind, others, outer))),
    );
    this.open.pop();
    const doubts = mergeMismatches(all);
    // What was proved while this pair was assumed falls with it.
    if (doubts.length > 0) for (const later of this.proved.splice(provedBefore)) this.settled.delete(later);
    else this.proved.push(key);
    this.settled.set(key, doubts);
    return doubts;
  }

  private ofKind(shape: Shape, kind: Kind, all: Shape[], outer: JsonNode[]): Mismatch[] {
    const others = all.filter(({ kinds }) => kinds.includes(kind));
    const candidates = (): Exact[] => samplesOf(shape, kind, others.length > 0 ? others : [shape]);
    if (shape.options || kind === 'boolean' || kind === 'null') {
      return samplesOf(shape, kind).flatMap((value) => {
        const refusal = rejectingKeywordAmong(this.outer, outer, value);
        const left = refusal ? [] : others.filter((other) => !rejectingKeyword(other, value));
        const unread = left.map((other) => unmatchedOpaqueRules(shape, other, kind));
        if (isScalar(value) && unread.some((rules) => rules.length === 0)) return [];
        if (!isScalar(value) && left.some((other) => this.isListedOrProved(shape, other, kind))) return [];
        return { pointer: '', rule: refusal ?? unread[0]?.[0] ?? outer[0]!, candidates: () => [value] };
      });
    }
    if (others.length === 0) {
      const union = all.length > 1 ? (all[0]!.keywords('anyOf')[0] ?? all[0]!.keywords('oneOf')[0]) : undefined;
      const typed = all[0]?.parts.find((part) => !allowsKind(part, kind))?.get('type');
      return [{ pointer: '', rule: union ?? typed ?? listRule(all[0]) ?? outer[0]!, candidates }];
    }
    // Of a union, the branch that is nearest speaks for all.
    const likely = others.length > 1 ? others.filter((other) => !areDisjoint(shape, other)) : others;
    let nearest: Mismatch[] | undefined;
    for (const other of likely.length > 0 ? likely : others.slice(0, 1)) {
      const doubts = this.against(shape, other, kind, candidates);
      if (doubts.length === 0) return [];
      if (!nearest || doubts.length < nearest.length) nearest = doubts;
    }
    return nearest!;
  }

  private isListedOrProved(shape: Shape, other: Shape, kind: Kind): boolean {
    const isOnlyList = other.parts.every(
      (part) => !['properties', 'additionalProperties', 'items', 'prefixItems'].some((name) => part.has(name)),
    );
    return isOnlyList
      ? unmatchedOpaqueRules(shape, other, kind).length === 0
      : this.against(shape, other, kind, () => []).length === 0;
  }

  private against(shape: Shape, other: Shape, kind: Kind, candidates: () => Exact[]): Mismatch[] {
    const rules = unmatchedOpaqueRules(shape, other, kind);
    if (other.options && !equal([...other.options.keys()], [...(shape.options?.keys() ?? [])]))
      rules.push(listRule(other)!);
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
    return own.concat(
      kind === 'object' ? this.ofProperties(shape, other) : kind === 'array' ? this.ofItems(shape, other) : [],
    );
  }

  private ofProperties(shape: Shape, other: Shape): Mismatch[] {
    const [required, otherRequired] = [shape.required, other.required];
    const isNullable = (one: Shape, name: string): boolean =>
      !rejectingKeywordAmong(one.root, one.property(name), null);
    const standsForAbsent = (name: string): boolean =>
      this.strict === 'inner' && !otherRequired.has(name) && isNullable(shape, name);
    let made: Container | undefined;
    const base = (): Container | undefined =>
      (made ??= objectOf(
        shape,
        [...otherRequired.keys()].filter((name) => shape.declares(name)),
      ));
    const doubts: Mismatch[] = [];
    for (const [name, rule] of otherRequired) {
      if (required.has(name) || (this.strict === 'outer' && other.declares(name) && isNullable(other, name))) continue;
      doubts.push({ pointer: childPointer('', name), rule, candidates: () => [objectOf(shape) ?? []].flat() });
    }
    const names = new Set([...shape.names, ...other.names]);
    let unused = 'other';
    while (names.has(unused)) unused += '_';
    // Strict mode closes every object, which is no drift from one that merely leaves its other names unsaid.
    if (this.strict !== 'outer' || shape.property().length > 0) names.add(unused);
    for (const name of names) {
      if (doubts.length >= ENOUGH_DOUBTS) break;
      const isUndeclared =
        !shape.declares(name) &&
        !required.has(name) &&
        shape.property(name).every(({ value }) => value === true || equal(value, {}));
      for (const doubt of this.doubts(shape.property(name), other.property(name), standsForAbsent(name))) {
        doubts.push({ ...inParent(doubt, name, base), isUndeclared: isUndeclared || doubt.isUndeclared });
      }
    }
    return doubts;
  }

  private ofItems(shape: Shape, other: Shape): Mismatch[] {
    const most = plain(shape.bound('maxItems')?.limit ?? Infinity) as number;
    const least = plain(shape.bound('minItems')?.limit ?? 0) as number;
    const length = Math.min(Math.max(shape.tupleLength, other.tupleLength) + 1, most);
    return Array.from({ length }).flatMap((_, index) =>
      this.doubts(shape.item(index), other.item(index)).map((doubt) =>
        inParent(doubt, index, () => arrayOf(shape, Math.max(index + 1, least))),
      ),
    );
  }
}

const listRule = (shape?: Shape): JsonNode | undefined => shape?.keywords('const')[0] ?? shape?.keywords('enum')[0];
