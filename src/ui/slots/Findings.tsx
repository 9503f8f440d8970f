import { createMemo, createSignal, Index, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { FindingView } from '../../worker/panes/findings';
import { FindingCard } from '../parts/FindingCard';
import { FixAll } from '../parts/RetryButton';
import { Stepper } from '../parts/Stepper';
import { FixOffer } from './FixOffer';
import type { Review } from './review';

const PAGE = 30;
/** Trying a fix means checking a copy. Further down the list, or in a long text, that waits for a click. */
const TRIED_AT_ONCE = { findings: 5, characters: 500_000 };

function Finding(props: { review: Review; finding: FindingView; index: number }): JSX.Element {
  const { review, index } = props;
  const place = createMemo(() => (review.selected()?.index === index ? review.selected()!.place : undefined));
  const places = (): number => props.finding.places.length;
  const [asked, setAsked] = createSignal<FindingView>();
  const isTried = createMemo(
    () =>
      asked() === props.finding || (index < TRIED_AT_ONCE.findings && review.text().length < TRIED_AT_ONCE.characters),
  );
  const step = (direction: 1 | -1): void => review.select(index, ((place() ?? 0) + direction + places()) % places());

  return (
    <FindingCard
      finding={props.finding}
      isSelected={place() !== undefined}
      onSelect={places() > 0 ? () => review.select(index) : undefined}
      actions={
        <>
          <Show when={places() > 1}>
            <span class="muted">
              {(place() ?? 0) + 1} of {count(places(), 'place')}
            </span>
            <Stepper noun="place" onStep={step} />
          </Show>
          <Show when={props.finding.mayHaveFix && !isTried()}>
            <button class="button small" onClick={() => setAsked(props.finding)}>
              Fix
            </button>
          </Show>
        </>
      }
    >
      <Show when={props.finding.mayHaveFix && isTried()}>
        <FixOffer review={review} which={index} isAskedFor={asked() === props.finding} />
      </Show>
    </FindingCard>
  );
}

/** The findings on an editor's text, each with its fix as a diff. A long list grows on request. */
export function Findings(props: { review: Review }): JSX.Element {
  const [wanted, setWanted] = createSignal(PAGE);
  const all = (): FindingView[] => props.review.answer.value()?.findings ?? [];
  const shown = createMemo(() => all().slice(0, Math.max(wanted(), (props.review.selected()?.index ?? 0) + 1)));
  const rest = (): number => (props.review.answer.value()?.findingCount ?? 0) - shown().length;

  return (
    <Show when={all().length > 0}>
      <Show when={props.review.answer.value()?.mayFixAll}>
        <FixAll>
          <FixOffer review={props.review} which="all" isAskedFor />
        </FixAll>
      </Show>
      <ul class="findings" aria-label="Findings">
        <Index each={shown()}>
          {(finding, index) => <Finding review={props.review} finding={finding()} index={index} />}
        </Index>
        <Show when={rest() > 0}>
          <li class="finding-actions muted">
            <span class="grow">{count(rest(), 'more finding')}</span>
            <Show when={shown().length < all().length}>
              <button class="button small" onClick={() => setWanted(shown().length + 4 * PAGE)}>
                Show more
              </button>
            </Show>
          </li>
        </Show>
      </ul>
    </Show>
  );
}
