import { For, Show, type JSX } from 'solid-js';
import { Code } from '../editor/Code';
import { ask } from '../engine';
import { CommandButton } from '../parts/CommandButton';
import { createQuery } from '../state/query';
import type { Command } from '../state/commands';
import { session } from '../state/session';
import { setFilter } from './comparison';
import { Segments } from './Marks';
import type { Navigation } from './navigation';

const FILTER_ACTIONS = [
  { filter: 'ignored', title: 'Ignore this path', key: 'i' },
  { filter: 'unordered', title: 'Treat as unordered', key: 'u' },
] as const;

/** The full value of the selected line, with buttons that add a filter for it. */
export function Inspector(props: { navigation: Navigation }): JSX.Element {
  const inspection = createQuery(
    () => props.navigation.withInputs(props.navigation.focus(), props.navigation.line()),
    (args) => ask('diff', 'inspection', ...args),
  ).value;
  const actions = (): (Command & { hint: string })[] =>
    FILTER_ACTIONS.flatMap(({ filter, title, key }) => {
      const pattern = inspection()?.[filter];
      if (pattern === undefined || session.diff[filter].includes(pattern)) return [];
      return { title, keys: [key], hint: `${pattern} (${key})`, run: () => setFilter(filter, pattern, true) };
    });

  return (
    <div class="column diff-inspector">
      <div class="bar">
        <code class="grow clip">{inspection()?.location}</code>
        <For each={actions()}>{(action) => <CommandButton {...action} look="small" />}</For>
      </div>
      <Show when={inspection()?.segments}>
        {(segments) => (
          <pre class="code" tabindex="0" role="group" aria-label="Changed words">
            <Segments segments={segments()} />
          </pre>
        )}
      </Show>
      <div class="diff-blocks">
        <For each={inspection()?.blocks}>
          {(block) => (
            <div class="column">
              <h3 class="label">{block.label}</h3>
              <Code {...block} />
            </div>
          )}
        </For>
      </div>
    </div>
  );
}
