import './summary.css';
import { For, Show, type JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import type { Table } from '../../core/summary/tables';
import type { Detail } from '../../worker/calls/detail';
import type { Overview } from '../../worker/calls/overview';
import type { SummaryContents } from '../../worker/summary';
import { RowFindings } from '../calls/RowFindings';
import { RunContents } from '../calls/RunContents';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { copyText } from '../parts/export';
import { Failure } from '../parts/Failure';
import { createQuery } from '../state/query';
import { runInput, session, setSession } from '../state/session';
import { Faults } from './Faults';
import { Chart, Figures, Grid, HiddenRows } from './Tables';

const TABLE_VIEWS = { totals: Figures, causes: Chart, groups: Grid, tools: Grid, stops: Chart };

async function copySummary(format: 'markdown' | 'csv'): Promise<void> {
  await copyText(await ask('summary', format, runInput(), session.view.groupBy), 'the summary');
}

function Toolbar(props: { contents: SummaryContents }): JSX.Element {
  return (
    <div class="bar wraps summary-bar">
      <Show when={props.contents.groupings.length > 0}>
        <select
          aria-label="Group by"
          onChange={(event) => setSession('view', 'groupBy', event.currentTarget.value || undefined)}
        >
          <option value="" selected={props.contents.groupBy === undefined}>
            No grouping
          </option>
          <For each={props.contents.groupings}>
            {(name) => (
              <option value={name} selected={name === props.contents.groupBy}>
                By {name}
              </option>
            )}
          </For>
        </select>
      </Show>
      <span class="grow" />
      <CommandButton look="quiet" title="Copy the summary as Markdown" run={() => copySummary('markdown')}>
        Copy Markdown
      </CommandButton>
      <CommandButton look="quiet" title="Copy the summary as CSV" run={() => copySummary('csv')}>
        Copy CSV
      </CommandButton>
    </div>
  );
}

function Counts(props: { contents: SummaryContents }): JSX.Element {
  const TableSection = (section: { id: Table['id'] }): JSX.Element => (
    <Show when={props.contents.tables.find(({ id }) => id === section.id)}>
      {(table) => (
        <div class="summary-section">
          <Show when={section.id !== 'totals'}>
            <h3 class="label clip">{table().title}</h3>
          </Show>
          <Dynamic component={TABLE_VIEWS[section.id]} table={table()} />
        </div>
      )}
    </Show>
  );
  return (
    <Show when={props.contents.tables.length > 0}>
      <Toolbar contents={props.contents} />
      <For each={['totals', 'groups', 'causes', 'tools', 'stops'] as const}>{(id) => <TableSection id={id} />}</For>
      <Show when={props.contents.faults.length > 0}>
        <div class="summary-section">
          <h3 class="label">Faults, with the values that were sent</h3>
          <Faults faults={props.contents.faults} />
          <HiddenRows count={props.contents.hiddenFaults} />
        </div>
      </Show>
    </Show>
  );
}

/** What fails in the run, how often and where. `detail` has the findings that belong to no call. */
export default function SummaryView(props: { overview: Overview; detail: Detail }): JSX.Element {
  const contents = createQuery(
    () => ({ run: runInput(), groupBy: session.view.groupBy }),
    ({ run, groupBy }) => ask('summary', 'contents', run, groupBy),
  );
  const hasCalls = (): boolean => props.overview.totals.calls > 0;
  const isNothingRead = (): boolean => props.overview.sources.every(({ isKnown }) => !isKnown);
  // With many conversations, a long list of findings would push the counts out of view.
  const areFindingsFirst = (): boolean => !hasCalls() || (contents.value()?.conversationCount ?? 0) < 2;
  const Findings = (): JSX.Element => (
    <Show when={props.detail} keyed>
      {(detail) => <RowFindings detail={detail} />}
    </Show>
  );
  return (
    <>
      <Show when={isNothingRead()}>
        <RunContents overview={props.overview} />
      </Show>
      <Show when={areFindingsFirst()}>
        <Findings />
      </Show>
      <Show when={!hasCalls() && !isNothingRead()}>
        <RunContents overview={props.overview} />
      </Show>
      <Show when={contents.value()} fallback={<Failure queries={[contents]} />}>
        {(value) => <Counts contents={value()} />}
      </Show>
      <Show when={!areFindingsFirst() && props.detail.findingCount > 0}>
        <h3 class="label summary-heading">Findings that belong to no call</h3>
        <Findings />
      </Show>
      <Show when={hasCalls()}>
        <RunContents overview={props.overview} />
      </Show>
    </>
  );
}
