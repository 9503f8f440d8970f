import { Show, type JSX } from 'solid-js';
import { describeUsage, formatDuration } from '../../core/transcript/describe';
import type { TurnView } from '../../worker/conversation/outline';
import { Icon } from '../parts/Icon';

/** The facts about one reply that the input has. */
export function TurnHeading(props: { turn: TurnView }): JSX.Element {
  return (
    <p class="turn-facts">
      <b>
        Turn {props.turn.number}
        {props.turn.choice !== undefined && `, choice ${props.turn.choice + 1}`}
      </b>
      <Show when={props.turn.model}>{(model) => <span>{model()}</span>}</Show>
      <Show when={props.turn.stop}>
        {(stop) => (
          <span title="Stop reason" classList={{ 'abnormal-stop': !stop().isNormal }}>
            <Show when={!stop().isNormal}>
              <Icon name="warning" label="warning" />
            </Show>
            {stop().reason}
          </span>
        )}
      </Show>
      <Show when={props.turn.usage}>{(usage) => <span>{describeUsage(usage())}</span>}</Show>
      <Show when={props.turn.durationMs}>{(duration) => <span>{formatDuration(duration())}</span>}</Show>
    </p>
  );
}
