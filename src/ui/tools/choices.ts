import { batch, createComputed, createMemo, createRoot, createSignal, on } from 'solid-js';
import type { TargetId } from '../../core/schema/targets/target';
import type { ToolRow } from '../../worker/tools/catalog';
import { runInput, session, setSession } from '../state/session';

/** `ticked` means all tools while none is ticked. */
export type ConversionScope = 'all' | 'ticked' | 'selected';

// These signals are global, so that the choices remain when the user visits another pane.
export const [selected, setSelected] = createSignal<number>();
export const [listTab, setListTab] = createSignal<'acceptance' | 'cost'>('acceptance');
export const [detailTab, setDetailTab] = createSignal<'convert' | 'tool'>('convert');
export const [scope, setScope] = createSignal<ConversionScope>('ticked');

export const target = (): TargetId => session.tools.target;
export const setTarget = (id: TargetId): void => setSession('tools', 'target', id);

const tickedIds = createRoot(() => createMemo(() => new Set(session.tools.ticked)));
export const isTicked = ({ id }: ToolRow): boolean => tickedIds().has(id);

// The selected tool is identified by its index in the run, which an edit can change.
function resetSelection(): void {
  setSelected(undefined);
  setDetailTab('convert');
  setScope('ticked');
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

export function setTicks(ids: string[]): void {
  batch(() => {
    setSession('tools', 'ticked', ids);
    setScope('ticked');
  });
}

export function toggleTick(row: ToolRow): void {
  const others = session.tools.ticked.filter((id) => id !== row.id);
  setTicks(isTicked(row) ? others : [...others, row.id]);
}
