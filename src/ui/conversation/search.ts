import { createComputed, createMemo, createSignal, on } from 'solid-js';
import { groupBy } from '../../core/collections';
import { LIMITS } from '../../core/limits';
import { formatNumber } from '../../core/text';
import type { Match } from '../../core/transcript/search';
import { createQuery } from '../state/query';

/** A value in a call's arguments. */
export interface TracedValue {
  match: Match;
  text: string;
}

/** A search for a text, or for the earlier occurrences of a value. */
export interface Search {
  text: () => string;
  traced: () => TracedValue | undefined;
  setTarget: (target: string | TracedValue) => void;
  /** Undefined while there is no search, or its result has not arrived. */
  matches: () => Match[] | undefined;
  matchesIn: (entry: number) => Match[];
  current: () => Match | undefined;
  step: (direction: 1 | -1) => void;
  /** "2 of 7". */
  position: () => string;
}

export function createSearch(find: (target: string | Match) => Promise<Match[]>): Search {
  const [target, setTarget] = createSignal<string | TracedValue>('');
  const [index, setIndex] = createSignal(0);
  const traced = (): TracedValue | undefined => {
    const value = target();
    return typeof value === 'string' ? undefined : value;
  };
  const text = (): string => {
    const value = target();
    return typeof value === 'string' ? value : '';
  };
  const query = createQuery(() => traced()?.match ?? (text().trim() || undefined), find);
  const matches = createMemo(() => (query.isCurrent() ? query.value() : undefined));
  const total = (): number => matches()?.length ?? 0;
  const byEntry = createMemo(() => groupBy(matches() ?? [], ({ entry }) => entry));
  createComputed(on(matches, () => setIndex(0)));

  return {
    text,
    traced,
    setTarget,
    matches,
    matchesIn: (entry) => byEntry().get(entry) ?? [],
    // Without equality, so that a step scrolls back to the only match.
    current: createMemo(() => matches()?.[index() % total()], undefined, { equals: false }),
    step: (direction) => total() > 0 && setIndex((before) => before + (direction === 1 ? 1 : 2 * total() - 1)),
    position: () =>
      `${formatNumber((index() % total()) + 1)} of ${formatNumber(total())}${total() === LIMITS.transcriptMatches ? '+' : ''}`,
  };
}
