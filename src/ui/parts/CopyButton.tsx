import { createComputed, createSignal, on, type JSX } from 'solid-js';
import { copyText } from './export';

/** For a dialog. It shows the result beside itself, because a toast would be behind the dialog. */
export function CopyButton(props: {
  label: string;
  text: string | undefined;
  look?: 'primary' | 'small';
}): JSX.Element {
  const [status, setStatus] = createSignal('');
  const text = (): string | undefined => props.text;
  createComputed(on(text, () => setStatus('')));
  const copy = (): Promise<string> =>
    copyText(props.text ?? '', 'the text').then(
      () => setStatus('Copied.'),
      ({ message }: Error) => setStatus(message),
    );
  return (
    <>
      <span class="muted" role="status">
        {status()}
      </span>
      <button class={`button ${props.look ?? ''}`} disabled={!props.text} onClick={() => void copy()}>
        {props.label}
      </button>
    </>
  );
}
