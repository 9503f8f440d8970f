import { batch, createComputed, createRoot, createSignal, on } from 'solid-js';
import type { TargetId } from '../../core/schema/targets/target';
import { runInput } from '../state/session';

/** What the user has picked in this pane. It outlives a visit to another pane. */

export type ConversionScope = 'all' | 'ticked' | 'selected';

export const [selected, setSelected] = createSignal<number>();
export const [ticked, setTicked] = createSignal<ReadonlySet<number>>(new Set());
export const [listTab, setListTab] = createSignal<'acceptance' | 'cost'>('acceptance');
export const [detailTab, setDetailTab] = createSignal<'convert' | 'tool'>('convert');
export const [target, setTarget] = createSignal<TargetId>('openai-strict');
export const [scope, setScope] = createSignal<ConversionScope>('all');

// Tools are known by their place in the run, which an edit can change.
createRoot(() =>
  createComputed(
    on(
      () => runInput(),
      () => {
        setSelected(undefined);
        setTicked(new Set<number>());
        setDetailTab('convert');
        setScope('all');
      },
    ),
  ),
);

export function openTool(index: number): void {
  batch(() => {
    setSelected(index);
    if (scope() !== 'selected') setDetailTab('tool');
  });
}

export function openConversion(to: TargetId, of: ConversionScope): void {
  batch(() => {
    setTarget(to);
    setScope(of);
    setDetailTab('convert');
  });
}

export function toggleTick(index: number): void {
  const next = new Set(ticked());
  if (!next.delete(index)) next.add(index);
  setTicked(next);
}
