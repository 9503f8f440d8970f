import { batch, createComputed, createRoot, createSignal, on } from 'solid-js';
import type { Span } from '../../core/json/passage';
import type { FindingId, FindingView } from '../../worker/calls/findings';
import { ask } from '../engine';
import { overview } from '../state/overview';
import { runInput, session, setSession } from '../state/session';
import { announce, notify } from '../state/toasts';

const [revealed, setRevealed] = createSignal<Span>();
const [selectedFinding, setSelectedFinding] = createSignal<FindingId>();
/** Set when the next detail to arrive should be revealed. Typing clears it, so the editor does not jump. */
const [isRevealDue, setIsRevealDue] = createSignal(true);
export { isRevealDue, revealed, selectedFinding };

createRoot(() => {
  const forget = (): void => {
    setRevealed(undefined);
    setSelectedFinding(undefined);
    setIsRevealDue(true);
  };
  createComputed(on([() => runInput(), () => session.view.call], forget));
});

/** The chosen row while it exists, else the first failing one. */
export function selectedRow(): number | undefined {
  const value = overview.value();
  const { call } = session.view;
  return value && (call !== undefined && call < value.rowCount ? call : value.firstRow);
}

export function selectRow(row: number): void {
  setSession('view', 'call', row);
  setIsRevealDue(true);
}

export function reveal(span: Span | undefined): void {
  batch(() => {
    setIsRevealDue(false);
    // A copy, so that revealing the same place again scrolls back to it.
    setRevealed(span && { ...span });
    if (span) setSession('view', 'source', span.source);
  });
}

export function selectFinding({ row, index, span }: FindingView): void {
  if (row !== selectedRow()) selectRow(row);
  setSelectedFinding({ row, index });
  reveal(span);
}

export async function stepFinding(direction: 1 | -1): Promise<void> {
  const from = selectedFinding() ?? { row: selectedRow() ?? -1, index: -1 };
  const next = await ask('calls', 'findingBeside', runInput(), from, direction);
  if (!next) return notify({ text: 'This run has no errors or warnings.' });
  selectFinding(next);
  announce(next.message);
}

/** An edit keeps the selection where it is, even when it mends the call that was first to fail. */
export function editSource(index: number, text: string): void {
  batch(() => {
    setSession('view', 'call', selectedRow());
    setSession('runs', session.view.run, 'sources', index, 'text', text);
  });
  setIsRevealDue(false);
}
