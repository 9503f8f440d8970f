import { Show, type JSX } from 'solid-js';
import type { TextEdit } from '../../core/panes/edit';
import type { FixId } from '../../worker/findings';
import { FindingList } from '../parts/FindingList';
import type { FixOption } from '../parts/FixView';
import type { Review } from './review';

const CONTEXT = 400;
/** Comparing longer texts would block the page. */
const MAX_PREVIEW = 20_000;
/** In a longer text, computing a fix is slow, so it waits for a click. */
const MAX_TEXT_FOR_AUTOMATIC_FIXES = 500_000;

/** The changed part with some context. A long change is cut at a point where both sides are equal. */
function preview(source: string, { start, end, text }: TextEdit): Pick<FixOption, 'before' | 'after' | 'isTruncated'> {
  const [head, tail] = [source.slice(Math.max(start - CONTEXT, 0), start), source.slice(end, end + CONTEXT)];
  const old = source.slice(start, end);
  if (Math.min(old.length, text.length) <= MAX_PREVIEW) return { before: head + old + tail, after: head + text + tail };
  const anchor = old.slice(MAX_PREVIEW - CONTEXT / 4, MAX_PREVIEW);
  const anchorAt = text.slice(0, 2 * MAX_PREVIEW).indexOf(anchor, MAX_PREVIEW / 2);
  const after = head + text.slice(0, anchorAt === -1 ? MAX_PREVIEW : anchorAt + anchor.length);
  return { before: head + old.slice(0, MAX_PREVIEW), after, isTruncated: true };
}

/** The findings on an editor's text. A fix is applied to that text. */
export function EditorFindings({ review }: { review: Review }): JSX.Element {
  async function loadFixes(id: FixId): Promise<FixOption[]> {
    const text = review.text();
    return (await review.loadEdits(id)).map((edit) => ({
      ...preview(text, edit),
      title: edit.title,
      action: 'Apply fix',
      run: () => review.apply(edit),
      isStale: () => text !== review.text(),
    }));
  }

  return (
    <Show when={review.query.value()}>
      {(view) => (
        <FindingList
          view={view()}
          selected={review.selected()}
          onSelect={review.select}
          loadFixes={loadFixes}
          firstFixes={review.text().length < MAX_TEXT_FOR_AUTOMATIC_FIXES ? 'show' : 'skip'}
        />
      )}
    </Show>
  );
}
