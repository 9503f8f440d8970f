import { createMemo, createSignal, Show, type JSX } from 'solid-js';
import type { EntryView } from '../../worker/diff/entry-view';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { Toggle } from '../parts/fields';
import { createRowWindow } from '../parts/row-window';
import { VirtualList } from '../parts/VirtualList';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { Badges, StatusIcon } from './Marks';
import type { Navigation } from './navigation';

function EntryRow(props: { entry: EntryView }): JSX.Element {
  const number = (index: number | undefined): number | undefined => (index === undefined ? undefined : index + 1);
  return (
    <>
      <StatusIcon status={props.entry.status} />
      <span class="row-number">{number(props.entry.a)}</span>
      <span class="row-number">{number(props.entry.b)}</span>
      <span class="grow clip" classList={{ muted: props.entry.status === 'same' }}>
        <span class="row-name">{props.entry.name}</span> <span class="row-preview">{props.entry.preview}</span>
      </span>
      <Badges entry={props.entry} />
    </>
  );
}

/** Lists the setup, the changed tools, the aligned calls and the ending of both runs. */
export function EntryList(props: { overview: DiffOverview; navigation: Navigation }): JSX.Element {
  const [isChangesOnly, setIsChangesOnly] = createSignal(false);
  const rowWindow = createRowWindow();
  const listed = createMemo(() => (isChangesOnly() ? props.overview.differing : props.overview.listed));
  const views = createQuery(
    () => props.navigation.withInputs([...listed().subarray(...rowWindow.range())]),
    (args) => ask('diff', 'entryViews', ...args),
  ).value;

  const selectFirst = (): void => props.navigation.selectEntry(props.overview.first);
  provideCommands(() => [
    { title: 'List changes only, or everything', keys: ['f'], run: () => setIsChangesOnly((only) => !only) },
  ]);

  return (
    <section class="column list-column diff-list" aria-label="Aligned runs">
      <div class="bar wraps">
        <Show when={props.overview.divergence} fallback={<span class="grow clip muted">No call differs.</span>}>
          <button class="grow row-name diff-divergence" onClick={selectFirst}>
            {props.overview.divergence}
          </button>
        </Show>
        <Toggle label="Changes only" isOn={isChangesOnly()} onChange={setIsChangesOnly} />
      </div>
      <Show when={listed().length > 0} fallback={<p class="hint grow">Nothing differs.</p>}>
        <div class="row list-head" aria-hidden="true">
          <span class="icon" />
          <span class="row-number">A</span>
          <span class="row-number">B</span>
        </div>
        <VirtualList
          label="Calls and setup"
          count={listed().length}
          selected={listed().indexOf(props.navigation.focus().entry)}
          onSelect={(position) => props.navigation.selectEntry(listed()[position]!)}
          onVisible={rowWindow.follow}
        >
          {(position) => (
            <Show when={views()?.get(listed()[position]!)} fallback="…">
              {(entry) => <EntryRow entry={entry()} />}
            </Show>
          )}
        </VirtualList>
      </Show>
      <Show when={props.overview.tools}>
        <p class="footnote">Tools: {props.overview.tools}</p>
      </Show>
    </section>
  );
}
