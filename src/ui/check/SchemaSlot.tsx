import { createComputed, createMemo, createSignal, Show, type JSX } from 'solid-js';
import type { CheckPaneName } from '../../core/panes/check';
import type { Mark } from '../../worker/marks';
import type { CheckResponse, VerdictView } from '../../worker/panes/check';
import type { EditorProps } from '../editor/props';
import { IconButton } from '../parts/Icon';
import { State } from '../parts/State';
import type { Review } from '../slots/review';
import { Slot } from '../slots/Slot';
import type { Query } from '../state/query';
import { fillPane } from '../state/edits';
import { setText, textsOf, type SlotSpec } from './slots';

interface SchemaSlotProps {
  pane: CheckPaneName;
  spec: SlotSpec;
  /** Its place among the pane's schemas. */
  index: number;
  answer: Query<CheckResponse>;
  review: Review;
}

/** A schema with its verdict. Each broken rule is underlined, and that of the selected or first finding highlighted. */
export function SchemaSlot(props: SchemaSlotProps): JSX.Element {
  const { pane, spec, index, answer, review } = props;
  const text = (): string => textsOf(pane)[spec.name]!;
  const verdict = (): VerdictView | undefined => answer.value()?.verdicts[index];
  const isOwn = ({ slot }: { slot: number }): boolean => slot === index;

  const marks = createMemo((): Mark[] | undefined => {
    if (!answer.isCurrent()) return undefined;
    const { range, reason } = verdict() ?? {};
    if (range) return [{ ...range, severity: 'warning', message: reason! }];
    const rules = (answer.value()?.findings ?? []).flatMap(({ rules, message }) =>
      rules.filter(isOwn).map((rule): [number, Mark] => [rule.start, { ...rule, severity: 'note', message }]),
    );
    return [...new Map(rules.toReversed()).values()];
  });

  const [revealed, setRevealed] = createSignal<EditorProps['reveal']>();
  createComputed(() => {
    if (!answer.isCurrent()) return;
    const chosen = review.selected()?.finding;
    const rules = chosen?.rules ?? answer.value()?.findings.flatMap((finding) => finding.rules);
    const range = rules?.find(isOwn) ?? verdict()?.range;
    setRevealed(range && { ...range, isPassive: !chosen });
  });

  return (
    <Slot
      {...spec}
      text={text()}
      onInput={(typed) => setText(pane, spec.name, typed)}
      onReplace={(next) => fillPane(pane, { [spec.name]: next })}
      marks={marks()}
      reveal={revealed()}
      status={
        <span
          class="verdict"
          data-testid={`verdict-${spec.label}`}
          data-state={answer.isCurrent() ? verdict()?.state : undefined}
        >
          <State state={verdict()?.state ?? 'unchecked'} />
        </span>
      }
    >
      <Show when={text().trim() !== '' && verdict()?.reason}>
        <p class="slot-reason" classList={{ calm: !verdict()!.range }}>
          <span class="grow">{verdict()!.reason}</span>
          <Show when={verdict()!.range}>
            {(range) => <IconButton icon="locate" label="Show where" onClick={() => setRevealed({ ...range() })} />}
          </Show>
        </p>
      </Show>
      <p class="footnote" textContent={verdict()?.description ?? ''} />
    </Slot>
  );
}
