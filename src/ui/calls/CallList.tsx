import { createMemo, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { Overview } from '../../worker/calls/overview';
import { isConversationRow, RUN_ROW } from '../../core/session/row-id';
import { RecipeLink } from '../help/HelpLinks';
import { ask } from '../engine';
import { Icon, IconButton } from '../parts/Icon';
import { createRowWindow } from '../parts/row-window';
import { VirtualList } from '../parts/VirtualList';
import { provideCommands } from '../state/commands';
import { createQuery } from '../state/query';
import { runInput } from '../state/session';
import { filter, isFiltering } from './filter';
import { FilterBar } from './FilterBar';
import { createGroups } from './groups';
import { CallRow, ConversationRow, ListHead } from './ListRows';
import { selectedRow, selectRow } from './selection';

const ROW_HEIGHT = 40;

function describeRun({ toolNames, runFindings }: Overview): string {
  const parts = [
    toolNames.length > 0 && count(toolNames.length, 'tool'),
    runFindings.count > 0 && count(runFindings.count, 'finding'),
  ];
  return parts.filter(Boolean).join(' · ');
}

function SummaryRow(props: { overview: Overview }): JSX.Element {
  return (
    <button class="row run-row" aria-pressed={selectedRow() === RUN_ROW} onClick={() => selectRow(RUN_ROW)}>
      <span class="grow clip">
        <span class="row-name">Summary</span> <span class="muted">{describeRun(props.overview)}</span>
      </span>
      <Show when={props.overview.runFindings.maxSeverity}>
        {(severity) => <Icon name={severity()} label={severity()} />}
      </Show>
      <Icon name="right" />
    </button>
  );
}

export function CallList(props: { overview: Overview }): JSX.Element {
  const rowWindow = createRowWindow();
  const filtered = createQuery(
    () => (isFiltering() ? { run: runInput(), rowFilter: filter() } : undefined),
    async ({ run, rowFilter }) => ({ rowFilter, order: await ask('calls', 'filterRows', run, rowFilter) }),
  ).value;
  const groups = createGroups(createMemo(() => filtered()?.order ?? props.overview.order));
  const rowAt = (position: number): number => groups.visible()[position] ?? RUN_ROW;
  const matchCount = createMemo(() => filtered()?.order.filter((row) => !isConversationRow(row)).length);
  const isGrouped = (): boolean => props.overview.groupCount > 0;

  const fetched = createQuery(
    () => ({ run: runInput(), rows: [...groups.visible().subarray(...rowWindow.range())] }),
    ({ run, rows }) => ask('calls', 'rowViews', run, rows),
  ).value;

  const toggleAllLabel = (): string => `${groups.areAllOpen() ? 'Collapse' : 'Expand'} all conversations`;
  provideCommands(() => (isGrouped() ? [{ title: toggleAllLabel(), run: groups.toggleAll }] : []));

  function handleTreeKey(event: KeyboardEvent): void {
    const row = selectedRow();
    const heading = groups.headingOf(row);
    if (heading === undefined || event.altKey) return;
    const isOpen = groups.isOpen(heading);
    const isOnHeading = row === heading;
    if (event.key === 'ArrowLeft' && !isOnHeading) selectRow(heading);
    else if (!isOnHeading || isOpen === undefined) return;
    else if (event.key === 'ArrowLeft') groups.setOpen(heading, false);
    else if (event.key === 'ArrowRight' && isOpen) selectRow(rowAt(groups.visible().indexOf(heading) + 1));
    else if (['ArrowRight', 'Enter', ' '].includes(event.key)) groups.setOpen(heading, !isOpen);
    else return;
    event.preventDefault();
  }

  const treeItem = (position: number): { depth: number; isOpen?: boolean } => ({
    depth: isConversationRow(rowAt(position)) ? 0 : 1,
    isOpen: groups.isOpen(rowAt(position)),
  });

  function renderRow(id: number): JSX.Element {
    const view = props.overview.firstRows.get(id) ?? fetched()?.get(id);
    if (!view) return '…';
    if (view.kind !== 'conversation') return <CallRow id={id} row={view} checks={props.overview.checks} />;
    return <ConversationRow view={view} isOpen={groups.isOpen(id)} onOpen={(isOpen) => groups.setOpen(id, isOpen)} />;
  }

  return (
    <section
      class="column list-column call-list"
      aria-label="Calls"
      style={{ '--digits': String(props.overview.rowCount).length }}
    >
      <FilterBar>
        <Show when={isGrouped()}>
          <IconButton
            icon={groups.areAllOpen() ? 'collapse' : 'expand'}
            label={toggleAllLabel()}
            onClick={groups.toggleAll}
          />
        </Show>
      </FilterBar>
      <SummaryRow overview={props.overview} />
      <Show when={groups.visible().length > 0} fallback={<p class="hint grow">No call matches the filter.</p>}>
        <ListHead checks={props.overview.checks} matchCount={matchCount()} />
        <VirtualList
          label="Calls"
          count={groups.visible().length}
          rowHeight={ROW_HEIGHT}
          selected={groups.visible().indexOf(selectedRow() ?? RUN_ROW)}
          onSelect={(position) => selectRow(rowAt(position))}
          contentKey={filtered()?.rowFilter}
          onVisible={rowWindow.follow}
          treeItem={isGrouped() ? treeItem : undefined}
          onKeyDown={handleTreeKey}
        >
          {(position) => {
            const id = createMemo(() => rowAt(position));
            return <>{renderRow(id())}</>;
          }}
        </VirtualList>
      </Show>
      <Show when={props.overview.needsListing}>
        <p class="footnote">
          To check MCP schemas, paste the <code>tools/list</code> result. <RecipeLink recipe="mcp-tool-list" />
        </p>
      </Show>
    </section>
  );
}
