import { For, Show, type JSX } from 'solid-js';
import { count } from '../../core/text';
import type { DriftView, ToolDetail } from '../../worker/tools/detail';
import { reveal } from '../calls/selection';
import { ask } from '../engine';
import { Failure } from '../parts/Failure';
import { FindingCard } from '../parts/FindingCard';
import { createQuery } from '../state/query';
import { runInput, showPane } from '../state/session';
import { AcceptanceLabel, ProblemList } from './Acceptance';
import { openConversion, selected } from './choices';

function Parameters(props: { table: ToolDetail['tables'][number] }): JSX.Element {
  return (
    <section>
      <h3 class="label">{props.table.field}</h3>
      <Show when={props.table.rows.length > 0} fallback={<p class="muted">It declares no properties.</p>}>
        <table class="parameters">
          <thead>
            <tr>
              <th>Name</th>
              <th>Type</th>
              <th>Description</th>
            </tr>
          </thead>
          <tbody>
            <For each={props.table.rows}>
              {({ path, type, isRequired, constraints, description }) => (
                <tr>
                  <td>
                    <code>{path}</code>
                  </td>
                  <td>
                    <code class="muted">{type}</code> {isRequired && <small>required</small>}
                  </td>
                  <td>
                    {description}
                    <Chips texts={constraints} />
                  </td>
                </tr>
              )}
            </For>
          </tbody>
        </table>
      </Show>
      <Show when={props.table.isCut}>
        <p class="muted">More properties are not listed, because the schema is too long or too deep.</p>
      </Show>
    </section>
  );
}

function Chips(props: { texts: string[] }): JSX.Element {
  return (
    <div class="tool-chips">
      <For each={props.texts}>{(text) => <code>{text}</code>}</For>
    </div>
  );
}

function Drift(props: { drift: DriftView }): JSX.Element {
  return (
    <section aria-label="Drift">
      <h3 class="label">Drift</h3>
      <p>{props.drift.verdict}</p>
      <ul class="drift">
        <For each={props.drift.differences}>
          {({ claim, proof, example }) => (
            <li>
              {claim}
              <small>
                {proof} <code>{example}</code>
              </small>
            </li>
          )}
        </For>
      </ul>
    </section>
  );
}

export function ToolView(): JSX.Element {
  const detail = createQuery(
    () => (selected() === undefined ? undefined : ([runInput(), selected()!] as const)),
    (args) => ask('tools', 'detail', ...args),
  );
  const waiting = (): string | undefined => (selected() === undefined ? 'Select a tool in the list.' : undefined);
  return (
    <Show when={detail.value()} fallback={<Failure queries={[detail]} waiting={waiting()} />}>
      {(tool) => (
        <div class="scroll tool-view" tabindex="0" role="group" aria-label={tool().name}>
          <header>
            <h2>{tool().name}</h2>
            <button
              class="tool-source"
              title="Show its source"
              onClick={() => {
                showPane('calls');
                reveal(tool().span);
              }}
            >
              {tool().declared}
            </button>
            <p class="tool-description">{tool().description}</p>
            <Chips texts={tool().annotations} />
          </header>
          <Show when={tool().findings.length > 0}>
            <ul class="findings" aria-label="Findings">
              <For each={tool().findings}>{(finding) => <FindingCard finding={finding} />}</For>
            </ul>
          </Show>
          <Show when={tool().omittedFindings}>
            {(more) => <p class="muted">And {count(more(), 'more finding')}.</p>}
          </Show>
          <Show when={tool().drift}>{(drift) => <Drift drift={drift()} />}</Show>
          <For each={tool().tables}>{(table) => <Parameters table={table} />}</For>
          <section aria-label="Will it be accepted?">
            <h3 class="label">Will it be accepted?</h3>
            <For
              each={tool().targets}
              fallback={<p class="muted">Not checked: the input has no complete JSON schema for this tool.</p>}
            >
              {({ id, label, acceptance, problems }) => (
                <div class="tool-target">
                  <div>
                    <h4>{label}</h4>
                    <AcceptanceLabel acceptance={acceptance} />
                    <button
                      class="button small"
                      classList={{ quiet: acceptance === 'accepted' }}
                      aria-label={`Convert for ${label}`}
                      onClick={() => openConversion(id, 'selected')}
                    >
                      Convert
                    </button>
                  </div>
                  <ProblemList problems={problems} />
                </div>
              )}
            </For>
          </section>
        </div>
      )}
    </Show>
  );
}
