import { createComputed, createMemo, createSignal, Show, untrack, type JSX } from 'solid-js';
import type { Span } from '../../core/json/passage';
import type { CheckPaneName } from '../../core/panes/check';
import type { Mark } from '../../worker/marks';
import type { CheckResponse, VerdictView } from '../../worker/panes/check';
import type { EditorProps } from '../editor/props';
import { IconButton } from '../parts/Icon';
import { State } from '../parts/State';
import type { Review } from '../slots/review';
import { Slot } from '../slots/Slot';
import { createAfterPaint } from '../state/after-paint';
import type { Query } from '../state/query';
import { fillPane } from '../state/edits';
import { setText, slotText, type SlotSpec } from './slots';

interface SchemaSlotProps {
  pane: CheckPaneName;
  spec: SlotSpec;
  /** Its index among the pane's schemas. */
  index: number;
  query: Query<CheckResponse>;
  review: Review;
}

/** A schema with its verdict. Violated keywords are underlined, and that of the selected or first finding is highlighted. */
export function SchemaSlot({ pane, spec, index, query, review }: SchemaSlotProps): JSX.Element {
  const text = (): string => slotText(pane, spec.name);
  const verdict = (): VerdictView | undefined => query.value()?.verdicts[index];
  // Source 0 is the value.
  const isInSlot = ({ source }: Span): boolean => source === index + 1;

  const marks = createMemo((): Mark[] | undefined => {
    if (!query.isCurrent()) return undefined;
    const { span, reason } = verdict() ?? {};
    if (span && reason) return [{ ...span, severity: 'warning', message: reason }];
    const all = (query.value()?.findings ?? []).flatMap(({ schemaPlaces, message }) =>
      schemaPlaces.filter(isInSlot).map((place): Mark => ({ ...place, severity: 'note', message })),
    );
    // A keyword shows only the message of its first finding.
    return [...new Map(all.toReversed().map((mark) => [mark.start, mark])).values()];
  });

  const [revealed, setRevealed] = createSignal<EditorProps['reveal']>();
  createComputed(() => {
    if (!query.isCurrent()) return;
    const selected = review.selected();
    const findings = query.value()?.findings.filter((_, i) => !selected || i === selected.index);
    const range = findings?.flatMap(({ schemaPlaces }) => schemaPlaces).find(isInSlot) ?? verdict()?.span;
    setRevealed(range && { ...range, isPassive: !selected });
  });

  // The verdict is painted first. The offsets are only valid for the text that they were found in.
  const painted = createAfterPaint(() => ({ text: untrack(text), marks: marks(), reveal: revealed() }));
  const shown = (): Pick<EditorProps, 'marks' | 'reveal'> => ({
    ...painted(),
    ...(painted()?.text !== text() && { marks: undefined }),
  });

  return (
    <Slot
      {...spec}
      text={text()}
      onInput={(typed) => setText(pane, spec.name, typed)}
      onReplace={(next) => fillPane(pane, { [spec.name]: next })}
      marks={shown().marks}
      reveal={shown().reveal}
      status={
        <span
          class="verdict"
          data-testid={`verdict-${spec.label}`}
          data-state={query.isCurrent() ? verdict()?.state : undefined}
        >
          <State state={verdict()?.state ?? 'unchecked'} />
        </span>
      }
    >
      <Show when={text().trim() !== '' && verdict()?.reason}>
        <p class="slot-reason" classList={{ neutral: !verdict()?.span }}>
          <span class="grow">{verdict()?.reason}</span>
          <Show when={verdict()?.span}>
            {(range) => <IconButton icon="locate" label="Show where" onClick={() => setRevealed({ ...range() })} />}
          </Show>
        </p>
      </Show>
      <p class="footnote" textContent={verdict()?.description ?? ''} />
    </Slot>
  );
}
