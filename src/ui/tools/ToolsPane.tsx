import './tools.css';
import { createMemo, createSignal, Show, type JSX } from 'solid-js';
import type { Catalog } from '../../worker/tools/catalog';
import { ask } from '../engine';
import { Columns } from '../parts/Columns';
import { Tabs } from '../parts/Tabs';
import { provideCommands } from '../shell/commands';
import { PasteZone } from '../shell/PasteZone';
import { CATALOG_SAMPLE } from '../shell/samples';
import { createAnswer } from '../state/answer';
import { runInput } from '../state/session';
import { attempt } from '../state/toasts';
import { listing, openConversion, selected, setListing, setSide, side } from './choices';
import { Convert } from './Convert';
import { Cost } from './Cost';
import { Grid } from './Grid';
import { ToolView } from './ToolView';

function NoTools(props: { hasSources: boolean }): JSX.Element {
  return (
    <div class="welcome">
      <h2>Get your tools accepted everywhere</h2>
      <p class="muted">
        {props.hasSources && 'This run has no tool definitions yet. '}
        See which providers would refuse a definition and why, convert it for them, and count its tokens.
      </p>
      <PasteZone label="Paste an MCP tools/list result, a tools array or a whole request" />
      <button class="button" onClick={() => attempt(CATALOG_SAMPLE.run)}>
        Try a sample catalog
      </button>
    </div>
  );
}

function Workbench(props: { catalog: Catalog }): JSX.Element {
  const [filter, setFilter] = createSignal('');
  const rows = createMemo(() => {
    const needles = filter().toLowerCase().split(/\s+/);
    return props.catalog.rows.filter(({ searchText }) => needles.every((needle) => searchText.includes(needle)));
  });
  let filterField!: HTMLInputElement;

  provideCommands(() => [
    { title: 'Filter tools', keys: ['/'], run: () => filterField.select() },
    {
      title: 'Show token cost, or acceptance',
      keys: ['t'],
      run: () => setListing((now) => (now === 'cost' ? 'acceptance' : 'cost')),
    },
    ...props.catalog.targets.map(({ id, label }) => ({
      title: `Convert all tools for ${label}`,
      run: () => openConversion(id, 'all'),
    })),
  ]);

  return (
    <Columns id="tools" widths={[0.56, 0.44]}>
      <section class="column tool-list" aria-label="Catalog">
        <div class="bar">
          <Tabs
            label="Catalog views"
            tabs={
              [
                { id: 'acceptance', title: 'Acceptance' },
                { id: 'cost', title: 'Cost' },
              ] as const
            }
            selected={listing()}
            onSelect={setListing}
          />
          <input
            ref={filterField}
            class="grow"
            type="search"
            placeholder="Filter by name, description or parameter"
            aria-label="Filter tools"
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        </div>
        <Show when={listing() === 'cost'} fallback={<Grid catalog={props.catalog} rows={rows()} />}>
          <Cost catalog={props.catalog} rows={rows()} />
        </Show>
      </section>
      <section class="column tool-side" aria-label="Conversion and details">
        <div class="bar">
          <Tabs
            label="Conversion or details"
            tabs={
              [
                { id: 'convert', title: 'Convert' },
                { id: 'tool', title: props.catalog.rows[selected() ?? -1]?.name || 'Details' },
              ] as const
            }
            selected={side()}
            onSelect={setSide}
          />
        </div>
        <Show when={side() === 'tool'} fallback={<Convert catalog={props.catalog} />}>
          <ToolView />
        </Show>
      </section>
    </Columns>
  );
}

export default function ToolsPane(): JSX.Element {
  const hasSources = (): boolean => runInput().sources.length > 0;
  const catalog = createAnswer(
    () => (hasSources() ? runInput() : undefined),
    (run) => ask('tools', 'catalog', run),
  );
  const isSettled = (): boolean => !hasSources() || (catalog.isCurrent() && !catalog.error());
  return (
    <Show
      when={catalog.value()?.rows[0] && catalog.value()}
      fallback={
        <Show when={isSettled()} fallback={<p class="hint">{catalog.error() ?? 'Checking…'}</p>}>
          <NoTools hasSources={hasSources()} />
        </Show>
      }
    >
      {(value) => <Workbench catalog={value()} />}
    </Show>
  );
}
