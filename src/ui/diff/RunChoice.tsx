import { Index, type JSX } from 'solid-js';
import { session } from '../state/session';
import type { DiffSide } from './add-input';
import { chooseRun } from './comparison';
import { ConversationChoice } from './ConversationChoice';

export function RunChoice(props: { side: DiffSide }): JSX.Element {
  const chosen = (): number => session.diff[`run${props.side}`];
  return (
    <span class="diff-side">
      <b class="label" aria-hidden="true">
        {props.side}
      </b>
      <select
        aria-label={`Run to compare as ${props.side}`}
        onChange={(event) => chooseRun(props.side, Number(event.currentTarget.value))}
      >
        <Index each={session.runs}>
          {(run, index) => (
            <option value={index} selected={index === chosen()}>
              {run().name}
            </option>
          )}
        </Index>
        <option value={session.runs.length} selected={chosen() >= session.runs.length}>
          New run…
        </option>
      </select>
      <ConversationChoice side={props.side} />
    </span>
  );
}
