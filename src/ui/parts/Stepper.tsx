import type { JSX } from 'solid-js';
import type { Command } from '../state/commands';
import { IconButton } from './Icon';

type Step = (direction: 1 | -1) => unknown;

/** The keys that walk through whatever a pane has found. They are the same in every pane. */
export const stepCommands = (noun: string, step: Step): Command[] => [
  { title: `Next ${noun}`, keys: ['n', 'F8'], run: () => step(1) },
  { title: `Previous ${noun}`, keys: ['p', 'Shift+F8'], run: () => step(-1) },
];

/** Buttons to the previous and the next. `hasKeys` names the keys of `stepCommands` in their labels. */
export function Stepper(props: { noun: string; onStep: Step; hasKeys?: boolean; disabled?: boolean }): JSX.Element {
  return (
    <>
      <IconButton
        icon="up"
        label={`Previous ${props.noun}${props.hasKeys ? ' (p)' : ''}`}
        disabled={props.disabled}
        onClick={() => props.onStep(-1)}
      />
      <IconButton
        icon="down"
        label={`Next ${props.noun}${props.hasKeys ? ' (n)' : ''}`}
        disabled={props.disabled}
        onClick={() => props.onStep(1)}
      />
    </>
  );
}
