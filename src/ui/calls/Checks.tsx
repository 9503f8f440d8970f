import { For, Show, type JSX } from 'solid-js';
import { groupBy } from '../../core/collections';
import type { CheckView } from '../../worker/calls/checks';
import type { Detail } from '../../worker/calls/detail';
import { RecipeLink } from '../help/HelpLinks';
import { IconButton } from '../parts/Icon';
import { State } from '../parts/State';
import { CHECK_LABELS } from '../../core/rules/check-labels';
import { OutcomeState } from './OutcomeState';
import { reveal } from './selection';

/** A call's checks, in order. */
export function Checks(props: { checks: CheckView[] }): JSX.Element {
  return (
    <Show when={props.checks.length > 0}>
      <ol class="checks" aria-label="Checks">
        <For each={props.checks}>
          {({ name, field, state }) => (
            <li class={`check-${state}`}>
              <span>
                {CHECK_LABELS[name].title} <code class="muted">{field}</code>
              </span>{' '}
              <State state={state} />
            </li>
          )}
        </For>
      </ol>
    </Show>
  );
}

export function ToolOutcome(props: { detail: Detail }): JSX.Element {
  return (
    <Show when={props.detail.outcome}>
      {(outcome) => (
        <p class="tool-outcome">
          <span class="muted">Tool:</span> <OutcomeState outcome={outcome()} />{' '}
          {props.detail.duration && `in ${props.detail.duration} `}
          <code>{props.detail.errorText}</code>
        </p>
      )}
    </Show>
  );
}

/** Checks that have the same reason share one line. */
export function Reasons(props: { checks: CheckView[] }): JSX.Element {
  const unchecked = (): CheckView[] => props.checks.filter(({ reason }) => reason);
  return (
    <Show when={unchecked().length > 0}>
      <h3 class="label reasons-title">
        {unchecked().some(({ state }) => state === 'rejected') ? 'Why not passed' : 'Why not checked'}
      </h3>
      <dl class="reasons">
        <For each={[...groupBy(unchecked(), ({ reason }) => reason)]}>
          {([reason, checks]) => (
            <>
              <dt>
                <For each={checks}>{({ name }) => <div>{CHECK_LABELS[name].title}</div>}</For>
              </dt>
              <dd>
                {reason} <Show when={checks[0].recipe}>{(recipe) => <RecipeLink recipe={recipe()} />}</Show>
                <Show when={checks[0].span}>
                  <IconButton icon="locate" label="Show where" onClick={() => reveal(checks[0].span)} />
                </Show>
              </dd>
            </>
          )}
        </For>
      </dl>
    </Show>
  );
}
