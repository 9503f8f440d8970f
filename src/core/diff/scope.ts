import { childPointer, pointerKeys } from '../json/pointer';
import type { Key } from '../json/value';

/** What the user has chosen not to see, as path patterns. */
export interface Filters {
  ignored: readonly string[];
  unordered: readonly string[];
}

/** How many times over JSON may be packed into a string and still be opened. */
const STRING_LAYERS = 3;
const ANY_DEPTH = '**';

/** What is left of a pattern. Each step is `**`, or the literal parts between its stars. */
interface Rest {
  filter: keyof Filters;
  step?: typeof ANY_DEPTH | string[];
  next?: Rest;
}

function compile(pattern: string, filter: keyof Filters): Rest {
  const steps = (pattern.startsWith('/') ? pattern : `/${ANY_DEPTH}/${pattern}`).split('/').slice(1);
  const literal = (part: string): string => pointerKeys(`/${part.replaceAll('~2', '*')}`)[0]!;
  return (pattern === '' ? [] : steps).reduceRight<Rest>(
    (next, step) => ({ filter, next, step: step === ANY_DEPTH ? step : step.split('*').map(literal) }),
    { filter },
  );
}

function matches(parts: string[], key: string): boolean {
  if (parts.length === 1) return key === parts[0];
  let at = parts[0]!.length;
  for (const part of parts.slice(1, -1)) {
    const found = key.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return key.startsWith(parts[0]!) && key.slice(at).endsWith(parts.at(-1)!);
}

/** The pattern for this path in every item of the arrays on the way to it. */
export function patternFor(path: readonly Key[]): string {
  const stepOf = (key: Key, depth: number): string =>
    typeof key === 'number' && depth < path.length - 1 ? '/*' : childPointer('', key).replaceAll('*', '~2');
  return path.map(stepOf).join('');
}

/** The filters as they stand at one path. */
export class Scope {
  /** Hides nothing, and takes every string as text. */
  static readonly LITERAL = new Scope([], 0);

  readonly isIgnored: boolean;
  readonly isUnordered: boolean;
  private readonly rests: Rest[];

  private constructor(
    rests: Rest[],
    private readonly layers: number,
  ) {
    const all = new Set(rests);
    for (const { step, next } of all) if (step === ANY_DEPTH) all.add(next!);
    this.rests = [...all];
    this.isIgnored = this.rests.some(({ step, filter }) => !step && filter === 'ignored');
    this.isUnordered = this.rests.some(({ step, filter }) => !step && filter === 'unordered');
  }

  static of(filters: Filters): Scope {
    const restsOf = (filter: keyof Filters): Rest[] => filters[filter].map((pattern) => compile(pattern, filter));
    return new Scope([...restsOf('ignored'), ...restsOf('unordered')], STRING_LAYERS);
  }

  at(key: Key): Scope {
    if (this.rests.length === 0) return this;
    const rests = this.rests.flatMap((rest) =>
      rest.step === ANY_DEPTH ? rest : rest.step && matches(rest.step, String(key)) ? rest.next! : [],
    );
    return new Scope(rests, this.layers);
  }

  /** The scope for JSON inside a string at this path, unless strings are not opened here. */
  get inString(): Scope | undefined {
    return this.layers > 0 ? new Scope(this.rests, this.layers - 1) : undefined;
  }

  get unfiltered(): Scope {
    return new Scope([], this.layers);
  }
}
