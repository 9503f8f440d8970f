import './conversation.css';
import { createComputed, createMemo, createSignal, Show, type JSX } from 'solid-js';
import { conversationRow } from '../../core/session/row-id';
import { selectedRow, selectRow } from '../calls/selection';
import { ask } from '../engine';
import { Failure } from '../parts/Failure';
import { Stepper } from '../parts/Stepper';
import { overview } from '../state/overview';
import { createQuery } from '../state/query';
import { runInput } from '../state/session';
import { Transcript } from './Transcript';

/** Shows the conversation of the selected row. */
export default function ConversationView(): JSX.Element {
  const row = createMemo(() => (overview.isCurrent() ? selectedRow() : undefined));
  const located = createQuery(
    () => {
      const index = row();
      return index === undefined ? undefined : { run: runInput(), index };
    },
    ({ run, index }) => ask('conversation', 'locateRow', run, index),
  );
  const [requested, setRequested] = createSignal<number>();
  // A row that has no conversation, such as Summary, leaves the view where it is.
  createComputed(() => located.isCurrent() && setRequested((before) => located.value()?.conversation ?? before ?? 0));

  const loaded = createQuery(
    () => {
      const index = requested();
      return index === undefined ? undefined : { run: runInput(), index };
    },
    async ({ run, index }) => ({ run, outline: await ask('conversation', 'outline', run, index) }),
  );
  // An older run's entries cannot be loaded, because the worker keeps only the latest analysis.
  const shown = createMemo(() => (loaded.value()?.run === runInput() ? loaded.value() : undefined));

  function step(direction: 1 | -1): void {
    const { conversation = 0, conversationCount = 1 } = shown()?.outline ?? {};
    selectRow(conversationRow((conversation + direction + conversationCount) % conversationCount));
  }

  return (
    <section class="column conversation" aria-label="Conversation" data-testid="conversation">
      <Show when={shown()?.outline.label}>
        {(label) => (
          <div class="bar conversation-title">
            <Show when={shown()?.outline.isSubagent}>
              <span class="subagent-tag">Subagent</span>
            </Show>
            <h2 class="grow clip" title={label()} textContent={label()} />
            <Stepper noun="conversation" onStep={step} disabled={shown()?.outline.conversationCount === 1} />
          </div>
        )}
      </Show>
      <Show when={shown()} keyed fallback={<Failure queries={[located, loaded]} />}>
        {({ run, outline }) => (
          <Transcript
            run={run}
            outline={outline}
            selectedEntry={located.value()?.conversation === outline.conversation ? located.value()?.entry : undefined}
          />
        )}
      </Show>
    </section>
  );
}
