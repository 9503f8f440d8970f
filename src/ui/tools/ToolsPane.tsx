import './tools.css';
import { createMemo, createSignal, For, Match, Show, Switch, type JSX } from 'solid-js';
import type { ToolInventory } from '../../worker/tools/catalog';
import { ask } from '../engine';
import { Columns } from '../parts/Columns';
import { Failure } from '../parts/Failure';
import { SearchField } from '../parts/fields';
import { Icon } from '../parts/Icon';
import { stepCommands } from '../parts/Stepper';
import { Tabs } from '../parts/Tabs';
import { RunPasteZone } from '../shell/RunPasteZone';
import { CATALOG_SAMPLE } from '../shell/samples';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { runInput } from '../state/session';
import { announce, attempt, notify } from '../state/toasts';
import { listTab, openConversion, openTool, selected, setListTab, setDetailTab, detailTab, target } from './choices';
import { Convert } from './Convert';
import { Cost } from './Cost';
import { Grid } from './Grid';
import { ToolView } from './ToolView';

const LIST_TABS = [
  { id: 'acceptance', title: 'Acceptance' },
  { id: 'cost', title: 'Cost' },
] as const;

function NoTools(props: { hasSources: boolean }): JSX.Element {
  return (
    <div class="welcome">
      <h2>Get your tools accepted everywhere</h2>
      <p class="muted">
        {props.hasSources && 'This run has no tool definitions yet. '}
        See which providers would reject a definition and why, convert it for them, and count its tokens.
      </p>
      <RunPasteZone label="Paste an MCP tools/list result, a tools array or a complete request" />
      <button class="button" onClick={() => attempt(CATALOG_SAMPLE.run)}>
        Try a sample catalog
      </button>
    </div>
  );
}

function Workbench(props: { catalog: ToolInventory }): JSX.Element {
  const [filter, setFilter] = createSignal('');
  const rows = createMemo(() => {
    const terms = filter().toLowerCase().split(/\s+/);
    return props.catalog.rows.filter(({ searchText }) => terms.every((term) => searchText.includes(term)));
  });

  function stepRejected(direction: 1 | -1): void {
    const column = props.catalog.targets.findIndex(({ id }) => id === target());
    const { label } = props.catalog.targets[column]!;
    const rejected = rows().filter(({ acceptance }) => acceptance?.[column] === 'rejected');
    if (direction === -1) rejected.reverse();
    const next = rejected.find(({ index }) => (index - (selected() ?? -1)) * direction > 0) ?? rejected[0];
    if (!next) return notify({ text: `${label} rejects none of these tools.` });
    openTool(next.index);
    announce(`${label} rejects ${next.name}.`);
  }

  provideCommands(() => [
    ...stepCommands('rejected tool', stepRejected),
    {
      title: 'Show token cost, or acceptance',
      keys: ['t'],
      run: () => setListTab(listTab() === 'cost' ? 'acceptance' : 'cost'),
    },
    ...props.catalog.targets.map(({ id, label }) => ({
      title: `Convert all tools for ${label}`,
      run: () => openConversion(id, 'all'),
    })),
  ]);

  return (
    <Columns id="tools" widths={[0.56, 0.44]}>
      <section class="column list-column tool-list" aria-label="Catalog">
        <div class="bar">
          <Tabs label="Catalog views" tabs={LIST_TABS} selected={listTab()} onSelect={setListTab} />
          <SearchField label="Filter tools" hint="By name, description or parameter" onInput={setFilter} />
        </div>
        <For each={props.catalog.notices}>
          {(notice) => (
            <p class="tool-notice">
              <Icon name="note" />
              {notice}
            </p>
          )}
        </For>
        <Show when={listTab() === 'cost'} fallback={<Grid catalog={props.catalog} rows={rows()} />}>
          <Cost catalog={props.catalog} rows={rows()} />
        </Show>
      </section>
      <section class="column tool-side" aria-label="Conversion and details">
        <div class="bar">
          <Tabs
            label="Conversion or details"
            tabs={[
              { id: 'convert', title: 'Convert' },
              { id: 'tool', title: props.catalog.rows[selected() ?? -1]?.name || 'Details' },
            ]}
            selected={detailTab()}
            onSelect={setDetailTab}
          />
        </div>
        <Show when={detailTab() === 'tool'} fallback={<Convert catalog={props.catalog} />}>
          <ToolView />
        </Show>
      </section>
    </Columns>
  );
}

export default function ToolsPane(): JSX.Element {
  const hasSources = (): boolean => runInput().sources.length > 0;
  const catalog = createQuery(
    () => (hasSources() ? runInput() : undefined),
    (run) => ask('tools', 'catalog', run),
  );
  const isSettled = (): boolean => !hasSources() || (catalog.isCurrent() && !catalog.error());
  return (
    <Switch fallback={<Failure queries={[catalog]} waiting="Checking…" />}>
      <Match when={catalog.value()?.rows[0] && catalog.value()}>{(value) => <Workbench catalog={value()} />}</Match>
      <Match when={isSettled()}>
        <NoTools hasSources={hasSources()} />
      </Match>
    </Switch>
  );
}
