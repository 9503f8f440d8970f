import { For, Show, type JSX } from 'solid-js';
import { count, list } from '../../core/text';
import type { Overview, SourceView } from '../../worker/calls/overview';
import type { MenuItem } from '../parts/Menu';
import { fillPane } from '../state/edits';
import { currentRun, showPane } from '../state/session';

const MAX_TOOL_NAMES = 40;

/** The other panes that can use a text that is not traffic. */
function suggestedActions({ isKnown, plainJson }: SourceView, text: string): MenuItem[] {
  if (isKnown || !/\S/.test(text)) return [];
  const format = { title: 'Open in Format', run: () => fillPane('format', { text }) };
  if (plainJson === 'schema') {
    return [
      { title: 'Use as the schema in Arguments', run: () => fillPane('arguments', { parameters: text }) },
      { title: 'Use as the schema in Result', run: () => fillPane('result', { schema: text }) },
      format,
    ];
  }
  if (plainJson === undefined) return [format];
  return [
    format,
    { title: 'Check in Arguments', run: () => fillPane('arguments', { value: text }) },
    { title: 'Check in Result', run: () => fillPane('result', { value: text }) },
  ];
}

/** What each source was read as, and which tools the run declares. */
export function RunContents(props: { overview: Overview }): JSX.Element {
  return (
    <div class="run-contents">
      <For each={props.overview.sources}>
        {(source, index) => (
          <div>
            <h3 class="label">{currentRun().sources[index()]?.name}</h3>
            <p>{source.description}</p>
            <div class="actions">
              <For each={suggestedActions(source, currentRun().sources[index()]?.text ?? '')}>
                {({ title, run }) => <button class="button" onClick={run} textContent={title} />}
              </For>
            </div>
          </div>
        )}
      </For>
      <Show when={props.overview.toolNames.length > 0}>
        <div>
          <h3 class="label">{count(props.overview.toolNames.length, 'tool')}</h3>
          <p>
            <code>{list(props.overview.toolNames, 'and', MAX_TOOL_NAMES)}</code>
          </p>
          <div class="actions">
            <button class="button" onClick={() => showPane('tools')}>
              Open in Tools: check and convert for each provider
            </button>
          </div>
        </div>
      </Show>
    </div>
  );
}
