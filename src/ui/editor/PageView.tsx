import { createEffect, createMemo, createSignal, For, on, Show, type JSX } from 'solid-js';
import type { Range } from '../../core/json/passage';
import type { Page } from '../../core/panes/pages';
import { formatNumber } from '../../core/text';
import type { Mark } from '../../worker/marks';
import { IconButton } from '../parts/Icon';
import { attempt } from '../state/toasts';
import { highlightPage, type StyledText } from './highlight';

interface PageViewProps {
  label: string;
  page: Page;
  isPlain?: boolean;
  marks?: readonly Mark[];
  /** Scrolled into view and highlighted when it changes. */
  focus?: Range;
  onPage: (index: number) => void;
  /** Moves the focus to the next occurrence at or after `from`. Returns whether there is one. */
  onFind: (needle: string, from: number) => boolean | Promise<boolean>;
}

/** One page of a read-only text, with underlines and the controls to go to other pages. */
export function PageView(props: PageViewProps): JSX.Element {
  const focus = createMemo(() => props.focus);
  const spans = createMemo<StyledText[]>((previous) => {
    const { page, marks = [], isPlain } = props;
    return highlightPage({ page, marks, focus: focus(), isPlain }, previous);
  }, []);
  const [isNotFound, setIsNotFound] = createSignal(false);
  let view!: HTMLPreElement;

  function scrollToFocus(): void {
    const top = view.querySelector<HTMLElement>('.revealed')?.offsetTop ?? 0;
    view.scrollTo({ top: top - view.clientHeight / 3 });
  }

  async function find(needle: string): Promise<void> {
    setIsNotFound(!(await props.onFind(needle, focus()?.end ?? props.page.start)));
  }

  function goToPage(index: number): void {
    setIsNotFound(false);
    props.onPage(index);
    view.scrollTo({ top: 0 });
  }

  // Scrolling needs the layout, which the browser computes for the next frame anyway.
  createEffect(on(focus, (range) => range && requestAnimationFrame(scrollToFocus)));

  return (
    <div class="code-view">
      <Show when={props.page.count > 1}>
        <div class="bar pager">
          <input
            type="search"
            placeholder="Find (Enter)"
            aria-invalid={isNotFound()}
            onInput={() => setIsNotFound(false)}
            aria-label={`Find in ${props.label}`}
            onKeyDown={({ key, isComposing, currentTarget }) =>
              key === 'Enter' && !isComposing && attempt(() => find(currentTarget.value))
            }
          />
          <input
            class="grow"
            type="range"
            aria-label={`Page of ${props.label}`}
            max={props.page.count - 1}
            value={props.page.index}
            onInput={(event) => goToPage(event.currentTarget.valueAsNumber)}
          />
          <span role="status" classList={{ muted: !isNotFound() }}>
            {isNotFound()
              ? 'Text not found'
              : `Page ${formatNumber(props.page.index + 1)} of ${formatNumber(props.page.count)}`}
          </span>
          <IconButton
            icon="left"
            label="Previous page"
            disabled={props.page.index === 0}
            onClick={() => goToPage(props.page.index - 1)}
          />
          <IconButton
            icon="right"
            label="Next page"
            disabled={props.page.index === props.page.count - 1}
            onClick={() => goToPage(props.page.index + 1)}
          />
        </div>
      </Show>
      <pre ref={view} class="code" tabindex="0" role="group" aria-label={props.label}>
        <For each={spans()}>
          {({ text, classes, title }) =>
            classes ? <span class={classes} title={title} textContent={text} /> : document.createTextNode(text)
          }
        </For>
      </pre>
    </div>
  );
}
