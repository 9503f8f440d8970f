import '../styles/count-table.css';
import { For, Show, type JSX } from 'solid-js';
import { FAILED_AT_TOOL } from '../../core/summary/counts';
import { formatRate, type Cell, type Table } from '../../core/summary/tables';
import { capitalize, count, formatNumber } from '../../core/text';
import { showSelected } from './show-selected';

/** A button that filters the list, or plain content if the cell has nothing to list. */
function CellButton(props: { cell: Cell; label: string; class: string; children: JSX.Element }): JSX.Element {
  return (
    <Show
      when={props.cell.count > 0 && props.cell.selector}
      fallback={<span class={props.class}>{props.children}</span>}
    >
      {(selector) => (
        <button
          class={props.class}
          title={`List only ${props.label}`}
          onClick={() => showSelected(props.label, selector())}
        >
          {props.children}
        </button>
      )}
    </Show>
  );
}

/** `format` writes the cell's share of its total. */
function CellValue(props: { cell: Cell; format?: (cell: Cell) => string }): JSX.Element {
  return (
    <span class="cell-value">
      <b classList={{ muted: props.cell.count === 0 }}>{formatNumber(props.cell.count)}</b>{' '}
      <Show when={props.cell.of !== undefined}>
        <span class="cell-rate">{props.cell.count > 0 && (props.format ?? formatRate)(props.cell)}</span>
      </Show>
    </span>
  );
}

/** A table of one number for each row, as a row of figures. */
export function Figures(props: { table: Table }): JSX.Element {
  return (
    <div class="figures" role="group" aria-label={props.table.title}>
      <For each={props.table.rows}>
        {({ names: [name = ''], cells }) => (
          <For each={cells}>
            {(cell) => (
              <CellButton cell={cell} label={name} class="figure">
                <span class="muted">{name}</span> <CellValue cell={cell} />
              </CellButton>
            )}
          </For>
        )}
      </For>
    </div>
  );
}

/** A table of one number for each row, as bars. The rows are sorted, so the first has the longest bar. */
export function Chart(props: { table: Table }): JSX.Element {
  const max = (): number => props.table.rows[0]?.cells[0]?.count ?? 1;
  return (
    <div class={`chart chart-${props.table.id}`} role="group" aria-label={props.table.title}>
      <For each={props.table.rows}>
        {({ names, cells }) => (
          <For each={cells}>
            {(cell) => (
              <CellButton cell={cell} label={names.join(' · ')} class="chart-row">
                <span class="chart-name">
                  <span class="row-name clip">{names[0]}</span> <span class="row-preview clip">{names[1]}</span>
                </span>
                <span class="chart-bar" style={{ width: `${(100 * cell.count) / max()}%` }} />
                <CellValue cell={cell} format={({ of = 0 }) => `of ${formatNumber(of)}`} />
              </CellButton>
            )}
          </For>
        )}
      </For>
      <HiddenRows count={props.table.hiddenRows} />
    </div>
  );
}

/** A rule id stays in lower case, and may wrap after its slash. */
const columnHeading = (title: string): string =>
  title === FAILED_AT_TOOL ? capitalize(title) : title.replace('/', '/\u200b');

export function Grid(props: { table: Table }): JSX.Element {
  const labelOf = (name: string, column: number): string =>
    `${props.table.id === 'groups' ? `${props.table.headings[0]} ` : ''}${name} · ${props.table.columns[column]}`;
  return (
    <>
      <div class="count-table" tabindex="0" role="group" aria-label={props.table.title}>
        <table>
          <thead>
            <tr>
              <For each={[...props.table.headings, ...props.table.columns]}>
                {(title) => <th scope="col" textContent={columnHeading(title)} />}
              </For>
            </tr>
          </thead>
          <tbody>
            <For each={props.table.rows}>
              {({ names: [name = ''], cells }) => (
                <tr>
                  <th scope="row" class="clip" title={name} textContent={name} />
                  <For each={cells}>
                    {(cell, column) => (
                      <td>
                        <CellButton cell={cell} label={labelOf(name, column())} class="cell">
                          <CellValue cell={cell} />
                        </CellButton>
                      </td>
                    )}
                  </For>
                </tr>
              )}
            </For>
          </tbody>
        </table>
      </div>
      <HiddenRows count={props.table.hiddenRows} />
    </>
  );
}

export function HiddenRows(props: { count: number }): JSX.Element {
  return (
    <Show when={props.count > 0}>
      <p class="summary-note muted">And {count(props.count, 'more row')}. The CSV has all of them.</p>
    </Show>
  );
}
