import { createMemo, type Accessor } from 'solid-js';
import type { Filters } from '../../core/diff/scope';
import { TextInput, type RunInput } from '../engine';
import { runInput, session, setSession } from '../state/session';

/** The compared inputs. They are the last arguments of every diff request to the worker. */
export type Comparison = [a: RunInput | TextInput, b: RunInput | TextInput, filters: Filters];

export const hasRun = (index: number): boolean => (session.runs[index]?.sources.length ?? 0) > 0;

/** Undefined until both sides have input. A side is a new object only when its text has changed. */
export function createComparison(): Accessor<Comparison | undefined> {
  const createSide = (run: 'runA' | 'runB', value: 'valueA' | 'valueB'): Accessor<RunInput | TextInput | undefined> =>
    createMemo(() => {
      const { diff } = session;
      if (diff.compares === 'runs') return hasRun(diff[run]) ? runInput(diff[run]) : undefined;
      return /\S/.test(diff[value]) ? new TextInput(`diff.${value}`, diff[value]) : undefined;
    });
  const [sideA, sideB] = [createSide('runA', 'valueA'), createSide('runB', 'valueB')];
  return createMemo((): Comparison | undefined => {
    const [a, b] = [sideA(), sideB()];
    return a && b && [a, b, { ignored: [...session.diff.ignored], unordered: [...session.diff.unordered] }];
  });
}

export function swapSides(): void {
  const { compares, runA, runB, valueA, valueB } = session.diff;
  setSession('diff', compares === 'runs' ? { runA: runB, runB: runA } : { valueA: valueB, valueB: valueA });
}

export function setFilter(filter: keyof Filters, pattern: string, isOn: boolean): void {
  setSession('diff', filter, (all) => [...all.filter((other) => other !== pattern), ...(isOn ? [pattern] : [])]);
}
