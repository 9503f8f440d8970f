import '../styles/count-table.css';
import { For, Show, type JSX } from 'solid-js';
import { formatChange, type ComparedRate } from '../../core/diff/rates';
import { formatCell } from '../../core/summary/tables';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { createRowWindow } from '../parts/row-window';
import { VirtualList } from '../parts/VirtualList';
import { createQuery } from '../state/query';
import type { Comparison } from './comparison';
import { Badges, StatusIcon } from './Marks';
import type { PairSelection } from './pairs';

function Rates(props: { rates: ComparedRate[] | undefined }): JSX.Element {
  return (
    <div class="count-table diff-rates" tabindex="0" role="group" aria-label="Rates">
      <table>
        <thead>
          <tr>
            <For each={['Rates', 'A', 'B', 'Points']}>{(title) => <th scope="col">{title}</th>}</For>
          </tr>
        </thead>
        <tbody>
          <For each={props.rates}>
            {(rate) => (
              <tr>
                <th scope="row" class="clip" title={rate.name} textContent={rate.name} />
                <For each={[formatCell(rate.before), formatCell(rate.after), formatChange(rate)]}>
                  {(text) => (
                    <td>
                      <span class="cell">{text}</span>
                    </td>
                  )}
                </For>
              </tr>
            )}
          </For>
        </tbody>
      </table>
    </div>
  );
}

/** The rates of two runs of many conversations, and their pairs with those that newly fail first. */
export function PairList(props: {
  inputs?: Comparison;
  overview?: DiffOverview;
  selection: PairSelection;
}): JSX.Element {
  const rowWindow = createRowWindow();
  const views = createQuery(
    () => props.inputs && ([rowWindow.range(), ...props.inputs] as const),
    (args) => ask('diff', 'pairViews', ...args),
  ).value;
  return (
    <section class="column diff-list diff-pairs" aria-label="Paired conversations">
      <Rates rates={props.overview?.rates} />
      <h2 class="label">Conversations</h2>
      <VirtualList
        label="Conversations"
        count={props.overview?.pairCount ?? 0}
        selected={props.selection.position()}
        onSelect={(position) => props.selection.select(position)}
        onVisible={rowWindow.follow}
      >
        {(position) => (
          <Show when={views()?.get(position)} fallback="…">
            {(pair) => (
              <>
                <StatusIcon status={pair().status} />
                <span class="grow clip" classList={{ muted: pair().status === 'same' }} title={pair().failure}>
                  <span class="row-name">{pair().label}</span> <span class="row-preview">{pair().failure}</span>
                </span>
                <Badges entry={pair()} />
              </>
            )}
          </Show>
        )}
      </VirtualList>
      <Show when={props.overview?.tools}>{(tools) => <p class="footnote">Tools: {tools()}</p>}</Show>
    </section>
  );
}
