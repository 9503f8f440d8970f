import { lazy, Show, type JSX } from 'solid-js';
import type { TextEdit } from '../../core/panes/edit';
import type { Fix } from '../../core/rules/finding';
import type { FixId } from '../../worker/panes/findings';
import { CommandButton } from '../parts/CommandButton';
import { FixStatus } from '../parts/RetryButton';
import { createQuery } from '../state/query';
import type { Review } from './review';

const FixView = lazy(async () => ({ default: (await import('../parts/FixView')).FixView }));

const CONTEXT = 400;
/** Comparing more would block the page, and nobody reads it. */
const LONGEST_PREVIEW = 20_000;

/** The changed stretch with a little around it. Of a long one only the start, up to a point where both sides agree. */
function preview(whole: string, { title, start, end, text }: TextEdit): Fix & { isPart: boolean } {
  const [head, tail] = [whole.slice(Math.max(start - CONTEXT, 0), start), whole.slice(end, end + CONTEXT)];
  const old = whole.slice(start, end);
  if (Math.min(old.length, text.length) <= LONGEST_PREVIEW)
    return { title, before: head + old + tail, after: head + text + tail, isPart: false };
  const anchor = old.slice(LONGEST_PREVIEW - CONTEXT / 4, LONGEST_PREVIEW);
  const found = text.slice(0, 2 * LONGEST_PREVIEW).indexOf(anchor, LONGEST_PREVIEW / 2);
  const after = head + text.slice(0, found === -1 ? LONGEST_PREVIEW : found + anchor.length);
  return { title, before: head + old.slice(0, LONGEST_PREVIEW), after, isPart: true };
}

/** A fix as a diff, with the button that applies it. That there is none is told only if it was asked for. */
export function FixOffer(props: { review: Review; which: FixId; isAskedFor: boolean }): JSX.Element {
  const { review, which } = props;
  // An offer keeps the text that it was made for, so that it can stay on screen while the next is worked out.
  const offer = createQuery(review.answer.value, async () => {
    const text = review.text();
    const edit = await review.fixFor(which);
    return edit && { edit, text, fix: preview(text, edit) };
  });

  return (
    <Show
      when={offer.value()}
      fallback={
        <Show when={props.isAskedFor}>
          <FixStatus answer={offer} />
        </Show>
      }
    >
      {(shown) => (
        <>
          <FixView fix={shown().fix}>
            <CommandButton
              look="small"
              title={`Apply fix: ${shown().edit.title}`}
              disabled={shown().text !== review.text()}
              run={() => review.apply(shown().edit)}
            >
              Apply fix
            </CommandButton>
          </FixView>
          <Show when={shown().fix.isPart}>
            <p class="muted">This is the start of a long change.</p>
          </Show>
        </>
      )}
    </Show>
  );
}
