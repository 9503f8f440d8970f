import type { JSX } from 'solid-js';
import { attempt } from '../state/toasts';
import { forThisKeyboard } from './commands';
import { pickFiles, takeSources } from './intake';

/** Where an empty pane asks for the run's first source. */
export function PasteZone(props: { label: string }): JSX.Element {
  return (
    <div class="drop-zone">
      <textarea
        aria-label={props.label}
        placeholder={`${props.label}.\nPress ${forThisKeyboard('Ctrl+V')} anywhere, or drop files.`}
        onPaste={(event) => {
          const text = event.clipboardData?.getData('text/plain');
          if (!text) return;
          event.preventDefault();
          attempt(() => takeSources([{ text }]));
        }}
        onInput={(event) => event.isComposing || takeSources([{ text: event.currentTarget.value }])}
      />
      <div class="bar">
        <span class="grow muted">Nothing leaves this browser.</span>
        <button class="button" onClick={pickFiles}>
          Open files
        </button>
      </div>
    </div>
  );
}
