import { createMemo, For, Show, type JSX } from 'solid-js';
import type { CheckPaneName } from '../../core/panes/check';
import { count } from '../../core/text';
import type { CheckResponse, CheckRequest, VerdictView } from '../../worker/panes/check';
import type { Assistant } from '../editor/props';
import { ask, TextInput } from '../engine';
import { Columns } from '../parts/Columns';
import { Failure } from '../parts/Failure';
import { Icon, type IconName } from '../parts/Icon';
import { RetryButton } from '../parts/RetryButton';
import { State } from '../parts/State';
import { EditorFindings } from '../slots/EditorFindings';
import { createReview } from '../slots/review';
import { Slot } from '../slots/Slot';
import { createQuery } from '../state/query';
import { fillPane } from '../state/edits';
import { session, setSession } from '../state/session';
import { EXAMPLES } from './examples';
import { SchemaSlot } from './SchemaSlot';
import { setText, SLOTS, slotText } from './slots';

function summaryOf({ errors, warnings, verdicts }: CheckResponse): string {
  const suffix = warnings > 0 ? ` · ${count(warnings, 'warning')}` : '';
  if (errors > 0) return count(errors, 'error') + suffix;
  const labels = (wanted: VerdictView['state']): string =>
    verdicts.flatMap(({ state, label }) => (state === wanted ? label : [])).join(' and ');
  if (labels('failed')) return `Fails ${labels('failed')}${suffix}`;
  return (labels('passed') ? `Passes ${labels('passed')}` : 'Not checked') + suffix;
}

function iconOf({ errors, warnings, verdicts }: CheckResponse): IconName {
  if (errors + warnings > 0) return errors > 0 ? 'error' : 'warning';
  return verdicts.some(({ state }) => state === 'passed') ? 'passed' : 'unchecked';
}

/** A pasted value next to its schemas, checked as the user types. */
function CheckPane({ pane }: { pane: CheckPaneName }): JSX.Element {
  const [valueSlot, ...schemaSlots] = SLOTS[pane];
  const value = (): string => session[pane].value;
  const request = createMemo((): [CheckRequest, ...TextInput[]] => [
    { pane, tool: session.view.tool, valueIndex: session.view.valueIndex },
    ...SLOTS[pane].map(({ name }) => new TextInput(`${pane}.${name}`, slotText(pane, name))),
  ]);
  const query = createQuery(request, (args) => ask('check', 'check', ...args));
  const current = (): CheckResponse | undefined => (query.isCurrent() ? query.value() : undefined);
  const review = createReview(
    query,
    value,
    (text) => setText(pane, 'value', text),
    (id) => ask('check', 'fixes', id, ...request()),
  );
  const assistant: Assistant = {
    complete: (text, offset) => ask('check', 'complete', text, offset, ...request()),
    describe: (text, offset) => ask('check', 'describe', text, offset, ...request()),
    fixes: review.quickFixes,
  };

  return (
    <Columns id={pane} widths={pane === 'arguments' ? [0.4, 0.3, 0.3] : [0.55, 0.45]}>
      <Slot
        {...valueSlot}
        text={value()}
        onInput={review.onInput}
        onReplace={(text) => fillPane(pane, { value: text })}
        marks={review.marks()}
        reveal={review.revealed()}
        assistant={assistant}
        status={
          <span class="verdict" data-testid="verdict-json" data-state={current()?.json}>
            <code class="muted">JSON</code> <State state={query.value()?.json ?? 'unchecked'} />
          </span>
        }
      >
        <div class="slot-findings">
          <div class="bar">
            <Show when={query.value()}>{(checked) => <Icon name={iconOf(checked())} />}</Show>
            <p
              class="grow clip"
              role="status"
              data-testid={`${pane}-summary`}
              data-errors={current()?.errors}
              data-places={review.marks()?.length}
              data-verdicts={current()
                ?.verdicts.map(({ state }) => state)
                .join(' ')}
            >
              <Show when={query.value()} fallback={query.error() ? 'Not checked' : 'Checking…'}>
                {(response) => <>{summaryOf(response())}</>}
              </Show>
            </p>
            <Show when={(query.value()?.toolNames.length ?? 0) > 1}>
              <select aria-label="Tool" onChange={(event) => setSession('view', 'tool', event.currentTarget.value)}>
                <For each={query.value()?.toolNames}>
                  {(name) => <option value={name} selected={name === query.value()?.tool} textContent={name} />}
                </For>
              </select>
            </Show>
            <Show when={(query.value()?.valueLabels.length ?? 0) > 1}>
              <select
                aria-label={pane === 'arguments' ? 'Call to check' : 'Result to check'}
                onChange={(event) => setSession('view', 'valueIndex', event.currentTarget.selectedIndex)}
              >
                <For each={query.value()?.valueLabels}>
                  {(label, index) => <option selected={index() === query.value()?.valueIndex} textContent={label} />}
                </For>
              </select>
            </Show>
            <Show when={query.value()?.retry}>{(message) => <RetryButton message={message()} />}</Show>
          </div>
          <div class="scroll">
            <Failure queries={[query]} />
            <EditorFindings review={review} />
            <Show when={value() !== '' && schemaSlots.every(({ name }) => slotText(pane, name) === '')}>
              <p class="hint">To check this value, paste its schema or its tool definition.</p>
            </Show>
            <Show when={Object.values(session[pane]).every((text) => text === '')}>
              <div class="hint">
                <p>
                  Paste a value and a schema, in either order. Text pasted outside the editors goes to the matching
                  editor.
                </p>
                <button class="button" onClick={() => fillPane(pane, EXAMPLES[pane])}>
                  Show an example
                </button>
              </div>
            </Show>
          </div>
        </div>
        <p class="footnote" textContent={query.value()?.description ?? ''} />
      </Slot>
      <For each={schemaSlots}>
        {(spec, index) => <SchemaSlot pane={pane} spec={spec} index={index()} query={query} review={review} />}
      </For>
    </Columns>
  );
}

export const ArgumentsPane = (): JSX.Element => <CheckPane pane="arguments" />;
export const ResultPane = (): JSX.Element => <CheckPane pane="result" />;
