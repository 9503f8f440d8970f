import { createSignal, onCleanup } from 'solid-js';
import { attempt } from '../state/toasts';
import { isInField } from './intake';

export interface Command {
  title: string;
  /** As shown to the user: `n`, `Shift+F8`, `Ctrl+K`. Ctrl is also Cmd. A plain character is ignored in a field. */
  keys?: readonly string[];
  run: () => unknown;
}

const [groups, setGroups] = createSignal<(() => readonly Command[])[]>([]);

export const commands = (): Command[] => groups().flatMap((group) => group());

/** Offers commands, in the palette and by their keys, for as long as the calling component is shown. */
export function provideCommands(group: () => readonly Command[]): void {
  setGroups((all) => [group, ...all]);
  onCleanup(() => setGroups((all) => all.filter((other) => other !== group)));
}

export const forThisKeyboard = (keys: string): string =>
  /Mac|iPhone|iPad/.test(navigator.userAgent) ? keys.replace('Ctrl+', '⌘') : keys;

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const modifiers = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}`;
  if (key.length === 1 && modifiers === '') return key;
  return `${modifiers}${shiftKey ? 'Shift+' : ''}${key.length === 1 ? key.toUpperCase() : key}`;
}

export function listenForKeys(): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing || document.querySelector('dialog[open]')) return;
    const chord = chordOf(event);
    const command = commands().find(({ keys }) => keys?.includes(chord));
    if (!command || ((chord.length === 1 || chord === 'Ctrl+Z') && isInField(event))) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(command.run);
  };
  // Captured, so that the keys work inside Monaco too.
  window.addEventListener('keydown', onKey, true);
}
