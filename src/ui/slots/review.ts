import { createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';
import type { Range } from '../../core/json/passage';
import type { TextEdit } from '../../core/panes/edit';
import type { FindingsView, FindingView, FixId } from '../../worker/findings';
import type { Mark } from '../../worker/marks';
import type { Assistant } from '../editor/props';
import type { FindingSelection } from '../parts/FindingList';
import { stepCommands } from '../parts/Stepper';
import { provideCommands } from '../state/commands';
import type { Query } from '../state/query';
import { announce, notify } from '../state/toasts';
import { withUndoOffer } from '../state/undo';

const MAX_QUICK_FIXES = 3;

/** The state of the findings on one editor's text: the selection, the underlines and the fixes. */
export interface Review {
  query: Query<FindingsView>;
  text: Accessor<string>;
  marks: Accessor<Mark[] | undefined>;
  /** Cleared when new findings arrive. */
  selected: Accessor<FindingSelection | undefined>;
  select: (selection: FindingSelection) => void;
  /** The place of the selected finding, or of the first error in a text that was pasted and not typed. */
  revealed: Accessor<Range | undefined>;
  onInput: (text: string) => void;
  loadEdits: (id: FixId) => Promise<TextEdit[]>;
  quickFixes: Assistant['fixes'];
  apply: (edit: TextEdit) => void;
}

export function createReview(
  query: Query<FindingsView>,
  text: Accessor<string>,
  setText: (text: string) => void,
  loadEdits: Review['loadEdits'],
): Review {
  const findings = (): FindingView[] => (query.isCurrent() && query.value()?.findings) || [];
  const [selected, setSelected] = createSignal<FindingSelection>();
  const [revealed, setRevealed] = createSignal<Range>();
  const marks = createMemo(() =>
    findings().flatMap(({ places, severity, message }) => places.map((span) => ({ ...span, severity, message }))),
  );
  let typedText: string | undefined;

  createComputed(
    on(findings, ([first]) => {
      setSelected(undefined);
      setRevealed(text() !== typedText && first?.severity === 'error' ? first.places[0] : undefined);
    }),
  );

  function select(selection: FindingSelection): void {
    const range = findings()[selection.index]?.places[selection.place];
    if (!range) return;
    setSelected(selection);
    // A new object, so that selecting the same place again scrolls back to it.
    setRevealed({ ...range });
  }

  /** Goes through every place of every finding, and wraps around at both ends. */
  function step(direction: 1 | -1): void {
    const stops = findings().flatMap(({ places, message }, index) =>
      places.map((_, place) => ({ index, place, message })),
    );
    const current = stops.findIndex(({ index, place }) => index === selected()?.index && place === selected()?.place);
    const next = stops.at(current === -1 ? Math.min(direction, 0) : (current + direction) % stops.length);
    if (!next) return notify({ text: 'There are no findings.' });
    select(next);
    announce(next.message);
  }

  provideCommands(() => stepCommands('finding', step));

  return {
    query,
    text,
    selected,
    select,
    revealed,
    loadEdits,
    marks: () => (query.isCurrent() ? marks() : undefined),
    onInput(next) {
      typedText = next;
      setText(next);
    },
    async quickFixes(isAtCursor) {
      const atCursor = findings().flatMap(({ places, mayHaveFix }, index) =>
        mayHaveFix && places.some(isAtCursor) ? index : [],
      );
      const ids: FixId[] = atCursor.slice(0, MAX_QUICK_FIXES);
      if (ids.length > 0 && query.value()?.mayFixAll) ids.push('all');
      return (await Promise.all(ids.map(loadEdits))).flat();
    },
    apply({ title, start, end, text: replacement }) {
      const before = text();
      withUndoOffer(`Applied: ${title}`, () => setText(before.slice(0, start) + replacement + before.slice(end)));
    },
  };
}
