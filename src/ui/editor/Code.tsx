import { batch, createComputed, createMemo, createSignal, on, type JSX } from 'solid-js';
import type { Range } from '../../core/json/passage';
import { findNext, pageAt, pageIndexOf } from '../../core/panes/pages';
import type { Mark } from '../../worker/marks';
import { PageView } from './PageView';

interface CodeProps {
  label: string;
  text: string;
  isPlain?: boolean;
  marks?: readonly Mark[];
  /** Scrolled into view and highlighted when it changes. */
  reveal?: Range;
}

/** Read-only text with underlines. Long text is paged. */
export function Code(props: CodeProps): JSX.Element {
  const [pageIndex, setPageIndex] = createSignal(0);
  const [focus, setFocus] = createSignal<Range>();
  const page = createMemo(() => pageAt(props.text, pageIndex()));

  function show(target: Range | undefined): void {
    batch(() => {
      setFocus(target);
      if (target) setPageIndex(pageIndexOf(props.text, target.start));
    });
  }

  function find(needle: string, from: number): boolean {
    const found = findNext(props.text, needle, from);
    if (found) show(found);
    return found !== undefined;
  }

  const revealed = createMemo(() => props.reveal);
  createComputed(on(revealed, show));

  return (
    <PageView
      label={props.label}
      page={page()}
      isPlain={props.isPlain}
      marks={props.marks}
      focus={focus()}
      onPage={setPageIndex}
      onFind={find}
    />
  );
}
