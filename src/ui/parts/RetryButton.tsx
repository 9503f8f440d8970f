import type { JSX } from 'solid-js';
import { CommandButton } from './CommandButton';
import { copyText } from './export';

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
