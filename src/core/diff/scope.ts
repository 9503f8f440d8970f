import { childPointer, pointerKeys } from '../json/pointer';
import type { Key } from '../json/value';
import { LIMITS } from '../limits';

/** Path patterns for the differences that the user wants to hide. */
export interface Filters {
  ignored: readonly string[];
  unordered: readonly string[];
}

const ANY_DEPTH = '**';

type KeyMatcher = (key: string) => boolean;

/** The part of a pattern that is not matched yet, as a linked list. Without a step, the pattern has matched. */
type Pattern =
  | { step: typeof ANY_DEPTH | KeyMatcher; next: Pattern; filter?: undefined }
  | { step?: undefined; next?: undefined; filter: keyof Filters };

/** Matches one key, where `*` means any text. It uses no regular expression, because that could backtrack. */
function keyMatcher(step: string): KeyMatcher {
  const unescape = (part: string): string => pointerKeys(`/${part.replaceAll('~2', '*')}`).join('');
  const [prefix = '', ...middle] = step.split('*').map(unescape);
  const suffix = middle.pop();
  if (suffix === undefined) return (key) => key === prefix;
  return (key) => {
    let at = prefix.length;
    for (const part of middle) {
      const found = key.indexOf(part, at);
      if (found === -1) return false;
      at = found + part.length;
    }
    return key.startsWith(prefix) && key.slice(at).endsWith(suffix);
  };
}

function compile(pattern: string, filter: keyof Filters): Pattern {
  const steps = (pattern.startsWith('/') ? pattern : `/${ANY_DEPTH}/${pattern}`).split('/').slice(1);
  return (pattern === '' ? [] : steps).reduceRight<Pattern>(
    (next, step) => ({ step: step === ANY_DEPTH ? step : keyMatcher(step), next }),
    { filter },
  );
}

/** The pattern for a path, with `*` for each array index except the last step. */
export function patternFor(path: readonly Key[]): string {
  const stepOf = (key: Key, depth: number): string =>
    typeof key === 'number' && depth < path.length - 1 ? '/*' : childPointer('', key).replaceAll('*', '~2');
  return path.map(stepOf).join('');
}

/** The state of the filters at one path. */
export class FilterScope {
  /** Hides nothing, and compares every string as text. */
  static readonly LITERAL = new FilterScope([], 0);

  readonly isIgnored: boolean;
  readonly isUnordered: boolean;
  private readonly patterns: Pattern[];

  private constructor(
    patterns: Pattern[],
    private readonly stringLayers: number,
  ) {
    const all = new Set(patterns);
    for (const { step, next } of all) if (step === ANY_DEPTH) all.add(next);
    this.patterns = [...all];
    this.isIgnored = this.patterns.some(({ filter }) => filter === 'ignored');
    this.isUnordered = this.patterns.some(({ filter }) => filter === 'unordered');
  }

  static of(filters: Filters): FilterScope {
    const patternsOf = (filter: keyof Filters): Pattern[] => filters[filter].map((pattern) => compile(pattern, filter));
    return new FilterScope([...patternsOf('ignored'), ...patternsOf('unordered')], LIMITS.diffStringLayers);
  }

  at(key: Key): FilterScope {
    if (this.patterns.length === 0) return this;
    const patterns = this.patterns.flatMap((pattern) => {
      if (pattern.step === ANY_DEPTH) return pattern;
      return pattern.step && pattern.step(String(key)) ? pattern.next : [];
    });
    return new FilterScope(patterns, this.stringLayers);
  }

  /** The scope for JSON inside a string at this path. Undefined if the string must be compared as text. */
  get inString(): FilterScope | undefined {
    return this.stringLayers > 0 ? new FilterScope(this.patterns, this.stringLayers - 1) : undefined;
  }

  get unfiltered(): FilterScope {
    return new FilterScope([], this.stringLayers);
  }
}
