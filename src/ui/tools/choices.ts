import { batch, createComputed, createRoot, createSignal, on } from 'solid-js';
import type { TargetId } from '../../core/schema/targets/target';
import { runInput } from '../state/session';

// These signals are global, so that the choices remain when the user visits another pane.
export type ConversionScope = 'all' | 'ticked' | 'selected';

export const [selected, setSelected] = createSignal<number>();
export const [ticked, setTicked] = createSignal<ReadonlySet<number>>(new Set());
export const [listTab, setListTab] = createSignal<'acceptance' | 'cost'>('acceptance');
export const [detailTab, setDetailTab] = createSignal<'convert' | 'tool'>('convert');
export const [target, setTarget] = createSignal<TargetId>('openai-strict');
export const [scope, setScope] = createSignal<ConversionScope>('all');

// Tools are identified by their index in the run, which an edit can change.
function resetSelection(): void {
  setSelected(undefined);
  setTicked(new Set<number>());
  setDetailTab('convert');
  setScope('all');
}
createRoot(() => createComputed(on(() => runInput(), resetSelection)));

export function openTool(index: number): void {
  batch(() => {
    setSelected(index);
    if (scope() !== 'selected') setDetailTab('tool');
  });
}

export function openConversion(targetId: TargetId, tools: ConversionScope): void {
  batch(() => {
    setTarget(targetId);
    setScope(tools);
    setDetailTab('convert');
  });
}

export function toggleTick(index: number): void {
  const next = new Set(ticked());
  if (!next.delete(index)) next.add(index);
  setTicked(next);
}
