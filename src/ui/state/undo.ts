import { createSignal } from 'solid-js';
import type { Command } from './commands';
import { notify } from './toasts';

interface Removal {
  text: string;
  restore: () => void;
}

const [removals, setRemovals] = createSignal<Removal[]>([]);

function undo(removal: Removal): void {
  if (!removals().includes(removal)) return;
  setRemovals((all) => all.filter((other) => other !== removal));
  removal.restore();
}

/** The command that undoes the latest removal, if there is one. */
export function undoCommands(): Command[] {
  const last = removals().at(-1);
  return last ? [{ title: `Undo: ${last.text}`, keys: ['Ctrl+Z'], run: () => undo(last) }] : [];
}

/** Reports that the user's text was removed or replaced. Undo stays available after the toast closes. */
export function offerUndo(text: string, restore: () => void): void {
  const removal = { text, restore };
  setRemovals((all) => [...all, removal]);
  notify({ text, action: { label: 'Undo', run: () => undo(removal) } });
}
