import type { JSX } from 'solid-js';
import type { Check } from '../../core/rules/checks';
import { Icon } from './Icon';

export const STATE_WORDS: Record<Check['state'], string> = {
  passed: 'passed',
  failed: 'failed',
  unchecked: 'not checked',
};

/** A check's state, by icon and word as well as colour. */
export function State(props: { state: Check['state'] }): JSX.Element {
  return (
    <span class={`state state-${props.state}`}>
      <Icon name={props.state} />
      {STATE_WORDS[props.state]}
    </span>
  );
}
