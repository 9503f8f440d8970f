import {
  createEffect,
  createMemo,
  createSignal,
  createUniqueId,
  For,
  on,
  onCleanup,
  onMount,
  type JSX,
} from 'solid-js';
import { indexAfterKey } from './arrows';

/** Rows that are rendered above and below the visible ones. */
const OVERSCAN = 6;

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight?: number;
  /** The selected position, or -1. It is kept in view. */
  selected: number;
  onSelect: (position: number) => void;
  /** Identifies the rows, as a filter does. When it changes, the list scrolls to the selected row or to the top. */
  contentKey?: unknown;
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
  // Until the first layout, the list assumes the window's height, and that it will scroll to the selected row.
  const [scrollTop, setScrollTop] = createSignal(Math.max((props.selected + 1) * rowHeight - innerHeight, 0));
  const [height, setHeight] = createSignal(innerHeight);
  const end = createMemo(() => Math.min(Math.ceil((scrollTop() + height()) / rowHeight) + OVERSCAN, props.count));
  // A list that has become shorter is scrolled back only in the next frame.
  const start = createMemo(() => {
    const top = Math.min(scrollTop(), props.count * rowHeight - height());
    return Math.max(Math.floor(top / rowHeight) - OVERSCAN, 0);
  });
  const positions = createMemo(() => Array.from({ length: end() - start() }, (_, index) => start() + index));
  const selected = createMemo(() => props.selected);

  function scrollIntoView(position: number): void {
    const top = position * rowHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, top + rowHeight - scroller.clientHeight), top);
    setScrollTop(scroller.scrollTop);
  }

  const resizes = new ResizeObserver(([entry]) => entry && setHeight(entry.contentRect.height));
  onMount(() => resizes.observe(scroller));
  onCleanup(() => resizes.disconnect());
  createEffect(() => props.onVisible?.(positions()));
  createEffect(on(selected, (position) => position >= 0 && requestAnimationFrame(() => scrollIntoView(position))));
  const contentKey = createMemo(() => props.contentKey);
  createEffect(
    on(contentKey, () => requestAnimationFrame(() => scrollIntoView(Math.max(selected(), 0))), { defer: true }),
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
      onScroll={() => setScrollTop(scroller.scrollTop)}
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
