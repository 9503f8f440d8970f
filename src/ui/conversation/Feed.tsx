import { createVirtualizer, defaultRangeExtractor, measureElement } from '@tanstack/solid-virtual';
import { batch, createComputed, createEffect, createMemo, createSignal, For, on, onMount, type JSX } from 'solid-js';
import { indexAfterKey } from '../parts/arrows';

const ESTIMATED_HEIGHT = 56;
/** Measuring one entry at once moves all later ones. In a longer list, the entries are measured together a frame later. */
const MAX_MEASURED_AT_ONCE = 2000;

/** A request to scroll to an entry. */
export interface Jump {
  entry: number;
  /** An element of the entry that must be visible. */
  selector?: string;
  takesFocus?: boolean;
}

interface FeedProps {
  count: number;
  /** The list starts there, so that it does not first render entries that nobody sees. */
  firstEntry: number;
  jump: Jump | undefined;
  /** Whether the entries that `onVisible` reported have their content, and so their final height. */
  isLoaded: boolean;
  onVisible: (indexes: number[]) => void;
  /** For a click or Enter. */
  onActivate: (index: number) => void;
  /** The active entry is the one that the Tab key enters. */
  children: (index: number, isActive: () => boolean) => JSX.Element;
}

/** A long list of entries that differ in height. Only the visible ones and the active one are rendered. */
export function Feed(props: FeedProps): JSX.Element {
  const [active, setActive] = createSignal(0);
  const [pending, setPending] = createSignal<Jump & { align: 'auto' | 'center' }>();
  let scroller!: HTMLDivElement;
  const virtualizer = createVirtualizer({
    count: props.count,
    getScrollElement: () => scroller,
    estimateSize: () => ESTIMATED_HEIGHT,
    overscan: 3,
    initialOffset: props.firstEntry * ESTIMATED_HEIGHT,
    measureElement: (element, entry, list) =>
      entry || props.count <= MAX_MEASURED_AT_ONCE
        ? measureElement(element, entry, list)
        : (list.measurementsCache[list.indexFromElement(element)]?.size ?? ESTIMATED_HEIGHT),
    useAnimationFrameWithResizeObserver: true,
    // The active entry stays in the page, so that scrolling does not take the focus away.
    get rangeExtractor() {
      const kept = active();
      return (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), kept])].sort((a, b) => a - b);
    },
  });
  const starts = createMemo(() => new Map(virtualizer.getVirtualItems().map(({ index, start }) => [index, start])));
  createEffect(on(starts, () => props.onVisible([pending()?.entry ?? virtualizer.range?.startIndex ?? 0])));

  // `For` may move the focused entry when it replaces the others, and a moved element loses the focus.
  let focused: Element | null = null;
  createComputed(on(starts, () => (focused = document.activeElement)));
  createEffect(
    on(starts, () => {
      if (focused instanceof HTMLElement && focused !== document.activeElement && scroller.contains(focused))
        focused.focus({ preventScroll: true });
    }),
  );

  const elementOf = (entry: number): HTMLElement | null => scroller.querySelector(`[data-index="${entry}"]`);

  function goTo(jump: Jump, align: 'auto' | 'center'): void {
    // The focused entry may leave the page, so the focus moves along.
    const takesFocus = jump.takesFocus || scroller.contains(document.activeElement);
    batch(() => {
      props.onVisible([jump.entry]);
      setActive(jump.entry);
      setPending({ ...jump, align });
    });
    if (takesFocus) queueMicrotask(() => elementOf(jump.entry)?.focus({ preventScroll: true }));
  }

  function scrollTo({ entry, selector }: Jump, align: 'auto' | 'center'): void {
    const element = elementOf(entry);
    const isTall = element && element.offsetHeight > scroller.clientHeight;
    if (!isTall) return virtualizer.scrollToIndex(entry, { align });
    const offset = (selector && element.querySelector<HTMLElement>(selector)?.offsetTop) || 0;
    virtualizer.scrollToOffset((starts().get(entry) ?? 0) + Math.max(offset - scroller.clientHeight / 2, 0));
  }

  createEffect(
    on(
      () => props.jump,
      (jump) => jump && goTo(jump, 'center'),
    ),
  );
  createEffect(() => {
    const jump = pending();
    if (!jump || !props.isLoaded) return;
    requestAnimationFrame(() => {
      if (jump !== pending() || !props.isLoaded) return;
      scrollTo(jump, jump.align);
      setPending(undefined);
    });
  });

  function onKeyDown(event: KeyboardEvent): void {
    const entry = indexAfterKey(event, active(), props.count, 'vertical');
    if (entry !== undefined) goTo({ entry }, 'auto');
    else if (event.key === 'Enter' && !(event.target instanceof HTMLButtonElement)) props.onActivate(active());
  }

  return (
    <div ref={scroller} class="scroll feed" role="feed" aria-label="Messages" onKeyDown={onKeyDown}>
      <div style={{ height: `${virtualizer.getTotalSize()}px` }} />
      <For each={[...starts().keys()]}>
        {(index) => {
          let article!: HTMLElement;
          onMount(() => virtualizer.measureElement(article));
          return (
            <article
              ref={article}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={props.count}
              tabindex={index === active() ? 0 : -1}
              style={{ top: `${starts().get(index)}px`, '--estimated-height': `${ESTIMATED_HEIGHT}px` }}
              onFocusIn={() => setActive(index)}
              onClick={() => props.onActivate(index)}
            >
              {props.children(index, () => index === active())}
            </article>
          );
        }}
      </For>
    </div>
  );
}
