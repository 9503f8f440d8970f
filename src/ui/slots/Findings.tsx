import { createEffect, createMemo, createSignal, Index, lazy, Show, type JSX } from 'solid-js';
import type { Edit } from '../../core/panes/edit';
import type { Fix } from '../../core/rules/finding';
import { count } from '../../core/words';
import type { FindingView } from '../../worker/panes/findings';
import { FindingCard } from '../parts/FindingCard';
import { createAnswer } from '../state/answer';
import type { Review } from './review';

const FixPreview = lazy(() => import('../parts/FixPreview'));

const PAGE = 30;
const CONTEXT = 400;
/** Trying a fix means checking a copy. Further down the list, or in a long text, that waits for a selection. */
const TRIED_AT_ONCE = { findings: 5, characters: 500_000 };

function asFix(whole: string, { title, start, end, text }: Edit): Fix {
  const [head, tail] = [whole.slice(Math.max(start - CONTEXT, 0), start), whole.slice(end, end + CONTEXT)];
  return { title, before: head + whole.slice(start, end) + tail, after: head + text + tail };
}

function Finding(props: { review: Review; finding: FindingView; index: number }): JSX.Element {
  const { review, index } = props;
  const isSelected = createMemo(() => review.selected()?.index === index);
  const isTried = createMemo(
    () => isSelected() || (index < TRIED_AT_ONCE.findings && review.text().length < TRIED_AT_ONCE.characters),
  );
  // The offer keeps the text that it was made for, so that it can stay on screen while the next is worked out.
  const offer = createAnswer(
    () => (props.finding.mayHaveFix && isTried() ? props.finding : undefined),
    async () => {
      const text = review.text();
      const edit = await review.fixFor(index);
      return edit && { edit, text, fix: asFix(text, edit) };
    },
  );

  return (
    <FindingCard
      finding={props.finding}
      isSelected={isSelected()}
      onSelect={props.finding.range && (() => review.select(index))}
      actions={
        <Show when={props.finding.mayHaveFix && !offer.value() && (!isTried() || offer.isCurrent())}>
          <Show when={!isTried()}>
            <button class="button quiet small" onClick={() => review.select(index)}>
              Look for a fix
            </button>
          </Show>
          <Show when={isSelected()}>
            <span class="muted">No safe fix</span>
          </Show>
        </Show>
      }
    >
      <Show when={offer.value()}>
        {(shown) => (
          <>
            <div class="finding-actions">
              <span class="grow fix-title">{shown().edit.title}</span>
              <button
                class="button small"
                disabled={!offer.isCurrent() || shown().text !== review.text()}
                onClick={() => review.apply(shown().edit)}
              >
                Apply fix
              </button>
            </div>
            <FixPreview fix={shown().fix} />
          </>
        )}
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
  let list: HTMLUListElement | undefined;
  createEffect(() => list?.children[props.review.selected()?.index ?? -1]?.scrollIntoView({ block: 'nearest' }));

  return (
    <Show when={all().length > 0}>
      <ul ref={list} class="findings" aria-label="Findings">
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

/** Why the worker gave no answer, with a way to ask again. */
export function Failure(props: { review: Review }): JSX.Element {
  return (
    <Show when={props.review.answer.error()}>
      <div class="hint" role="alert">
        <p>{props.review.answer.error()}</p>
        <button class="button" onClick={() => props.review.answer.retry()}>
          Try again
        </button>
      </div>
    </Show>
  );
}
