import { fitsDouble } from '../../json/decimal';
import { copy, plain, setMember, stringify, WideNumber, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Container, Json, JsonObject, Key } from '../../json/value';
import { LIMITS } from '../../limits';
import { rejectingKeyword } from '../meaning/rejection';
import { isNumeric, kindOf, shapesOf, type Kind, type Numeric, type Shape } from '../meaning/shape';
import { FORMAT_SAMPLES } from '../formats';
import { textMatching } from './pattern-sample';

const USUAL_NUMBERS = [1, 0, 2, 3, -1, 1.5, 0.5, 0.001];

interface Budget {
  left: number;
  depth: number;
}

/** A bound on a size, as a plain number. */
const sizeBound = (shape: Shape, name: string): number | undefined => {
  const limit = shape.bound(name)?.limit;
  return limit === undefined ? undefined : (plain(limit) as number);
};

/** Sizes at and next to each shape's bounds, starting with the usual size. */
function sizesFor(shapes: Shape[], measure: string, usual: number, max: number): number[] {
  const edges = shapes.flatMap((shape) => [sizeBound(shape, `min${measure}`), sizeBound(shape, `max${measure}`)]);
  const near = edges.flatMap((edge) => (edge === undefined ? [] : [edge, edge - 1, edge + 1]));
  return [...new Set([usual, ...near, 0, 1, 2])].filter((size) => Number.isInteger(size) && size >= 0 && size <= max);
}

function around(limit: Numeric): Numeric[] {
  const literal = stringify(limit);
  const double = Number(literal);
  if (!/^-?\d+$/.test(literal)) return [limit, Math.floor(double), Math.ceil(double), double - 0.5, double + 0.5];
  const neighbors = [-1n, 1n].map((step) => String(BigInt(literal) + step));
  const toNumeric = (text: string): Numeric => (fitsDouble(text) ? Number(text) : new WideNumber(text));
  return [limit, ...neighbors.map(toNumeric), double - 0.5, double + 0.5];
}

function numbersFor(shapes: Shape[]): Numeric[] {
  const limits = shapes.flatMap((shape) => ['minimum', 'maximum'].flatMap((name) => shape.bound(name)?.limit ?? []));
  const doubles = limits.map((limit) => plain(limit) as number);
  const steps = shapes.flatMap((shape) => shape.keywords('multipleOf').map(({ value }) => Number(value)));
  return [
    ...USUAL_NUMBERS,
    ...limits.flatMap(around),
    ...doubles.flatMap((a) => doubles.map((b) => (a + b) / 2)),
    ...steps.flatMap((step) =>
      [0, ...doubles].flatMap((at) => [1, 0, -1].map((n) => (Math.ceil(at / step) + n) * step)),
    ),
  ].filter((value) => typeof value !== 'number' || Number.isFinite(value));
}

function textsFor(shape: Shape, shapes: Shape[]): string[] {
  const sizes = sizesFor(shapes, 'Length', 1, LIMITS.sampleCharacters);
  const patterns = shape.keywords('pattern').map(({ value }) => value);
  const matching = patterns.flatMap((pattern) =>
    typeof pattern === 'string' ? sizes.map((size) => textMatching(pattern, size)) : [],
  );
  const formatted = shape.keywords('format').flatMap(({ value }) => FORMAT_SAMPLES.get(value) ?? []);
  return [...matching, ...formatted, 'text', ...sizes.map((size) => 'a'.repeat(size)), 'A 1!', '0'];
}

function arraysFor(shape: Shape, shapes: Shape[], budget: Budget): Json[][] {
  const minItems = sizeBound(shape, 'minItems') ?? 0;
  const sizes =
    shapes.length > 1
      ? sizesFor(shapes, 'Items', minItems, LIMITS.sampleItems)
      : [Math.min(minItems, LIMITS.sampleItems)];
  return sizes.map((size) => arrayOf(shape, size, budget)).filter((array) => array !== undefined);
}

export function arrayOf(shape: Shape, size: number, budget = fullBudget()): Json[] | undefined {
  const array: Json[] = [];
  const isUnique = shape.keywords('uniqueItems').some(({ value }) => value === true);
  for (let index = 0; index < size; index++) {
    const item = sampleOf(shape.root, shape.item(index), budget, isUnique ? index : 0);
    if (item === undefined) return undefined;
    setMember(array, index, item);
  }
  return array;
}

/** An object with the required properties, and as many of `optional` as can be made. */
export function objectOf(shape: Shape, optional: string[] = [], budget = fullBudget()): JsonObject | undefined {
  const object: JsonObject = {};
  const { required, names } = shape;
  const missing = Math.max((sizeBound(shape, 'minProperties') ?? 0) - required.size, 0);
  const filling = missing === 0 ? [] : [...names.filter((name) => !required.has(name)), 'other'].slice(0, missing);
  for (const name of new Set([...required.keys(), ...filling, ...optional])) {
    const value = sampleOf(shape.root, shape.property(name), budget);
    if (value !== undefined) setMember(object, name, value);
    else if (required.has(name)) return undefined;
  }
  return object;
}

const fullBudget = (): Budget => ({ left: LIMITS.sampleValues, depth: 0 });

/** Values of one kind that the shape probably accepts. With `others`, they also probe those shapes' bounds. */
export function samplesOf(shape: Shape, kind: Kind, others: Shape[] = [], budget = fullBudget()): Exact[] {
  const shapes = [shape, ...others];
  const make = (): Exact[] => {
    if (kind === 'string') return textsFor(shape, shapes);
    if (kind === 'array') return arraysFor(shape, shapes, budget);
    if (kind === 'boolean' || kind === 'null') return kind === 'null' ? [null] : [true, false];
    if (kind !== 'object') return numbersFor(shapes);
    const extras =
      others.length > 0 ? [[], shape.names, ['other'], ...shape.names.slice(0, 8).map((name) => [name])] : [[]];
    return extras.flatMap((names) => objectOf(shape, names, budget) ?? []);
  };
  const suggested = [...shape.keywords('examples').flatMap((list) => list.items()), ...shape.keywords('default')];
  const pool = shape.options ? [...shape.options.values()] : [...suggested.map(({ exact }) => exact), ...make()];
  return pool.filter((value) => kindOf(value) === kind && !rejectingKeyword(shape, value));
}

function sampleOf(root: JsonNode, schemas: JsonNode[], budget: Budget, variant = 0): Exact | undefined {
  if (--budget.left < 0 || budget.depth > LIMITS.sampleDepth) return undefined;
  budget.depth++;
  let sample: Exact | undefined;
  for (const shape of shapesOf(root, schemas)) {
    for (const kind of shape.kinds) {
      if (sample !== undefined && sample !== null) break;
      const samples = samplesOf(shape, kind, [], budget);
      if (samples.length > 0) sample = samples[variant % samples.length];
    }
  }
  budget.depth--;
  return sample;
}

/** A copy with one member set. */
export function withMember(container: Container, key: Key, value: Exact): Container {
  const result = copy(container);
  setMember(result, key, value);
  return result;
}

export const isScalar = (value: Exact): boolean => isNumeric(value) || typeof value !== 'object' || value === null;
