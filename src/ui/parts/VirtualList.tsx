import { createVirtualizer } from '@tanstack/solid-virtual';
import { createEffect, createMemo, createUniqueId, For, on, type JSX } from 'solid-js';
import { indexAfterKey } from './arrows';

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight?: number;
  /** The selected position, or -1. It is kept in view. */
  selected: number;
  onSelect: (position: number) => void;
  /** Receives the rendered positions, so that their rows can be fetched on demand. */
  onVisible?: (positions: number[]) => void;
  /** Makes the list a tree, and gives each row's depth and state. */
  treeItem?: (position: number) => { depth: number; isOpen?: boolean } | undefined;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: (position: number) => JSX.Element;
}

/** A list box with rows of equal height. Only the visible rows are rendered. */
export function VirtualList(props: VirtualListProps): JSX.Element {
  const id = createUniqueId();
  const rowHeight = props.rowHeight ?? 28;
  let scroller!: HTMLDivElement;
  const virtualizer = createVirtualizer({
    get count() {
      return props.count;
    },
    getScrollElement: () => scroller,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  const visible = (): number[] =>
    virtualizer.getVirtualItems().flatMap(({ index }) => (index < props.count ? index : []));
  const positions = createMemo(visible, [], { equals: (a, b) => a.length === b.length && a[0] === b[0] });
  const selected = createMemo(() => props.selected);
  createEffect(() => props.onVisible?.(positions()));
  createEffect(
    on(selected, (position) => position >= 0 && requestAnimationFrame(() => virtualizer.scrollToIndex(position))),
  );

  return (
    <div
      ref={scroller}
      class="virtual"
      role={props.treeItem ? 'tree' : 'listbox'}
      aria-label={props.label}
      aria-activedescendant={positions().includes(selected()) ? `${id}-${selected()}` : undefined}
      tabindex="0"
      style={{ '--row-height': `${rowHeight}px`, '--rows': props.count }}
      onKeyDown={(event) => {
        const next = indexAfterKey(event, selected(), props.count, 'vertical');
        if (next === undefined) props.onKeyDown?.(event);
        else props.onSelect(next);
      }}
    >
      <For each={positions()}>
        {(position) => (
          <div
            id={`${id}-${position}`}
            class="row"
            role={props.treeItem ? 'treeitem' : 'option'}
            aria-level={props.treeItem && (props.treeItem(position)?.depth ?? 0) + 1}
            aria-expanded={props.treeItem?.(position)?.isOpen}
            aria-selected={position === selected()}
            aria-setsize={props.treeItem ? undefined : props.count}
            aria-posinset={props.treeItem ? undefined : position + 1}
            style={{ top: `${position * rowHeight}px` }}
            onClick={() => props.onSelect(position)}
          >
            {props.children(position)}
          </div>
        )}
      </For>
    </div>
  );
}
