import type { Session } from '../../../core/session/session';
import { capitalize, list, shorten } from '../../../core/text';
import type { Change } from './changes';

const clamp = (index: number, items: readonly unknown[]): number => Math.max(Math.min(index, items.length - 1), 0);

/** Says what a change did. `session` is the state after it. */
export function describeChange({ path, at, removed, inserted }: Change, session: Session): string {
  const [group, field, , source] = path;
  if (group === 'drafts') return 'Edited the text in the paste box';
  if (group !== 'runs') return `Edited the text in ${capitalize(String(group))}`;
  if (at !== undefined && Array.isArray(inserted)) {
    const [verb, items] = inserted.length > removed.length ? ['Added', inserted] : ['Removed', removed];
    const names = (items as { name: string }[]).map(({ name }) => name);
    return `${verb} ${shorten(list(names, 'and', 3), 80)}`;
  }
  const run = session.runs[Number(field)];
  return source === undefined ? `Renamed ${run?.name}` : `Edited ${run?.sources[Number(source)]?.name}`;
}

/** Sets the view to the pane, run and source where a change was just applied. */
export function goToChange({ path, at }: Change, { view, runs, diff }: Session): void {
  const [group, field, , source] = path;
  view.run = clamp(view.run, runs);
  if (group === 'runs') {
    const run = clamp(Number(field ?? at), runs);
    const isEditInOpenRun = source !== undefined && run === view.run;
    if (!isEditInOpenRun) view.call = undefined;
    view.pane = 'calls';
    view.run = run;
    view.source = clamp(Number(source ?? (path.at(-1) === 'sources' ? at : 0)), runs[run]?.sources ?? []);
  } else if (group === 'drafts' && field === 'run') {
    const emptyRun = runs.findIndex(({ sources }) => sources.length === 0);
    view.pane = 'calls';
    if (runs[view.run]?.sources.length !== 0 && emptyRun !== -1) view.run = emptyRun;
  } else if (group === 'drafts' || group === 'diff') {
    view.pane = 'diff';
    diff.compares = group === 'diff' ? 'values' : 'runs';
  } else if (group === 'format' || group === 'arguments' || group === 'result') {
    view.pane = group;
    if (field === 'value') view.valueIndex = undefined;
  }
}
