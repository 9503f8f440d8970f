import { For, type JSX } from 'solid-js';
import { Dialog } from '../parts/Dialog';
import { commands, formatShortcut } from '../state/commands';
import { enabledKeys } from './keys';

const BUILT_IN_SHORTCUTS = [
  { title: 'Paste, outside an editor', keys: ['Ctrl+V'] },
  { title: 'Move in a list', keys: ['↑', '↓'] },
  { title: 'Leave an editor', keys: ['Esc', 'Tab'] },
];

export function Shortcuts(props: { onClose: () => void }): JSX.Element {
  const enabled = (): { title: string; keys: readonly string[] }[] =>
    commands()
      .map((command) => ({ title: command.title, keys: enabledKeys(command) }))
      .filter(({ keys }) => keys.length > 0);
  return (
    <Dialog title="Keyboard shortcuts" onClose={props.onClose}>
      <dl class="shortcuts" tabindex="0">
        <For each={[...BUILT_IN_SHORTCUTS, ...enabled()]}>
          {({ title, keys }) => (
            <div>
              <dt class="grow">{title}</dt>
              <For each={keys}>
                {(shortcut) => (
                  <dd>
                    <kbd>{formatShortcut(shortcut)}</kbd>
                  </dd>
                )}
              </For>
            </div>
          )}
        </For>
      </dl>
    </Dialog>
  );
}
