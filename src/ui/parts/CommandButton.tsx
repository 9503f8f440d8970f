import type { JSX } from 'solid-js';
import { provideCommands, type Command } from '../state/commands';
import { attempt } from '../state/toasts';

/** A button that also registers its action as a command. It shows the title unless it has children. */
export function CommandButton(
  props: Command & { look?: 'small' | 'quiet' | 'primary'; hint?: string; disabled?: boolean; children?: JSX.Element },
): JSX.Element {
  provideCommands(() => (props.disabled ? [] : [props]));
  return (
    <button
      class={`button ${props.look ?? ''}`}
      title={props.hint}
      disabled={props.disabled}
      onClick={() => attempt(props.run)}
    >
      {props.children ?? props.title}
    </button>
  );
}
