import { createSignal } from 'solid-js';
import { notify } from './toasts';

interface Removal {
  text: string;
  restore: () => void;
}

const [removals, setRemovals] = createSignal<Removal[]>([]);

/** The latest thing removed or replaced that has not been brought back. */
export const lastRemoval = (): Removal | undefined => removals().at(-1);

export function undo(removal = lastRemoval()): void {
  if (!removal || !removals().includes(removal)) return;
  setRemovals((all) => all.filter((other) => other !== removal));
  removal.restore();
}

/** Says that the user's text was removed or replaced, and keeps the way back open after the toast has gone. */
export function offerUndo(text: string, restore: () => void): void {
  const removal = { text, restore };
  setRemovals((all) => [...all, removal]);
  notify({ text, action: { label: 'Undo', run: () => undo(removal) } });
}
