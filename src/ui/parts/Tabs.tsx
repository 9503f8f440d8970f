import { createEffect, Index, on, type JSX } from 'solid-js';
import { focusByKey } from './arrows';

interface TabsProps<T> {
  label: string;
  tabs: readonly { id: T; title: string; after?: JSX.Element }[];
  selected: T;
  onSelect: (id: T) => void;
  /** `pills` for a choice within a toolbar. */
  look?: 'lines' | 'pills';
}

export function Tabs<T>(props: TabsProps<T>): JSX.Element {
  let strip!: HTMLDivElement;
  // Scroll only horizontally, because `scrollIntoView` would also scroll a narrow page.
  const showSelected = (): void => {
    const tab = strip.querySelector<HTMLElement>('[aria-selected=true]');
    if (tab) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
  };
  const selected = (): T => props.selected;
  createEffect(on(selected, () => requestAnimationFrame(showSelected)));
  return (
    <div
      ref={strip}
      class={`tabs ${props.look ?? 'lines'}`}
      role="tablist"
      aria-label={props.label}
      onKeyDown={(event) => focusByKey(event, event.currentTarget, 'horizontal')?.click()}
    >
      <Index each={props.tabs}>
        {(tab) => (
          <button
            role="tab"
            aria-selected={tab().id === props.selected}
            tabindex={tab().id === props.selected ? 0 : -1}
            onClick={() => props.onSelect(tab().id)}
          >
            <span class="clip">{tab().title}</span>
            {tab().after}
          </button>
        )}
      </Index>
    </div>
  );
}
