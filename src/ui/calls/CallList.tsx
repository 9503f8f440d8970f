import { createMemo, Index, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { RowView } from '../../worker/calls/list';
import type { Overview } from '../../worker/calls/overview';
import { RUN_ROW } from '../../worker/calls/rows';
import { ask } from '../engine';
import { SearchField, Toggle } from '../parts/fields';
import { Icon, IconButton } from '../parts/Icon';
import { createRowWindow } from '../parts/row-window';
import { STATE_WORDS } from '../parts/State';
import { VirtualList } from '../parts/VirtualList';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { runInput } from '../state/session';
import { filter, updateFilter } from './filter';
import { selectedRow, selectRow } from './selection';

const CHECKS = [
  { short: 'JSON', title: 'JSON' },
  { short: 'params', title: 'parameters' },
  { short: 'input', title: 'inputSchema' },
  { short: 'output', title: 'outputSchema' },
];

function CallRow(props: { index: number; row: RowView }): JSX.Element {
  return (
    <>
      <span class="row-number">{props.row.kind === 'call' ? props.index + 1 : ''}</span>
      <span class="grow clip">
        <span class="row-name">{props.row.name}</span>{' '}
        <span class="row-preview">{props.row.kind === 'builtin' ? 'built-in tool' : props.row.preview}</span>
      </span>
      <Show when={props.row.maxSeverity}>{(severity) => <Icon name={severity()} label={severity()} />}</Show>
      <Index each={props.row.states}>
        {(state, check) => (
          <span class="row-check">
            <Show when={state()}>
              {(name) => <Icon name={name()} label={`${CHECKS[check]?.title} ${STATE_WORDS[name()]}`} />}
            </Show>
          </span>
        )}
      </Index>
    </>
  );
}

export function CallList(props: { overview: Overview }): JSX.Element {
  const rowWindow = createRowWindow();

  const filtered = createQuery(
    () =>
      filter().text || filter().isFailingOnly || filter().subset ? { run: runInput(), rowFilter: filter() } : undefined,
    ({ run, rowFilter }) => ask('calls', 'filterRows', run, rowFilter),
  ).value;
  const total = createMemo(() => filtered()?.length ?? props.overview.rowCount);
  const rowAt = (position: number): number => filtered()?.[position] ?? position;
  const selected = (): number => filtered()?.indexOf(selectedRow() ?? RUN_ROW) ?? selectedRow() ?? RUN_ROW;

  const fetched = createQuery(
    () => {
      const [first, end] = rowWindow.range();
      const length = Math.max(Math.min(end, total()) - first, 0);
      return { run: runInput(), rows: Array.from({ length }, (_, i) => rowAt(first + i)) };
    },
    ({ run, rows }) => ask('calls', 'rowViews', run, rows),
  ).value;

  provideCommands(() => [
    {
      title: 'Show failing calls only, or all',
      keys: ['f'],
      run: () => updateFilter({ isFailingOnly: !filter().isFailingOnly }),
    },
  ]);

  return (
    <section class="column list-column call-list" aria-label="Calls">
      <div class="bar">
        <SearchField
          label="Filter calls"
          hint="By name, id, arguments or finding"
          value={filter().text}
          onInput={(text) => updateFilter({ text })}
        />
        <Toggle
          label="Failing only"
          isOn={filter().isFailingOnly}
          onChange={(isFailingOnly) => updateFilter({ isFailingOnly })}
        />
      </div>
      <Show when={filter().subset}>
        {(subset) => (
          <div class="bar">
            <span class="filter-chip">
              <span class="clip" title={subset().label} textContent={subset().label} />
              <IconButton icon="close" label="Remove this filter" onClick={() => updateFilter({ subset: undefined })} />
            </span>
          </div>
        )}
      </Show>
      <button class="row run-row" aria-pressed={selectedRow() === RUN_ROW} onClick={() => selectRow(RUN_ROW)}>
        <span class="grow clip">
          <span class="row-name">Summary</span>{' '}
          <span class="muted">
            {count(props.overview.toolNames.length, 'tool')}
            {props.overview.runFindings.count > 0 && ` · ${count(props.overview.runFindings.count, 'finding')}`}
          </span>
        </span>
        <Show when={props.overview.runFindings.maxSeverity}>
          {(severity) => <Icon name={severity()} label={severity()} />}
        </Show>
      </button>
      <Show
        when={total() > 0}
        fallback={<p class="hint">{filtered() ? 'No call matches the filter.' : 'No calls in this run yet.'}</p>}
      >
        <div class="row list-head" aria-hidden="true">
          <span class="row-number">#</span>
          <span class="grow">Tool</span>
          <Index each={CHECKS}>
            {(check) => <abbr class="row-check" title={check().title} textContent={check().short} />}
          </Index>
        </div>
        <VirtualList
          label="Calls"
          count={total()}

          selected={selected()}
          onSelect={(position) => selectRow(rowAt(position))}
          onVisible={rowWindow.follow}
        >
          {(position) => (
            <Show when={props.overview.firstRows.get(rowAt(position)) ?? fetched()?.get(rowAt(position))} fallback="…">
              {(row) => <CallRow index={rowAt(position)} row={row()} />}
            </Show>
          )}
        </VirtualList>
      </Show>
    </section>
  );
}
