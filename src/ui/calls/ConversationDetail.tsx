import { Show, type JSX } from 'solid-js';
import type { ConversationView } from '../../worker/calls/conversation';
import { ConversationCounts } from './ListRows';

/** What the details show for a conversation, above its findings. */
export function ConversationDetail(props: { view: ConversationView }): JSX.Element {
  return (
    <div class="conversation-detail">
      <ConversationCounts view={props.view} />
      <Show when={props.view.source}>
        <p class="muted">
          Starts in {props.view.source}, line {props.view.line}
        </p>
      </Show>
      <Show when={props.view.prompt}>
        <h3 class="label">First user message</h3>
        <p>{props.view.prompt}</p>
      </Show>
    </div>
  );
}
