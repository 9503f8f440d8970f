import './slots.css';
import { Show, splitProps, type JSX } from 'solid-js';
import { Editor } from '../editor/Editor';
import type { EditorProps } from '../editor/props';
import { IconButton } from '../parts/Icon';
import { readFile } from '../shell/intake';
import { attempt } from '../state/toasts';

interface SlotProps extends EditorProps {
  /** Its field in the session, by which a drop finds it. */
  name: string;
  /** Replaces the whole text, and offers to undo that. */
  onReplace: (text: string) => void;
  /** Beside the title. */
  status?: JSX.Element;
  /** Under the editor. */
  children?: JSX.Element;
}

/** A column with one editor, for hand-pasted text. */
export function Slot(props: SlotProps): JSX.Element {
  const [own, editor] = splitProps(props, ['name', 'onReplace', 'status', 'children']);
  let picker!: HTMLInputElement;
  return (
    <section class="column slot" aria-label={`${props.label} column`} data-slot={own.name}>
      <div class="bar">
        <h2 class="clip">{props.label}</h2>
        {own.status}
        <span class="grow" />
        <IconButton icon="folder" label={`Open a file in ${props.label}`} onClick={() => picker.click()} />
        <Show when={props.text !== ''}>
          <IconButton icon="close" label={`Clear ${props.label}`} onClick={() => own.onReplace('')} />
        </Show>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={() => {
            const file = picker.files?.[0];
            picker.value = '';
            if (file) attempt(async () => own.onReplace(await readFile(file)));
          }}
        />
      </div>
      <Editor {...editor} />
      {own.children}
    </section>
  );
}
