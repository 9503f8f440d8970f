import { createSignal, Show, type JSX } from 'solid-js';
import type { Query } from '../state/query';
import { provideCommands } from '../state/commands';
import { CommandButton } from './CommandButton';
import { copyText } from './export';

/** Stands above a list of findings, and opens on their joined fix. */
export function FixAll(props: { children: JSX.Element }): JSX.Element {
  const [isShown, setIsShown] = createSignal(false);
  provideCommands(() => [{ title: 'Fix all at once', run: () => setIsShown(true) }]);
  return (
    <div class="fix-all">
      <button class="button small" aria-expanded={isShown()} onClick={() => setIsShown((shown) => !shown)}>
        Fix all at once
      </button>
      <Show when={isShown()}>{props.children}</Show>
    </div>
  );
}

/** Stands in for a fix that was asked for, until it comes or if none does. */
export function FixStatus(props: { answer: Query<unknown> }): JSX.Element {
  return (
    <p class="muted">
      {props.answer.error() ?? (props.answer.isCurrent() ? 'No fix passes on a copy.' : 'Trying it on a copy…')}
    </p>
  );
}

export function RetryButton(props: { message: string }): JSX.Element {
  return (
    <CommandButton
      look="small"
      title="Copy retry message"
      hint={props.message}
      run={() => copyText(props.message, 'the retry message')}
    />
  );
}
