import { createUniqueId, For, Show, type JSX } from 'solid-js';
import { attempt } from '../state/toasts';
import { focusByKey } from './arrows';
import { Icon } from './Icon';

export interface MenuItem {
  title: string;
  hint?: string;
  run: () => unknown;
}

/** A button that opens a list of actions. With `isCompact` it shows three dots in place of its label. */
export function Menu(props: { label: string; items: readonly MenuItem[]; isCompact?: boolean }): JSX.Element {
  const id = createUniqueId();
  let list!: HTMLDivElement;
  return (
    <>
      <button
        class="button quiet"
        classList={{ square: props.isCompact }}
        popovertarget={id}
        aria-haspopup="menu"
        aria-label={props.label}
      >
        <Show when={!props.isCompact} fallback={<Icon name="more" />}>
          {props.label}
          <Icon name="down" />
        </Show>
      </button>
      <div
        ref={list}
        id={id}
        class="menu"
        popover
        role="menu"
        aria-label={props.label}
        onKeyDown={(event) => (event.key === 'Tab' ? list.hidePopover() : focusByKey(event, list, 'vertical'))}
      >
        <For each={props.items}>
          {(item, index) => (
            <button
              role="menuitem"
              autofocus={index() === 0}
              onClick={() => {
                list.hidePopover();
                attempt(item.run);
              }}
            >
              {item.title}
              <Show when={item.hint}>
                <small>{item.hint}</small>
              </Show>
            </button>
          )}
        </For>
      </div>
    </>
  );
}
