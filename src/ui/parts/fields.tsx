import type { JSX } from 'solid-js';
import { provideCommands } from '../state/commands';

export function Toggle(props: {
  label: string;
  hint?: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="toggle" title={props.hint}>
      <input type="checkbox" checked={props.isOn} onChange={(event) => props.onChange(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

/** A search field above a list. `/` focuses it, and the down arrow moves the focus to the list. */
export function SearchField(props: {
  label: string;
  hint?: string;
  /** For a second field in one pane. */
  shortcut?: string;
  value?: string;
  onInput: (text: string) => void;
  onEnter?: (direction: 1 | -1) => void;
}): JSX.Element {
  let field!: HTMLInputElement;
  provideCommands(() => [{ title: props.label, keys: [props.shortcut ?? '/'], run: () => field.select() }]);
  return (
    <input
      ref={field}
      class="grow"
      type="search"
      placeholder={props.label}
      aria-label={props.label}
      title={props.hint}
      value={props.value ?? ''}
      onInput={() => props.onInput(field.value)}
      onKeyDown={(event) => {
        if (event.isComposing) return;
        if (event.key === 'Enter') props.onEnter?.(event.shiftKey ? -1 : 1);
        if (event.key !== 'ArrowDown') return;
        event.preventDefault();
        field.closest('.column')?.querySelector<HTMLElement>('.virtual, .feed > [tabindex="0"]')?.focus();
      }}
    />
  );
}

/** Takes the focus and calls `onDone` once, on Enter or blur. Escape or a blank name gives undefined. */
export function RenameField(props: { label: string; name: string; onDone: (name?: string) => void }): JSX.Element {
  let isDone = false;
  function finish(name: string): void {
    if (isDone) return;
    isDone = true;
    props.onDone(name.trim() || undefined);
  }
  return (
    <input
      ref={(input) => queueMicrotask(() => input.select())}
      class="rename"
      aria-label={props.label}
      value={props.name}
      onBlur={(event) => finish(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
        event.preventDefault();
        finish(event.key === 'Enter' ? event.currentTarget.value : '');
      }}
    />
  );
}
