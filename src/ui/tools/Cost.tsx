import { createMemo, Show, type JSX } from 'solid-js';
import { count, formatNumber } from '../../core/text';
import type { Catalog, ToolRow } from '../../worker/tools/catalog';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { copyText } from '../parts/export';
import { Failure } from '../parts/Failure';
import { Menu } from '../parts/Menu';
import { createQuery } from '../state/query';
import { runInput } from '../state/session';
import { setTicked, ticked } from './choices';
import { ToolList } from './ToolList';

/** The token count of each tool, highest first, and the saving if only the ticked tools are kept. */
export function Cost(props: { catalog: Catalog; rows: ToolRow[] }): JSX.Element {
  const counts = createQuery(runInput, (run) => ask('tools', 'tokenCounts', run));
  const tokens = ({ index }: ToolRow): number => counts.value()?.[index] ?? 0;
  const sum = (rows: ToolRow[]): number => rows.reduce((total, row) => total + tokens(row), 0);
  const all = createMemo(() => props.catalog.rows.filter(({ isCurrent }) => isCurrent));
  const kept = createMemo(() => all().filter(({ index }) => ticked().has(index)));
  const sorted = createMemo(() =>
    props.rows.filter(({ isCurrent }) => isCurrent).sort((a, b) => tokens(b) - tokens(a)),
  );
  const maxTokens = createMemo(() => all().reduce((max, row) => Math.max(max, tokens(row)), 1));
  const saving = (): number => sum(all()) - sum(kept());
  const tick = (rows: ToolRow[]): unknown => setTicked(new Set(rows.map(({ index }) => index)));
  const copyList = (): Promise<void> =>
    copyText(JSON.stringify(kept().map(({ name }) => name)), 'the allowed_tools list');

  return (
    <Show when={counts.value()} fallback={<Failure queries={[counts]} waiting="Loading the tokenizer…" />}>
      <div class="bar wraps cost-head">
        <p class="grow" role="status">
          <b>About {count(sum(all()), 'token')}</b> in each request, for {count(all().length, 'tool')}
          <small>
            <Show when={kept().length > 0} fallback="Tick the tools to keep, and see the saving.">
              Keeping {count(kept().length, 'tool')} saves {count(saving(), 'token')} (
              {Math.round((100 * saving()) / sum(all()))}%).
            </Show>
          </small>
        </p>
        <Menu
          label="Tick"
          items={[
            { title: 'Listed tools', run: () => tick(sorted()) },
            { title: 'Called tools', run: () => tick(all().filter(({ calls }) => calls > 0)) },
            { title: 'None', run: () => tick([]) },
          ]}
        />
        <CommandButton title="Copy allowed_tools" disabled={kept().length === 0} run={copyList} />
      </div>
      <ToolList label="Tools by cost" rows={sorted()}>
        {(row) => (
          <>
            <span class="cost-name row-name clip">{row().name}</span>
            <span class="grow">
              <span class="cost-bar" style={{ width: `${(100 * tokens(row())) / maxTokens()}%` }} />
            </span>
            <span class="cost-tokens">{formatNumber(tokens(row()))}</span>
          </>
        )}
      </ToolList>
      <p class="footnote">An estimate: each definition as compact JSON, in OpenAI's o200k_base tokenizer.</p>
    </Show>
  );
}
