import { For, Index, Show, type JSX } from 'solid-js';
import type { Acceptance } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { count } from '../../core/text';
import type { Catalog, ToolRow } from '../../worker/tools/catalog';
import { Icon } from '../parts/Icon';
import { ACCEPTANCE, AcceptanceLabel } from './Acceptance';
import { openConversion, detailTab, target } from './choices';
import { ToolList } from './ToolList';

const HEADINGS: Record<TargetId, [string, string?]> = {
  mcp: ['MCP'],
  openai: ['OpenAI'],
  'openai-strict': ['OpenAI', 'strict'],
  anthropic: ['Anthropic'],
  'anthropic-strict': ['Anthropic', 'strict'],
  'gemini-json': ['Gemini', 'JSON'],
  gemini: ['Gemini', 'params'],
  bedrock: ['Bedrock'],
};

/** Tools against targets: would each be accepted as it is written now? */
export function Grid(props: { catalog: Catalog; rows: ToolRow[] }): JSX.Element {
  const tally = (column: number, wanted: Acceptance): number =>
    props.catalog.rows.filter(({ acceptance }) => acceptance?.[column] === wanted).length;
  const refusals = (column: number): number => tally(column, 'refused');
  return (
    <>
      <div class="row grid-head">
        <span class="grow muted">Accepted as written?</span>
        <For each={props.catalog.targets}>
          {({ id, label }, column) => (
            <button
              class="grid-cell"
              title={`${label} refuses ${count(refusals(column()), 'tool')}. Click to convert.`}
              aria-pressed={detailTab() === 'convert' && target() === id}
              onClick={() => openConversion(id, 'all')}
            >
              <span>
                {HEADINGS[id][0]} <span class="muted">{HEADINGS[id][1]}</span>
              </span>
              <span class="state" classList={{ 'state-failed': refusals(column()) > 0 }}>
                <Show
                  when={refusals(column())}
                  fallback={
                    tally(column(), 'doubtful') > 0 ? (
                      <Icon name="warning" label="may refuse some" />
                    ) : (
                      <Icon name="passed" label="refuses none" />
                    )
                  }
                >
                  <Icon name="failed" label="refuses" />
                  {refusals(column())}
                </Show>
              </span>
            </button>
          )}
        </For>
      </div>
      <ToolList label="Tools" rows={props.rows}>
        {(row) => (
          <>
            <span class="grow clip" title={row().name}>
              <span class="row-name">{row().name}</span>{' '}
              <span class="tool-facts">
                <Show when={row().hasDrift}>
                  <span class="drift-mark">drift</span> ·{' '}
                </Show>
                {row().isEarlier && 'earlier · '}
                {row().origin}
                {row().calls > 0 && ` · ${count(row().calls, 'call')}`}
                {row().failed > 0 && `, ${row().failed} failed`}
              </span>
            </span>
            <Index each={props.catalog.targets}>
              {(one, column) => {
                const look = (): (typeof ACCEPTANCE)[Acceptance] =>
                  row().acceptance
                    ? ACCEPTANCE[row().acceptance![column]!]
                    : { icon: 'unchecked', word: 'not checked' };
                return (
                  <span class="grid-cell" title={`${one().label}: ${look().word}`}>
                    <Icon name={look().icon} label={`${one().label} ${look().word}`} />
                  </span>
                );
              }}
            </Index>
          </>
        )}
      </ToolList>
      <p class="footnote grid-legend">
        <For each={Object.keys(ACCEPTANCE) as Acceptance[]}>
          {(acceptance) => <AcceptanceLabel acceptance={acceptance} />}
        </For>
      </p>
    </>
  );
}
