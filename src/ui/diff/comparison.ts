import { createMemo, type Accessor } from 'solid-js';
import type { RunDiffOptions } from '../../core/diff/choose';
import type { Filters } from '../../core/diff/scope';
import { TextInput, type RunInput } from '../engine';
import { runInput, session, setSession } from '../state/session';

/** The compared inputs. They are the last arguments of every diff request to the worker. */
export type Comparison = [a: RunInput | TextInput, b: RunInput | TextInput, options: RunDiffOptions];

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
    const { ignored, unordered, conversationA, conversationB } = session.diff;
    return a && b && [a, b, { ignored: [...ignored], unordered: [...unordered], conversationA, conversationB }];
  });
}

/** Whether two comparisons differ only in their filters. */
export function isSameInput(now: Comparison | undefined, before: Comparison | undefined): boolean {
  if (!now || !before || now[0] !== before[0] || now[1] !== before[1]) return false;
  return now[2].conversationA === before[2].conversationA && now[2].conversationB === before[2].conversationB;
}

/** A conversation's index has no meaning in another run, so that choice is cleared. */
export function chooseRun(side: 'A' | 'B', run: number): void {
  setSession('diff', { [`run${side}`]: run, [`conversation${side}`]: undefined });
}

export function swapSides(): void {
  const { compares, runA, runB, conversationA, conversationB, valueA, valueB } = session.diff;
  const runs = { runA: runB, runB: runA, conversationA: conversationB, conversationB: conversationA };
  setSession('diff', compares === 'runs' ? runs : { valueA: valueB, valueB: valueA });
}

export function setFilter(filter: keyof Filters, pattern: string, isOn: boolean): void {
  setSession('diff', filter, (all) => [...all.filter((other) => other !== pattern), ...(isOn ? [pattern] : [])]);
}
