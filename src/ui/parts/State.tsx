import type { JSX } from 'solid-js';
import type { CheckState } from '../../worker/calls/checks';
import { Icon, type IconName } from './Icon';

export const STATE_WORDS: Record<CheckState, string> = {
  passed: 'passed',
  failed: 'failed',
  unchecked: 'not checked',
  rejected: 'fails in a client',
};

export const stateIcon = (state: CheckState): IconName => (state === 'rejected' ? 'warning' : state);

/** A check's state, by icon and word as well as colour. */
export function State(props: { state: CheckState }): JSX.Element {
  return (
    <span class={`state state-${props.state}`}>
      <Icon name={stateIcon(props.state)} />
      {STATE_WORDS[props.state]}
    </span>
  );
}
