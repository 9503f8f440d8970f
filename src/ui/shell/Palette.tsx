import { createEffect, createMemo, createSignal, For, Show, type JSX } from 'solid-js';
import { indexAfterKey } from '../parts/arrows';
import { Dialog } from '../parts/Dialog';
import { commands, formatShortcut, type Command } from '../state/commands';
import { attempt } from '../state/toasts';
import { enabledKeys } from './keys';

export function Palette(props: { onClose: () => void }): JSX.Element {
  const [query, setQuery] = createSignal('');
  const [active, setActive] = createSignal(0);
  const matches = createMemo(() => {
    const words = query().toLowerCase().split(/\s+/);
    const distinct = new Map(commands().map((command) => [command.title, command]));
    return [...distinct.values()].filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
  });

  createEffect(() => document.getElementById(`command-${active()}`)?.scrollIntoView({ block: 'nearest' }));

  function run(command: Command | undefined): void {
    if (!command) return;
    props.onClose();
    attempt(command.run);
  }

  return (
    <Dialog title="Commands" class="palette" onClose={props.onClose}>
      <input
        autofocus
        role="combobox"
        aria-label="Find a command"
        aria-expanded={matches().length > 0}
        aria-controls="commands"
        aria-activedescendant={matches().length > 0 ? `command-${active()}` : undefined}
        placeholder="Type a command"
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && !event.isComposing) {
            event.preventDefault();
            run(matches()[active()]);
          } else setActive(indexAfterKey(event, active(), matches().length, 'vertical') ?? active());
        }}
      />
      <Show when={matches().length > 0} fallback={<p class="hint">No command matches.</p>}>
        <div id="commands" role="listbox" aria-label="Commands">
          <For each={matches()}>
            {(command, index) => (
              <div
                id={`command-${index()}`}
                class="row"
                role="option"
                aria-selected={index() === active()}
                onClick={() => run(command)}
              >
                <span class="grow clip">{command.title}</span>
                <Show when={enabledKeys(command)[0]}>{(keys) => <kbd>{formatShortcut(keys())}</kbd>}</Show>
              </div>
            )}
          </For>
        </div>
      </Show>
    </Dialog>
  );
}
