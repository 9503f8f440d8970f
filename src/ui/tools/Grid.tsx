import { For, Index, Show, type JSX } from 'solid-js';
import type { Acceptance } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { count } from '../../core/text';
import type { ToolInventory, ToolRow } from '../../worker/tools/catalog';
import { Icon, type IconName } from '../parts/Icon';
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

function Cell(props: { target: string; acceptance: Acceptance | undefined }): JSX.Element {
  const look = (): { icon: IconName; word: string } =>
    props.acceptance ? ACCEPTANCE[props.acceptance] : { icon: 'unchecked', word: 'not checked' };
  return (
    <span class="grid-cell" title={`${props.target}: ${look().word}`}>
      <Icon name={look().icon} label={`${props.target} ${look().word}`} />
    </span>
  );
}

/** For each tool and target, shows whether the target accepts the tool without changes. */
export function Grid(props: { catalog: ToolInventory; rows: ToolRow[] }): JSX.Element {
  const countIn = (column: number, wanted: Acceptance): number =>
    props.catalog.rows.filter(({ acceptance }) => acceptance?.[column] === wanted).length;
  const rejected = (column: number): number => countIn(column, 'rejected');
  function columnIcon(column: number): { name: IconName; label: string } {
    if (rejected(column) > 0) return { name: 'failed', label: 'rejects' };
    if (countIn(column, 'uncertain') > 0) return { name: 'warning', label: 'may reject some' };
    return { name: 'passed', label: 'rejects none' };
  }
  return (
    <>
      <div class="row grid-head">
        <span class="grow muted">Accepted as written?</span>
        <For each={props.catalog.targets}>
          {({ id, label }, column) => (
            <button
              class="grid-cell"
              title={`${label} rejects ${count(rejected(column()), 'tool')}. Click to convert.`}
              aria-pressed={detailTab() === 'convert' && target() === id}
              onClick={() => openConversion(id, 'ticked')}
            >
              <span>
                {HEADINGS[id][0]} <span class="muted">{HEADINGS[id][1]}</span>
              </span>
              <span class="state" classList={{ 'state-failed': rejected(column()) > 0 }}>
                <Icon {...columnIcon(column())} />
                {rejected(column()) || ''}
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
                {row().state !== 'current' && `${row().state} · `}
                {row().owner && `${row().owner} · `}
                {row().origin}
                {row().calls > 0 && ` · ${count(row().calls, 'call')}`}
                {row().failed > 0 && `, ${row().failed} failed`}
              </span>
            </span>
            <Index each={props.catalog.targets}>
              {(entry, column) => <Cell target={entry().label} acceptance={row().acceptance?.[column]} />}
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
