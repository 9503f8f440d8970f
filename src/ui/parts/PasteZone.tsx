import { batch, Show, type JSX } from 'solid-js';
import type { Session } from '../../core/session/session';
import { session, setSession } from '../state/session';
import { attempt } from '../state/toasts';

interface PasteZoneProps {
  label: string;
  /** Where the session keeps the typed text until it is submitted. */
  draft: keyof Session['drafts'];
  /** The placeholder's second line. */
  hint: string;
  /** Shown at the bottom, next to the buttons. */
  children: JSX.Element;
  onText: (text: string) => unknown;
  onOpen: () => unknown;
}

/** The text field of an empty pane. Pasted text is submitted immediately, and typed text with a button. */
export function PasteZone(props: PasteZoneProps): JSX.Element {
  const typed = (): string => session.drafts[props.draft].trim();
  const submit = (): unknown =>
    batch(() => {
      const { draft } = props;
      const result = props.onText(typed());
      setSession('drafts', draft, '');
      return result;
    });
  return (
    <div class="drop-zone">
      <textarea
        aria-label={props.label}
        placeholder={`${props.label}.\n${props.hint}`}
        spellcheck={false}
        value={session.drafts[props.draft]}
        onInput={(event) => setSession('drafts', props.draft, event.currentTarget.value)}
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
          <button class="button primary" onClick={() => attempt(submit)}>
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
