import { createSignal, Index, Show, type JSX } from 'solid-js';
import { LIMITS } from '../../core/limits';
import { ask } from '../engine';
import { createQuery } from '../state/query';
import { runInput, session, setSession } from '../state/session';
import type { DiffSide } from './add-input';
import { hasRun } from './comparison';

/** Narrows one side to a single conversation. It is shown only for a run of many. */
export function ConversationChoice(props: { side: DiffSide }): JSX.Element {
  const [text, setText] = createSignal('');
  const run = (): number => session.diff[`run${props.side}`];
  const chosen = (): number | undefined => session.diff[`conversation${props.side}`];
  const isOtherChosen = (): boolean =>
    session.diff[props.side === 'A' ? 'conversationB' : 'conversationA'] !== undefined;
  const choices = createQuery(
    () => (hasRun(run()) ? ([runInput(run()), text(), chosen()] as const) : undefined),
    (args) => ask('diff', 'conversationOptions', ...args),
  ).value;
  const total = (): number => choices()?.total ?? 0;

  function choose(value: string): void {
    if (value === 'all') setSession('diff', { conversationA: undefined, conversationB: undefined });
    else setSession('diff', `conversation${props.side}`, value === 'pair' ? undefined : Number(value));
  }

  return (
    <Show when={total() > 1}>
      <Show when={total() > LIMITS.conversationOptions}>
        <input
          type="search"
          placeholder="Find…"
          aria-label={`Find a conversation of ${props.side}`}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Show>
      <select
        aria-label={`Conversation to compare as ${props.side}`}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value="all" selected={chosen() === undefined && !isOtherChosen()}>
          All conversations
        </option>
        <Show when={isOtherChosen()}>
          <option value="pair" selected={chosen() === undefined}>
            The paired conversation
          </option>
        </Show>
        <Index each={choices()?.options}>
          {(option) => (
            <option value={option().index} selected={option().index === chosen()}>
              {option().label}
              {option().isFailing && ' · fails'}
            </option>
          )}
        </Index>
      </select>
    </Show>
  );
}
