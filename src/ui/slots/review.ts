import { createComputed, createSignal, on, type Accessor } from 'solid-js';
import type { Range } from '../../core/json/passage';
import type { TextEdit } from '../../core/panes/edit';
import type { Mark } from '../../worker/marks';
import type { FindingsView, FindingView, FixId } from '../../worker/panes/findings';
import type { Assistant } from '../editor/props';
import { stepCommands } from '../parts/Stepper';
import type { Query } from '../state/query';
import { provideCommands } from '../state/commands';
import { announce, notify } from '../state/toasts';
import { offerUndo } from '../state/undo';

const MOST_QUICK_FIXES = 3;

/** The findings on one editor's text: which is selected, where it is, and how it is mended. */
export interface Review {
  answer: Query<FindingsView>;
  text: Accessor<string>;
  marks: Accessor<Mark[] | undefined>;
  /** What the user picked, until the next answer. */
  selected: Accessor<{ index: number; place: number; finding: FindingView } | undefined>;
  select(index: number, place?: number): void;
  /** The place of the selected finding, or of the first in a text that was not typed. */
  revealed: Accessor<Range | undefined>;
  /** For the editor's `onInput`. */
  type: (text: string) => void;
  fixFor(which: FixId): Promise<TextEdit | undefined>;
  fixes: Assistant['fixes'];
  apply(edit: TextEdit): void;
}

export function createReview(
  answer: Query<FindingsView>,
  text: Accessor<string>,
  setText: (text: string) => void,
  fixFor: Review['fixFor'],
): Review {
  const findings = (): FindingView[] => (answer.isCurrent() && answer.value()?.findings) || [];
  const [selected, setSelected] = createSignal<ReturnType<Review['selected']>>();
  const [revealed, setRevealed] = createSignal<Range>();
  let typed: string | undefined;

  createComputed(
    on(findings, ([first]) => {
      setSelected(undefined);
      setRevealed(text() !== typed && first?.severity === 'error' ? first.places[0] : undefined);
    }),
  );

  function select(index: number, place = 0): void {
    const finding = findings()[index];
    if (!finding) return;
    setSelected({ index, place, finding });
    const range = finding.places[place];
    // A copy, so that selecting it again scrolls back to it.
    setRevealed(range && { ...range });
  }

  /** Goes through every place of every finding, and round at the ends. */
  function step(direction: 1 | -1): void {
    const stops = findings().flatMap(({ places }, index) => places.map((_, place) => [index, place] as const));
    const at = stops.findIndex(([index, place]) => index === selected()?.index && place === selected()?.place);
    const next = stops.at(at === -1 ? Math.min(direction, 0) : (at + direction) % stops.length);
    if (!next) return notify({ text: 'There are no findings.' });
    select(...next);
    announce(findings()[next[0]]!.message);
  }

  provideCommands(() => stepCommands('finding', step));

  return {
    answer,
    text,
    selected,
    select,
    revealed,
    fixFor,
    marks: () => (answer.isCurrent() ? (answer.value()?.marks ?? []) : undefined),
    type: (next) => setText((typed = next)),
    async fixes(isAtCursor) {
      const near = findings().flatMap(({ places, mayHaveFix }, index) =>
        mayHaveFix && places.some(isAtCursor) ? index : [],
      );
      const wanted: FixId[] = near.slice(0, MOST_QUICK_FIXES);
      if (near.length > 0 && answer.value()?.mayFixAll) wanted.push('all');
      const edits = await Promise.all(wanted.map((which) => fixFor(which)));
      return edits.filter((edit) => edit !== undefined);
    },
    apply({ title, start, end, text: mended }) {
      const before = text();
      setText(before.slice(0, start) + mended + before.slice(end));
      offerUndo(`Applied: ${title}.`, () => setText(before));
    },
  };
}
