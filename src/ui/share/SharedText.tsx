import { createResource, createSignal, Show, type JSX } from 'solid-js';
import { LIMITS } from '../../core/limits';
import { isObject } from '../../core/json/value';
import { count } from '../../core/text';

/** Every value of a session's JSON. A text of several lines gets lines of its own, so that it reads as it was pasted. */
function listValues(value: unknown, path: string): string[] {
  if (Array.isArray(value) || isObject(value)) {
    return Object.entries(value).flatMap(([key, item]) => listValues(item, `${path}/${key}`));
  }
  const text = String(value);
  return [text.includes('\n') || path.endsWith('/text') ? `${path}:\n${text}\n` : `${path}: ${text}`];
}

/** Shows the content of the link and the file. It reads the file itself, so it cannot differ from what is shared. */
export function SharedText(props: { file: Blob | undefined }): JSX.Element {
  const [isOpen, setIsOpen] = createSignal(false);
  const [text] = createResource(
    () => isOpen() && props.file,
    async (file) => listValues(JSON.parse(await file.text()), '').join('\n'),
    { initialValue: '' },
  );
  const shown = (): string => (props.file && !text.loading ? text.latest : '');

  return (
    <details class="shared-text" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>Show the text that will be shared</summary>
      <textarea aria-label="Shared text" readOnly rows={10} value={shown().slice(0, LIMITS.sharePreviewCharacters)} />
      <Show when={shown().length > LIMITS.sharePreviewCharacters}>
        <p class="muted">
          These are the first {count(LIMITS.sharePreviewCharacters, 'character')}. Save the session file to read all.
        </p>
      </Show>
    </details>
  );
}
