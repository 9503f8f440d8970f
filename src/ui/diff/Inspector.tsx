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

/** The selected line in full, with the ways to hide it. */
export function Inspector(props: { navigation: Navigation }): JSX.Element {
  const inspection = createQuery(
    () => {
      const { comparison, focus, line } = props.navigation;
      return comparison() && { focus: focus(), line: line(), inputs: comparison()! };
    },
    ({ focus, line, inputs }) => ask('diff', 'inspection', focus, line, ...inputs),
  ).value;
  const actions = (): (Command & { pattern: string })[] => {
    const { ignore, unordered } = inspection() ?? {};
    return (
      [
        { title: 'Ignore this path', keys: ['i'], filter: 'ignored', pattern: ignore },
        { title: 'Treat as unordered', keys: ['u'], filter: 'unordered', pattern: unordered },
      ] as const
    ).flatMap(({ filter, pattern, ...command }) =>
      pattern === undefined || session.diff[filter].includes(pattern)
        ? []
        : { ...command, pattern, run: () => setFilter(filter, pattern, true) },
    );
  };

  return (
    <div class="diff-inspector">
      <div class="bar">
        <code class="grow clip">{inspection()?.location}</code>
        <For each={actions()}>
          {({ pattern, ...command }) => (
            <CommandButton {...command} look="small" hint={`${pattern} (${command.keys![0]})`} />
          )}
        </For>
      </div>
      <Show when={inspection()?.segments}>
        {(pieces) => (
          <pre class="code" tabindex="0" role="group" aria-label="Changed words">
            <Segments pieces={pieces()} />
          </pre>
        )}
      </Show>
      <div class="diff-blocks">
        <For each={inspection()?.blocks}>
          {(block) => (
            <div>
              <h3 class="label">{block.label}</h3>
              <Code {...block} />
            </div>
          )}
        </For>
      </div>
    </div>
  );
}
