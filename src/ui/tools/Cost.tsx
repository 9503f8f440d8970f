import { createMemo, Show, type JSX } from 'solid-js';
import { count, formatNumber } from '../../core/text';
import type { ToolInventory, ToolRow } from '../../worker/tools/catalog';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { copyText } from '../parts/export';
import { Failure } from '../parts/Failure';
import { Menu } from '../parts/Menu';
import { createQuery } from '../state/query';
import { runInput } from '../state/session';
import { isTicked, setTicks } from './choices';
import { ToolList } from './ToolList';

/** The token count of each tool, highest first, and the saving if only the ticked tools are kept. */
export function Cost(props: { catalog: ToolInventory; rows: ToolRow[] }): JSX.Element {
  const cost = createQuery(runInput, (run) => ask('tools', 'cost', run));
  const tokens = ({ index }: ToolRow): number => cost.value()?.tokens[index] ?? 0;
  const sum = (rows: ToolRow[]): number => rows.reduce((total, row) => total + tokens(row), 0);
  /** The tools of the last request. Without one, those that a request would have. */
  const sent = createMemo(() => {
    const { rows } = props.catalog;
    return new Set(cost.value()?.sent?.flatMap((index) => rows[index] ?? []) ?? rows.filter(({ isInAll }) => isInAll));
  });
  const listed = (row: ToolRow): ToolRow => props.catalog.rows[row.listedAs ?? row.index] ?? row;
  const total = createMemo(() => sum([...sent()]));
  const kept = createMemo(() => [...sent()].filter((row) => isTicked(row) || isTicked(listed(row))));
  const allowed = createMemo(() => [...new Set(props.catalog.rows.filter(isTicked).map((row) => listed(row).name))]);
  const sorted = createMemo(() => {
    const covered = new Set([...sent()].map(listed));
    const rank = (row: ToolRow): number => Number(sent().has(row));
    return props.rows
      .filter((row) => sent().has(row) || (row.isInAll && !covered.has(row)))
      .sort((a, b) => rank(b) - rank(a) || tokens(b) - tokens(a));
  });
  const maxTokens = createMemo(() => props.catalog.rows.reduce((max, row) => Math.max(max, tokens(row)), 1));
  const saving = (): number => total() - sum(kept());
  const tick = (rows: ToolRow[]): void => setTicks(rows.map(({ id }) => id));
  const copyList = (): Promise<void> => copyText(JSON.stringify(allowed()), 'the allowed_tools list');
  function where(): string {
    if (!cost.value()?.sent) return 'a request';
    return cost.value()?.range ? 'the last request' : 'each request';
  }

  return (
    <Show when={cost.value()} fallback={<Failure queries={[cost]} waiting="Loading the tokenizer…" />}>
      <div class="bar wraps cost-head">
        <p class="grow" role="status">
          <b>About {count(total(), 'token')}</b> in {where()}, for {count(sent().size, 'tool')}
          <Show when={cost.value()?.range}>
            {(range) => (
              <small>
                The tools differ between requests: from {formatNumber(range()[0])} to {count(range()[1], 'token')}.
              </small>
            )}
          </Show>
          <small>
            <Show when={kept().length > 0} fallback="Tick the tools to keep, and see the saving.">
              Keeping {count(kept().length, 'tool')} saves {count(saving(), 'token')} (
              {Math.round((100 * saving()) / total())}%).
            </Show>
          </small>
        </p>
        <Menu
          label="Tick tools"
          items={[
            { title: 'Listed tools', run: () => tick(sorted()) },
            { title: 'Called tools', run: () => tick([...sent()].filter(({ calls }) => calls > 0)) },
            { title: 'None', run: () => tick([]) },
          ]}
        />
        <CommandButton title="Copy allowed_tools" disabled={allowed().length === 0} run={copyList} />
      </div>
      <ToolList label="Tools by cost" rows={sorted()}>
        {(row) => (
          <>
            <span class="cost-name clip">
              <span class="row-name">{row().name}</span>{' '}
              <span class="tool-facts">
                {[!sent().has(row()) && 'not sent', row().owner].filter(Boolean).join(' · ')}
              </span>
            </span>
            <span class="grow">
              <span
                class="cost-bar"
                classList={{ unsent: !sent().has(row()) }}
                style={{ width: `${(100 * tokens(row())) / maxTokens()}%` }}
              />
            </span>
            <span class="cost-tokens">{formatNumber(tokens(row()))}</span>
          </>
        )}
      </ToolList>
      <p class="footnote">An estimate: each definition as compact JSON, in OpenAI's o200k_base tokenizer.</p>
    </Show>
  );
}
