import type { JSX } from 'solid-js';
import type { Command } from '../state/commands';
import { IconButton } from './Icon';

type Step = (direction: 1 | -1) => unknown;

/** The commands that go to the next or previous item. Every pane uses the same keys. */
export const stepCommands = (noun: string, step: Step): Command[] => [
  { title: `Next ${noun}`, keys: ['n', 'F8'], run: () => step(1) },
  { title: `Previous ${noun}`, keys: ['p', 'Shift+F8'], run: () => step(-1) },
];

/** Previous and Next buttons. With `hasKeys`, their labels show the keys of `stepCommands`. */
export function Stepper(props: { noun: string; onStep: Step; hasKeys?: boolean; disabled?: boolean }): JSX.Element {
  const label = (word: string, key: string): string => `${word} ${props.noun}${props.hasKeys ? ` (${key})` : ''}`;
  return (
    <>
      <IconButton icon="up" label={label('Previous', 'p')} disabled={props.disabled} onClick={() => props.onStep(-1)} />
      <IconButton icon="down" label={label('Next', 'n')} disabled={props.disabled} onClick={() => props.onStep(1)} />
    </>
  );
}
