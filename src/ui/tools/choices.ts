import { batch, createMemo, createRoot } from 'solid-js';
import type { TargetId } from '../../core/schema/targets/target';
import type { Session } from '../../core/session/session';
import type { ToolRow } from '../../worker/tools/catalog';
import { onInputChange } from '../state/on-input-change';
import { runInput, session, setSession } from '../state/session';

type ToolsSelection = Required<NonNullable<Session['view']['tools']>>;

/** `ticked` means all tools while none is ticked. */
export type ConversionScope = ToolsSelection['scope'];

// The choices are in the session, so that a link opens at the same place.
const choose = (change: Partial<ToolsSelection>): void => setSession('view', 'tools', change);

export const selected = (): number | undefined => session.view.tools?.selected;
export const listTab = (): ToolsSelection['listTab'] => session.view.tools?.listTab ?? 'acceptance';
export const detailTab = (): ToolsSelection['detailTab'] => session.view.tools?.detailTab ?? 'convert';
export const scope = (): ConversionScope => session.view.tools?.scope ?? 'ticked';

export const setListTab = (tab: ToolsSelection['listTab']): void => choose({ listTab: tab });
export const setDetailTab = (tab: ToolsSelection['detailTab']): void => choose({ detailTab: tab });
export const setScope = (tools: ConversionScope): void => choose({ scope: tools });

export const target = (): TargetId => session.tools.target;
export const setTarget = (id: TargetId): void => setSession('tools', 'target', id);

const tickedIds = createRoot(() => createMemo(() => new Set(session.tools.ticked)));
export const isTicked = ({ id }: ToolRow): boolean => tickedIds().has(id);

// The selected tool is identified by its index in the run, which an edit can change.
function resetSelection(): void {
  if (session.view.tools) choose({ selected: undefined, detailTab: undefined, scope: undefined });
}
createRoot(() => onInputChange(() => runInput(), resetSelection));

export function openTool(index: number): void {
  batch(() => {
    choose({ selected: index });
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
