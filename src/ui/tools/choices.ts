import { batch, createComputed, createRoot, createSignal, on } from 'solid-js';
import type { TargetId } from '../../core/schema/targets/target';
import { runInput } from '../state/session';

/** What the user has picked in this pane. It outlives a visit to another pane. */

export type Scope = 'all' | 'ticked' | 'selected';

export const [selected, setSelected] = createSignal<number>();
export const [ticked, setTicked] = createSignal<ReadonlySet<number>>(new Set());
export const [listing, setListing] = createSignal<'acceptance' | 'cost'>('acceptance');
export const [side, setSide] = createSignal<'convert' | 'tool'>('convert');
export const [target, setTarget] = createSignal<TargetId>('openai-strict');
export const [scope, setScope] = createSignal<Scope>('all');

// Tools are known by their place in the run, which an edit can change.
createRoot(() =>
  createComputed(
    on(
      () => runInput(),
      () => {
        setSelected(undefined);
        setTicked(new Set<number>());
        setSide('convert');
        setScope('all');
      },
    ),
  ),
);

export function openTool(index: number): void {
  batch(() => {
    setSelected(index);
    if (scope() !== 'selected') setSide('tool');
  });
}

export function openConversion(to: TargetId, of: Scope): void {
  batch(() => {
    setTarget(to);
    setScope(of);
    setSide('convert');
  });
}

export function toggleTick(index: number): void {
  const next = new Set(ticked());
  if (!next.delete(index)) next.add(index);
  setTicked(next);
}
