import { areSame } from '../../../collections';
import { stringify, type Exact } from '../../../json/exact';
import type { JsonNode } from '../../../json/node';
import { isContainer, type Container, type Json } from '../../../json/value';
import { typesOf } from '../../../schema/meaning/shape';
import { NameIndex } from '../../../schema/name-index';
import { hasSameDigits } from '../../../schema/nearest-name';
import { listAllowed } from './wording';

/** The types and values that some schemas accept. An enum can be large, so what is derived from it is kept. */
export class Expected {
  /** If a schema lists its values, its type is left out, because the values are more precise. */
  readonly types: string[];
  readonly options: Exact[];
  private cachedDescription: string | undefined;
  private optionTexts: Set<string> | undefined;
  private names: NameIndex | undefined;

  constructor(schemas: readonly JsonNode[]) {
    const isListed = (schema: JsonNode): boolean => schema.has('const') || schema.has('enum');
    this.types = schemas.flatMap((schema) => (isListed(schema) ? [] : typesOf(schema)));
    this.options = schemas.flatMap((schema) => schema.get('const') ?? schema.items('enum')).map(({ exact }) => exact);
  }

  get description(): string {
    return (this.cachedDescription ??= listAllowed(this.types, this.options));
  }

  hasOption(value: Exact): boolean {
    if (this.options.length === 0) return false;
    this.optionTexts ??= new Set(this.options.map((option) => stringify(option, true)));
    return this.optionTexts.has(stringify(value, true));
  }

  /** The option that `text` is a typo of. */
  nearestOption(text: string): string | undefined {
    this.names ??= new NameIndex(this.options.filter((option) => typeof option === 'string'));
    const nearest = this.names.nearest(text);
    return nearest !== undefined && hasSameDigits(nearest, text) ? nearest : undefined;
  }
}

/** By the first schema's value. Runs share these values, so an entry must not keep a node, and with it a run's text. */
const cache = new WeakMap<Container, { values: Json[]; expected: Expected }>();

export function expectedBy(schemas: readonly JsonNode[]): Expected {
  const values = schemas.map(({ value }) => value);
  const key = values.find(isContainer);
  const cached = key && cache.get(key);
  if (cached && areSame(cached.values, values)) return cached.expected;
  const expected = new Expected(schemas);
  if (key) cache.set(key, { values, expected });
  return expected;
}
