import { createEffect, createMemo, createSignal, on, Show, type JSX } from 'solid-js';
import type { EntryView } from '../../worker/conversation/entries';
import type { Outline } from '../../worker/conversation/outline';
import { selectedRow, selectRow } from '../calls/selection';
import { ask, type RunInput } from '../engine';
import { Failure } from '../parts/Failure';
import { createRowWindow } from '../parts/row-window';
import { createQuery } from '../state/query';
import { Chart } from './Chart';
import { Entry } from './Entry';
import { Feed, type Jump } from './Feed';
import { createSearch } from './search';
import { SearchBar } from './SearchBar';

interface TranscriptProps {
  /** These two do not change: a new conversation gets a new component. */
  run: RunInput;
  outline: Outline;
  /** The entry of the selected row, if it is in this conversation. */
  selectedEntry: number | undefined;
}

/** One conversation, with its search and its chart. */
export function Transcript(props: TranscriptProps): JSX.Element {
  const { run, outline } = props;
  const { conversation } = outline;
  const search = createSearch((target) => ask('conversation', 'search', run, conversation, target));
  const rowWindow = createRowWindow();
  const [expansions, setExpansions] = createSignal<ReadonlyMap<number, number>>(new Map());
  const [jump, setJump] = createSignal<Jump>();
  const views = createQuery(
    () => ({ range: rowWindow.range(), expansions: expansions(), match: search.current() }),
    (request) => ask('conversation', 'entryViews', run, conversation, request),
  );
  const viewAt = (index: number): EntryView | undefined => views.value()?.get(index);
  let rowSelectedHere: number | undefined;

  const selectedEntry = createMemo(() => props.selectedEntry);
  createEffect(
    on(selectedEntry, (entry) => {
      // A call that was clicked here is already on screen.
      if (entry !== undefined && selectedRow() !== rowSelectedHere) setJump({ entry });
      rowSelectedHere = undefined;
    }),
  );
  createEffect(on(search.current, (match) => match && setJump({ entry: match.entry, selector: '.current-match' })));

  function select(index: number): void {
    const row = viewAt(index)?.row;
    if (row !== undefined && row !== selectedRow()) selectRow((rowSelectedHere = row));
  }

  function expand(index: number, isMore: boolean): void {
    setExpansions((before) => new Map(before).set(index, isMore ? (before.get(index) ?? 0) + 1 : 0));
    if (!isMore) setJump({ entry: index, takesFocus: true });
  }

  function endTrace(): void {
    const entry = search.traced()?.match.entry;
    if (entry === undefined) return;
    search.setTarget('');
    setJump({ entry, takesFocus: true });
  }

  return (
    <div class="column transcript" onKeyDown={({ key }) => key === 'Escape' && endTrace()}>
      <SearchBar search={search} onBack={endTrace} />
      <Failure queries={[views]} />
      <Show when={outline.entryCount > 0} fallback={<p class="hint">This conversation has no messages or calls.</p>}>
        <Feed
          count={outline.entryCount}
          firstEntry={props.selectedEntry ?? 0}
          jump={jump()}
          isLoaded={views.isCurrent()}
          onVisible={rowWindow.follow}
          onActivate={select}
        >
          {(index, isActive) => (
            <Show when={viewAt(index)}>
              {(view) => (
                <Entry
                  view={view()}
                  isActive={isActive()}
                  isSelected={view().row !== undefined && view().row === selectedRow()}
                  isExpanded={Boolean(expansions().get(index))}
                  matches={search.matchesIn(index)}
                  currentMatch={search.current()}
                  loadImages={() => ask('conversation', 'images', run, conversation, index)}
                  onExpand={(isMore) => expand(index, isMore)}
                  onTrace={({ start, end }, text) => search.setTarget({ match: { entry: index, start, end }, text })}
                />
              )}
            </Show>
          )}
        </Feed>
      </Show>
      <Chart outline={outline} onSelect={(entry) => setJump({ entry })} />
    </div>
  );
}
