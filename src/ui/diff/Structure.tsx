import { For, Show, type JSX } from 'solid-js';
import type { OutlineView } from '../../worker/diff';
import type { LineView } from '../../worker/diff/lines';
import { Code } from '../editor/Code';
import { ask } from '../engine';
import { Icon } from '../parts/Icon';
import { VirtualList } from '../parts/VirtualList';
import { provideCommands, type Command } from '../shell/commands';
import { createAnswer } from '../state/answer';
import { session } from '../state/session';
import { setFilter } from './comparison';
import { Pieces, StatusIcon } from './Marks';
import type { Navigation } from './navigation';

const ROW_HEIGHT = 24;

function LineRow(props: { line: LineView; onToggle: () => void }): JSX.Element {
  return (
    <span
      class={`diff-line diff-${props.line.kind}`}
      style={{ '--depth': props.line.depth }}
      onClick={() => props.onToggle()}
    >
      <StatusIcon
        status={props.line.kind === 'nested' || props.line.kind === 'ignored' ? 'same' : props.line.kind}
        isLabelled
      />
      <Show when={props.line.fold} fallback={<span class="diff-key clip">{props.line.label}</span>}>
        {(fold) => (
          <span class="diff-fold">
            <Icon name={fold().isOpen ? 'down' : 'right'} label={fold().isOpen ? 'unfolded' : 'folded'} />
            {props.line.label}
          </span>
        )}
      </Show>
      <span class="diff-value clip" classList={{ whole: !props.line.isText }}>
        <Pieces pieces={props.line.pieces} />
      </span>
      <span class="diff-note">{props.line.note}</span>
    </span>
  );
}

/** The selected line in full, with the ways to hide it. */
function Inspector(props: { navigation: Navigation }): JSX.Element {
  const inspection = createAnswer(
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
  provideCommands(actions);

  return (
    <div class="diff-inspector">
      <div class="bar">
        <code class="grow clip">{inspection()?.place}</code>
        <For each={actions()}>
          {({ title, keys, pattern, run }) => (
            <button class="button small" title={`${pattern} (${keys![0]})`} onClick={run}>
              {title}
            </button>
          )}
        </For>
      </div>
      <Show when={inspection()?.pieces}>
        {(pieces) => (
          <pre class="code" tabindex="0" role="group" aria-label="Changed words">
            <Pieces pieces={pieces()} />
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

/** One subject as a tree, with what is unchanged folded. */
export function Structure(props: { outline: OutlineView; navigation: Navigation }): JSX.Element {
  function toggle(position: number): void {
    const fold = props.outline.lines.get(position)?.fold;
    if (fold) props.navigation.toggleFold(fold.id);
  }

  return (
    <>
      <VirtualList
        label="Differences"
        count={props.outline.lineCount}
        rowHeight={ROW_HEIGHT}
        selected={props.navigation.line()}
        onSelect={(position) => props.navigation.selectLine(position)}
        onVisible={(positions) => props.navigation.showLines(positions)}
        onKeyDown={(event) => {
          if (!['Enter', ' ', 'ArrowLeft', 'ArrowRight'].includes(event.key)) return;
          event.preventDefault();
          toggle(props.navigation.line());
        }}
      >
        {(position) => (
          <Show when={props.outline.lines.get(position)} fallback="…">
            {(line) => <LineRow line={line()} onToggle={() => toggle(position)} />}
          </Show>
        )}
      </VirtualList>
      <Inspector navigation={props.navigation} />
    </>
  );
}
