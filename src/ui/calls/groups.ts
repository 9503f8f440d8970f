import { createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';
import { isConversationRow } from '../../core/session/row-id';
import { currentRun } from '../state/session';
import { filter, isFiltering } from './filter';
import { selectedRow, selectRow } from './selection';

/** A longer list starts with its conversations collapsed, so that they can be compared. */
const MAX_EXPANDED_ROWS = 40;

/** Which conversations of a list are expanded. A heading is the row id of a conversation. */
export interface Groups {
  /** The list without the rows of collapsed conversations. */
  visible: Accessor<Int32Array>;
  /** The heading above a row, or the row itself if it is one. */
  headingOf(row: number | undefined): number | undefined;
  /** Undefined if the row has no rows under it. */
  isOpen(row: number): boolean | undefined;
  setOpen(heading: number, isOpen: boolean): void;
  areAllOpen: Accessor<boolean>;
  toggleAll: () => void;
}

export function createGroups(listed: Accessor<Int32Array>): Groups {
  const [choice, setChoice] = createSignal<{ all?: boolean; each: ReadonlyMap<number, boolean> }>({ each: new Map() });
  const areAllOpen = (): boolean => choice().all ?? (isFiltering() || listed().length <= MAX_EXPANDED_ROWS);
  const parents = createMemo(
    () => new Set(listed().filter((row, i, rows) => isConversationRow(row) && (rows[i + 1] ?? -1) >= 0)),
  );
  const isOpen = (row: number): boolean | undefined =>
    parents().has(row) ? (choice().each.get(row) ?? areAllOpen()) : undefined;

  const visible = createMemo(() => {
    if (parents().size === 0) return listed();
    const [{ each }, isOpenByDefault] = [choice(), areAllOpen()];
    let isShown = true;
    return listed().filter((row) => {
      if (isConversationRow(row)) isShown = each.get(row) ?? isOpenByDefault;
      return isShown || isConversationRow(row);
    });
  });

  function headingOf(row: number | undefined): number | undefined {
    const position = row === undefined ? -1 : listed().indexOf(row);
    return listed()
      .subarray(0, position + 1)
      .findLast(isConversationRow);
  }

  const selectedHeading = createMemo(() => headingOf(selectedRow()));

  function setOpen(heading: number, shouldOpen: boolean): void {
    if (!shouldOpen && heading === selectedHeading()) selectRow(heading);
    setChoice(({ all, each }) => ({ all, each: new Map(each).set(heading, shouldOpen) }));
  }

  function toggleAll(): void {
    const [all, heading] = [!areAllOpen(), selectedHeading()];
    if (!all && heading !== undefined) selectRow(heading);
    setChoice({ all, each: new Map() });
  }

  createComputed(on([createMemo(currentRun), filter], () => setChoice({ each: new Map() })));
  // A selected call is never hidden, wherever it was selected.
  createComputed(() => {
    const heading = selectedHeading();
    if (heading !== undefined && heading !== selectedRow() && !isOpen(heading)) setOpen(heading, true);
  });

  return { visible, headingOf, isOpen, setOpen, areAllOpen, toggleAll };
}
