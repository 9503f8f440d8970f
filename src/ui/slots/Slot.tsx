import './slots.css';
import { Show, splitProps, type JSX } from 'solid-js';
import { Editor } from '../editor/Editor';
import type { EditorProps } from '../editor/props';
import { pickFiles, readFile } from '../parts/files';
import { IconButton } from '../parts/Icon';

interface SlotProps extends EditorProps {
  /** Written to `data-slot`, so that a dropped file goes to this editor. */
  name: string;
  /** Replaces all the text, and offers to undo that. */
  onReplace: (text: string) => void;
  /** Beside the title. */
  status?: JSX.Element;
  isInert?: boolean;
  /** Under the editor. */
  children?: JSX.Element;
}

/** A column with one editor, for pasted text. */
export function Slot(props: SlotProps): JSX.Element {
  const [own, editor] = splitProps(props, ['name', 'onReplace', 'status', 'isInert', 'children']);
  const open = (): void => pickFiles('one', async ([file]) => file && own.onReplace(await readFile(file)));
  return (
    <section class="column slot" aria-label={`${props.label} column`} data-slot={own.name} inert={own.isInert}>
      <div class="bar">
        <h2 class="clip">{props.label}</h2>
        {own.status}
        <span class="grow" />
        <IconButton icon="folder" label={`Open a file in ${props.label}`} onClick={open} />
        <Show when={props.text !== ''}>
          <IconButton icon="close" label={`Clear ${props.label}`} onClick={() => own.onReplace('')} />
        </Show>
      </div>
      <Editor {...editor} />
      {own.children}
    </section>
  );
}
