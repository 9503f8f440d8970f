import { createMemo, For, Show, type JSX } from 'solid-js';
import type { CheckPaneName as PaneName } from '../../core/panes/check';
import { count } from '../../core/text';
import type { CheckResponse, CheckRequest } from '../../worker/panes/check';
import type { Assistant } from '../editor/props';
import { ask, TextInput } from '../engine';
import { Columns } from '../parts/Columns';
import { Failure } from '../parts/Failure';
import { Icon, type IconName } from '../parts/Icon';
import { RetryButton } from '../parts/RetryButton';
import { State } from '../parts/State';
import { Findings } from '../slots/Findings';
import { createReview } from '../slots/review';
import { Slot } from '../slots/Slot';
import { createQuery } from '../state/query';
import { fillPane } from '../state/edits';
import { session, setSession } from '../state/session';
import { EXAMPLES } from './examples';
import { SchemaSlot } from './SchemaSlot';
import { setText, SLOTS, textsOf } from './slots';

function summaryOf({ errors, warnings, verdicts }: CheckResponse): string {
  const passed = verdicts.filter(({ state }) => state === 'passed').map(({ label }) => label);
  const others = warnings > 0 ? ` · ${count(warnings, 'warning')}` : '';
  if (errors > 0) return count(errors, 'error') + others;
  return (passed.length > 0 ? `Passes ${passed.join(' and ')}` : 'Not checked') + others;
}

function iconOf({ errors, warnings, verdicts }: CheckResponse): IconName {
  if (errors + warnings > 0) return errors > 0 ? 'error' : 'warning';
  return verdicts.some(({ state }) => state === 'passed') ? 'passed' : 'unchecked';
}

/** A hand-pasted value beside its schemas, checked as the user types. */
function CheckPane({ pane }: { pane: PaneName }): JSX.Element {
  const [valueSlot, ...schemaSlots] = SLOTS[pane];
  const value = (): string => textsOf(pane).value!;
  const question = createMemo((): [CheckRequest, ...TextInput[]] => [
    { pane, labels: schemaSlots.map(({ label }) => label), tool: session.view.tool },
    ...SLOTS[pane].map(({ name }) => new TextInput(`${pane}.${name}`, textsOf(pane)[name]!)),
  ]);
  const answer = createQuery(question, (asked) => ask('check', 'check', ...asked));
  const current = (): CheckResponse | undefined => (answer.isCurrent() ? answer.value() : undefined);
  const review = createReview(
    answer,
    value,
    (text) => setText(pane, 'value', text),
    (which) => ask('check', 'fix', which, ...question()),
  );
  const assistant: Assistant = {
    complete: (text, offset) => ask('check', 'complete', text, offset, ...question()),
    describe: (text, offset) => ask('check', 'describe', text, offset, ...question()),
    fixes: review.fixes,
  };

  return (
    <Columns id={pane} widths={pane === 'arguments' ? [0.4, 0.3, 0.3] : [0.55, 0.45]}>
      <Slot
        {...valueSlot}
        text={value()}
        onInput={review.type}
        onReplace={(text) => fillPane(pane, { value: text })}
        marks={review.marks()}
        reveal={review.revealed()}
        assistant={assistant}
        status={
          <span class="verdict" data-testid="verdict-json" data-state={current()?.json}>
            <code class="muted">JSON</code> <State state={answer.value()?.json ?? 'unchecked'} />
          </span>
        }
      >
        <div class="slot-findings">
          <div class="bar">
            <Show when={answer.value()}>{(checked) => <Icon name={iconOf(checked())} />}</Show>
            <p
              class="grow clip"
              role="status"
              data-testid={`${pane}-summary`}
              data-errors={current()?.errors}
              data-places={current()?.marks.length}
              data-verdicts={current()
                ?.verdicts.map(({ state }) => state)
                .join(' ')}
            >
              {answer.value() ? summaryOf(answer.value()!) : answer.error() ? 'Not checked' : 'Checking…'}
            </p>
            <Show when={(answer.value()?.toolNames.length ?? 0) > 1}>
              <select aria-label="Tool" onChange={(event) => setSession('view', 'tool', event.currentTarget.value)}>
                <For each={answer.value()!.toolNames}>
                  {(name) => <option value={name} selected={name === answer.value()!.tool} textContent={name} />}
                </For>
              </select>
            </Show>
            <Show when={answer.value()?.retry}>{(message) => <RetryButton message={message()} />}</Show>
          </div>
          <div class="scroll">
            <Failure queries={[answer]} />
            <Findings review={review} />
            <Show when={Object.values(textsOf(pane)).every((text) => text === '')}>
              <div class="hint">
                <p>Paste a value and a schema, in either order. Outside the editors, each finds its own place.</p>
                <button class="button" onClick={() => fillPane(pane, EXAMPLES[pane])}>
                  Show an example
                </button>
              </div>
            </Show>
          </div>
        </div>
        <p class="footnote" textContent={answer.value()?.description ?? ''} />
      </Slot>
      <For each={schemaSlots}>
        {(spec, index) => <SchemaSlot pane={pane} spec={spec} index={index()} answer={answer} review={review} />}
      </For>
    </Columns>
  );
}

export const ArgumentsPane = (): JSX.Element => <CheckPane pane="arguments" />;
export const ResultPane = (): JSX.Element => <CheckPane pane="result" />;
