import { commands, type Command } from '../state/commands';
import { attempt } from '../state/toasts';
import { isHistoryKey } from '../state/undo';
import { isInField, isInSessionText } from './focus';
import { singleKeyShortcuts } from './settings';

/** The command's shortcuts, without those that the user has turned off. */
export function enabledKeys({ keys = [] }: Pick<Command, 'keys'>): readonly string[] {
  return singleKeyShortcuts.value() === 'on' ? keys : keys.filter((shortcut) => shortcut.length > 1);
}

function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const modifiers = `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}`;
  if (key.length === 1 && modifiers === '') return key;
  return `${modifiers}${shiftKey ? 'Shift+' : ''}${key.length === 1 ? key.toUpperCase() : key}`;
}

export function listenForKeys(): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing || document.querySelector('dialog[open]')) return;
    const shortcut = shortcutOf(event);
    const command = commands().find((candidate) => enabledKeys(candidate).includes(shortcut));
    const isTyping = isInField(event) || event.target instanceof HTMLSelectElement;
    const isForField = shortcut.length === 1 || (isHistoryKey(shortcut) && !isInSessionText(event));
    if (!command || (isTyping && isForField)) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(command.run);
  };
  // Use the capture phase, so that shortcuts also work inside Monaco.
  window.addEventListener('keydown', onKey, true);
}
