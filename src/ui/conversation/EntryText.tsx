import { Index, Show, type JSX } from 'solid-js';
import type { Range } from '../../core/json/passage';
import { shorten } from '../../core/text';
import type { EntryView } from '../../worker/conversation/entries';
import { Icon } from '../parts/Icon';

export interface EntryTextProps {
  view: EntryView;
  /** Only the buttons of the active entry are reached with the Tab key. */
  isActive: boolean;
  matches: readonly Range[];
  currentMatch: Range | undefined;
  onTrace: (value: Range, text: string) => void;
}

interface Part extends Range {
  /** The range that this part lies in. Undefined for the text between ranges. */
  range?: Range;
}

/** Splits `whole` at the borders of `ranges`, which are sorted and do not overlap. */
function split(whole: Range, ranges: readonly Range[]): Part[] {
  const parts: Part[] = [];
  let at = whole.start;
  for (const range of ranges) {
    const [start, end] = [Math.max(range.start, at), Math.min(range.end, whole.end)];
    if (start >= end) continue;
    parts.push({ start: at, end: start }, { start, end, range });
    at = end;
  }
  return [...parts, { start: at, end: whole.end }];
}

/** The visible part of an entry's text, with the matches marked. Each value of a call has a button. */
export function EntryText(props: EntryTextProps): JSX.Element {
  const visible = (): Range => ({ start: props.view.start, end: props.view.start + props.view.text.length });
  const textAt = ({ start, end }: Range): string =>
    props.view.text.slice(start - props.view.start, end - props.view.start);

  const Marked = (marked: { part: Part }): JSX.Element => (
    <Index each={split(marked.part, props.matches)}>
      {(part) => (
        <Show when={part().range} fallback={textAt(part())}>
          <mark classList={{ 'current-match': part().range === props.currentMatch }}>{textAt(part())}</mark>
        </Show>
      )}
    </Index>
  );

  return (
    <p class="entry-text">
      {visible().start > 0 && '…'}
      <Index each={split(visible(), props.view.values)}>
        {(part) => (
          <Show when={part().range} fallback={<Marked part={part()} />}>
            {(value) => (
              <>
                <span class="entry-value">
                  <Marked part={part()} />
                </span>
                <button
                  class="trace-button"
                  title="Where did this come from?"
                  aria-label={`Where did this come from? ${shorten(textAt(part()))}`}
                  tabindex={props.isActive ? 0 : -1}
                  onClick={() => props.onTrace(value(), textAt(part()))}
                >
                  <Icon name="origin" />
                </button>
              </>
            )}
          </Show>
        )}
      </Index>
      {visible().end < props.view.length && '…'}
    </p>
  );
}
