import { batch, createComputed, createRoot, createSignal, on } from 'solid-js';
import type { Span } from '../../core/json/passage';
import type { FindingId } from '../../worker/calls/findings';
import { conversationAt, RUN_ROW } from '../../core/session/row-id';
import { ask } from '../engine';
import type { FindingSelection } from '../parts/FindingList';
import { firstNewSource, setSourceText } from '../state/edits';
import { overview } from '../state/overview';
import { runInput, session, setSession } from '../state/session';
import { announce, notify } from '../state/toasts';
import { showLeftView } from './left-view';

const [revealed, setRevealed] = createSignal<Span>();
const [selectedFinding, setSelectedFinding] = createSignal<FindingId & FindingSelection>();
/** Whether to scroll the source to the next detail that arrives. Typing clears it, so the editor does not jump. */
const [isRevealDue, setIsRevealDue] = createSignal(true);
export { isRevealDue, revealed, selectedFinding };

createRoot(() => {
  const reset = (): void => {
    setRevealed(undefined);
    setSelectedFinding(undefined);
    setIsRevealDue(true);
  };
  createComputed(on([() => runInput(), () => session.view.call], reset));
});

/** The index of the first source whose result is shown, until the user selects a row. */
export const firstShownSource = (): number => (session.view.call === undefined ? firstNewSource() : 0);

/** The chosen row while it exists, else the first failing one of the latest paste. */
export function selectedRow(): number | undefined {
  const value = overview.value();
  if (!value) return undefined;
  const { call } = session.view;
  if (call !== undefined && call < value.rowCount && conversationAt(call) < value.groupCount) return call;
  return (value.sources[firstShownSource()] ?? value.sources[0])?.firstRow;
}

export function selectRow(row: number): void {
  setSession('view', 'call', row);
  setIsRevealDue(true);
}

/** Scrolls the source to the span, without opening the source. */
export function scrollSource(span: Span | undefined): void {
  batch(() => {
    setIsRevealDue(false);
    // A new object, so that revealing the same place again scrolls back to it.
    setRevealed(span && { ...span });
    if (span) setSession('view', 'source', span.source);
  });
}

/** Opens the source at the span. */
export function reveal(span: Span | undefined): void {
  scrollSource(span);
  if (!span) return;
  showLeftView('source');
  // In a narrow window the columns are stacked, and the source is below the details.
  document.querySelector('.left-column')?.scrollIntoView({ block: 'nearest' });
}

export function selectFinding(selection: FindingId & FindingSelection, span: Span | undefined): void {
  if (selection.row !== selectedRow()) selectRow(selection.row);
  setSelectedFinding(selection);
  scrollSource(span);
}

export async function stepFinding(direction: 1 | -1): Promise<void> {
  const from = selectedFinding() ?? { row: selectedRow() ?? RUN_ROW, index: -1 };
  const next = await ask('calls', 'adjacentFinding', runInput(), from, direction);
  if (!next) return notify({ text: 'This run has no errors or warnings.' });
  selectFinding({ row: next.row, index: next.index, place: 0 }, next.places[0]);
  announce(next.message);
}

/** An edit keeps the selection where it is, even when it fixes the first failing call. */
export function editSource(index: number, text: string, isOriginal = false): void {
  batch(() => {
    showLeftView('source');
    setSession('view', 'call', selectedRow());
    setSourceText(index, text, isOriginal);
  });
  setIsRevealDue(false);
}
