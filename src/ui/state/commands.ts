import { createSignal, onCleanup } from 'solid-js';

export interface Command {
  title: string;
  /** As shown to the user: `n`, `Shift+F8`, `Ctrl+K`. Ctrl is also Cmd. A plain character is ignored in a field. */
  keys?: readonly string[];
  run: () => unknown;
}

const [groups, setGroups] = createSignal<(() => readonly Command[])[]>([]);

export const commands = (): Command[] => groups().flatMap((group) => group());

/** Adds commands to the palette and enables their shortcuts while the calling component is mounted. */
export function provideCommands(group: () => readonly Command[]): void {
  setGroups((all) => [group, ...all]);
  onCleanup(() => setGroups((all) => all.filter((other) => other !== group)));
}

export const formatShortcut = (keys: string): string =>
  /Mac|iPhone|iPad/.test(navigator.userAgent) ? keys.replace('Ctrl+', '⌘') : keys;
