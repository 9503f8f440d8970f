import { For, type JSX } from 'solid-js';
import type { PaneId } from '../../core/session/session';

/** How much is shared: everything, what the open pane shows, or the selected row. */
export type Scope = 'session' | 'pane' | 'call';

type Choice = [scope: Scope, title: string, hint: string];

const ONLY_TEXTS: Choice = ['pane', 'This pane only', 'Its texts, and no run'];
const ONLY_RUN: Choice = ['pane', 'This run only', 'Its sources, and no other run or pane'];
const ONLY_FINDINGS: Choice = ['call', 'These findings only', 'Just enough to show them'];
const PARTS: Record<PaneId, Choice> = {
  calls: ONLY_RUN,
  format: ONLY_TEXTS,
  arguments: ONLY_TEXTS,
  result: ONLY_TEXTS,
  diff: ['pane', 'This comparison only', 'Its two sides and its filters'],
  tools: ONLY_RUN,
};

export function Scopes(props: {
  pane: PaneId;
  hasCall: boolean;
  /** The selected row has errors or warnings but no call, such as a pasted error message. */
  hasFindingsOnly: boolean;
  selected: Scope;
  onSelect: (scope: Scope) => void;
}): JSX.Element {
  const choices = (): Choice[] => [
    ['session', 'Whole session', 'Every run and every pane'],
    props.hasCall ? ['call', 'This call only', 'Just enough to show its findings'] : PARTS[props.pane],
    ...(props.hasFindingsOnly ? [ONLY_FINDINGS] : []),
  ];
  return (
    <div class="scopes" role="radiogroup" aria-label="What to share">
      <For each={choices()}>
        {([scope, title, hint]) => (
          <label>
            <input
              type="radio"
              name="scope"
              checked={props.selected === scope}
              onChange={() => props.onSelect(scope)}
            />
            <span>
              {title} <small>{hint}</small>
            </span>
          </label>
        )}
      </For>
    </div>
  );
}
