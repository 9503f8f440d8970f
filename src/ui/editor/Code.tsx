import { createEffect, createMemo, createSignal, For, on, Show, type JSX } from 'solid-js';
import type { Range } from '../../core/json/passage';
import { formatNumber } from '../../core/text';
import type { Mark } from '../../worker/marks';
import { IconButton } from '../parts/Icon';
import { notify } from '../state/toasts';
import { highlightPage, type StyledText } from './highlight';

const PAGE_LENGTH = 5000;

interface CodeProps {
  label: string;
  text: string;
  isPlain?: boolean;
  marks?: readonly Mark[];
  /** Scrolled into view and highlighted when it changes. */
  reveal?: Range;
}

/** A page starts at a line break, or else at a JSON member, so that highlighting does not start inside a string. */
function pageStart(text: string, page: number): number {
  const at = page * PAGE_LENGTH;
  if (at === 0 || at >= text.length) return Math.min(at, text.length);
  const ahead = text.slice(at, at + PAGE_LENGTH / 4);
  return at + 1 + (ahead.includes('\n') ? ahead.indexOf('\n') : ahead.search(/[,{[]"/));
}

/** Read-only text with underlines. Long text is paged, so that rendering time does not depend on its size. */
export function Code(props: CodeProps): JSX.Element {
  const [requestedPage, setRequestedPage] = createSignal(0);
  const [focus, setFocus] = createSignal<Range>();
  const pageCount = (): number => Math.max(Math.floor(props.text.length / PAGE_LENGTH - 0.25), 0) + 1;
  const page = (): number => Math.max(Math.min(requestedPage(), pageCount() - 1), 0);
  const isLastPage = (): boolean => page() === pageCount() - 1;
  const range = createMemo(() => ({
    start: pageStart(props.text, page()),
    end: isLastPage() ? props.text.length : pageStart(props.text, page() + 1),
  }));
  const spans = createMemo<StyledText[]>((previous) => {
    const { text, marks = [], isPlain } = props;
    return highlightPage({ text, page: range(), marks, focus: focus(), isPlain }, previous);
  }, []);
  let view!: HTMLPreElement;

  function show(target: Range | undefined): void {
    setFocus(target);
    if (!target) return;
    const near = Math.floor(target.start / PAGE_LENGTH);
    setRequestedPage(target.start < pageStart(props.text, near) ? near - 1 : near);
    queueMicrotask(() => {
      const top = view.querySelector<HTMLElement>('.revealed')?.offsetTop ?? 0;
      view.scrollTo({ top: top - view.clientHeight / 3 });
    });
  }

  function find(needle: string): void {
    const ahead = props.text.indexOf(needle, focus()?.end ?? range().start);
    const start = ahead === -1 ? props.text.indexOf(needle) : ahead;
    if (start === -1) notify({ text: 'Text not found.' });
    else show({ start, end: start + needle.length });
  }

  function goToPage(next: number): void {
    setRequestedPage(next);
    view.scrollTo({ top: 0 });
  }

  const revealed = createMemo(() => props.reveal);
  createEffect(on(revealed, show));

  return (
    <div class="code-view">
      <pre ref={view} class="code" tabindex="0" role="group" aria-label={props.label}>
        <For each={spans()}>
          {({ text, classes, title }) =>
            classes ? <span class={classes} title={title} textContent={text} /> : document.createTextNode(text)
          }
        </For>
      </pre>
      <Show when={pageCount() > 1}>
        <div class="bar foot-bar pager">
          <input
            type="search"
            placeholder="Find"
            aria-label={`Find in ${props.label}`}
            onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && find(event.currentTarget.value)}
          />
          <input
            class="grow"
            type="range"
            aria-label={`Page of ${props.label}`}
            max={pageCount() - 1}
            value={page()}
            onInput={(event) => goToPage(event.currentTarget.valueAsNumber)}
          />
          <span class="muted">
            {formatNumber(page() + 1)} / {formatNumber(pageCount())}
          </span>
          <IconButton icon="left" label="Previous page" disabled={page() === 0} onClick={() => goToPage(page() - 1)} />
          <IconButton icon="right" label="Next page" disabled={isLastPage()} onClick={() => goToPage(page() + 1)} />
        </div>
      </Show>
    </div>
  );
}
