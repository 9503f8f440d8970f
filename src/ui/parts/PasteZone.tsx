import { createSignal, Show, type JSX } from 'solid-js';
import { attempt } from '../state/toasts';

interface PasteZoneProps {
  label: string;
  /** The placeholder's second line. */
  hint: string;
  /** Shown at the bottom, next to the buttons. */
  children: JSX.Element;
  onText: (text: string) => unknown;
  onOpen: () => unknown;
}

/** The text field of an empty pane. Pasted text is submitted immediately, and typed text with a button. */
export function PasteZone(props: PasteZoneProps): JSX.Element {
  const [typed, setTyped] = createSignal('');
  return (
    <div class="drop-zone">
      <textarea
        aria-label={props.label}
        placeholder={`${props.label}.\n${props.hint}`}
        spellcheck={false}
        onInput={(event) => setTyped(event.currentTarget.value.trim())}
        onPaste={(event) => {
          const text = event.clipboardData?.getData('text/plain');
          if (!text || typed()) return;
          event.preventDefault();
          attempt(() => props.onText(text));
        }}
      />
      <div class="bar">
        <span class="grow muted">{props.children}</span>
        <Show when={typed()}>
          <button class="button primary" onClick={() => attempt(() => props.onText(typed()))}>
            Read this text
          </button>
        </Show>
        <button class="button" onClick={() => attempt(props.onOpen)}>
          Open files
        </button>
      </div>
    </div>
  );
}
