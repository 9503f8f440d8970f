import { For, Show, type JSX } from 'solid-js';
import type { CheckView } from '../../worker/calls/detail';
import { IconButton } from '../parts/Icon';
import { State } from '../parts/State';
import { reveal } from './selection';

/** A call's checks, in order. */
export function Checks(props: { checks: CheckView[] }): JSX.Element {
  return (
    <Show when={props.checks.length > 0}>
      <ol class="checks" aria-label="Checks">
        <For each={props.checks}>
          {({ label, state }) => (
            <li class={`check-${state}`}>
              <code>{label}</code> <State state={state} />
            </li>
          )}
        </For>
      </ol>
    </Show>
  );
}

export function Reasons(props: { checks: CheckView[] }): JSX.Element {
  const unchecked = (): CheckView[] => props.checks.filter(({ reason }) => reason);
  return (
    <Show when={unchecked().length > 0}>
      <h3 class="label reasons-title">Why not checked</h3>
      <dl class="reasons">
        <For each={unchecked()}>
          {({ label, reason, span }) => (
            <>
              <dt>
                <code>{label}</code>
              </dt>
              <dd>
                {reason}
                <Show when={span}>
                  <IconButton icon="locate" label="Show where" onClick={() => reveal(span)} />
                </Show>
              </dd>
            </>
          )}
        </For>
      </dl>
    </Show>
  );
}
