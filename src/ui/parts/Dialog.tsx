import './dialog.css';
import { onCleanup, onMount, type JSX } from 'solid-js';
import { Icon, IconButton } from './Icon';
import { LoadFailure } from './LoadFailure';

/** A modal that is open for as long as it is rendered. */
export function Dialog(props: {
  title: string;
  class?: string;
  onClose: () => void;
  children: JSX.Element;
}): JSX.Element {
  let dialog!: HTMLDialogElement;
  onMount(() => dialog.showModal());
  // `close()` returns the focus to where it was. Removing the element does not.
  onCleanup(() => dialog.close());
  return (
    <dialog
      ref={dialog}
      class={`dialog ${props.class ?? ''}`}
      aria-label={props.title}
      onClose={() => props.onClose()}
      onMouseDown={(event) => event.target === dialog && dialog.close()}
    >
      <div class="bar">
        <h2 class="grow">{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.close()} />
      </div>
      {/* The same notice on the page is not reachable behind a modal. */}
      <LoadFailure />
      <div class="dialog-body">{props.children}</div>
    </dialog>
  );
}

/** A warning inside a dialog. */
export const Notice = (props: { text: string }): JSX.Element => (
  <p class="notice" role="alert">
    <Icon name="warning" />
    {props.text}
  </p>
);
