import { deltaKey, type Delta } from './delta';
import type { Diff, DiffEntry } from './entry';
import { FilterScope, type Filters } from './scope';
import { differs } from './summary';

/** Whether the filters ignore the whole tool of a call or a definition. */
function isHiddenEntry({ kind, parts: [{ path }] }: DiffEntry, scope: FilterScope): boolean {
  return (kind === 'call' || kind === 'tool') && scope.at(path[0] ?? '').isIgnored;
}

/** Moves the entries of ignored tools out of the list. */
export function splitHidden(all: DiffEntry[], scope: FilterScope): Required<Pick<Diff, 'entries' | 'hiddenEntries'>> {
  return {
    entries: all.filter((entry) => !isHiddenEntry(entry, scope)),
    hiddenEntries: all.filter((entry) => isHiddenEntry(entry, scope)),
  };
}

function hidesInDelta({ hidden, children = [] }: Delta, scope: FilterScope): boolean {
  if (hidden === 0) return false;
  if (scope.isIgnored || (scope.isUnordered && children.some(({ move }) => move === 'hidden'))) return true;
  return children.some((child) => child.hidden > 0 && hidesInDelta(child, scope.at(deltaKey(child))));
}

function hidesInEntry(entry: DiffEntry, scope: FilterScope): boolean {
  if (differs(entry) && isHiddenEntry(entry, scope)) return true;
  const scopeAt = (path: string[]): FilterScope =>
    path.reduce((outer, key) => (outer.isIgnored ? outer : outer.at(key)), scope);
  return entry.parts.some(({ path, delta }) => delta.hidden > 0 && hidesInDelta(delta, scopeAt(path)));
}

/** The patterns that hide no difference. Such a pattern is often mistyped. */
export function unusedFilters({ entries, hiddenEntries = [], filters }: Diff): Filters {
  const all = [...entries, ...hiddenEntries];
  const unused = (filter: keyof Filters): string[] =>
    filters[filter].filter((pattern) => {
      const scope = FilterScope.of({ ignored: [], unordered: [], [filter]: [pattern] });
      return !all.some((entry) => hidesInEntry(entry, scope));
    });
  return { ignored: unused('ignored'), unordered: unused('unordered') };
}

/** Advice for a pattern that hides nothing. */
export function filterHint({ compares }: Pick<Diff, 'compares'>): string {
  const start =
    compares === 'runs' ? 'starts with the tool and the part, as in /search/result/took' : 'starts at the root';
  return `A path ${start}. A key without a slash matches at any depth.`;
}
