import type { editor } from 'monaco-editor/editor';
import type { Range } from '../../core/json/passage';
import type { Mark } from '../../worker/marks';

export interface EditorProps {
  label: string;
  text: string;
  /** Without it the text is read-only. It is not called in the middle of an IME composition. */
  onInput?: (text: string) => void;
  placeholder?: string;
  /** Offsets count in `text`. Pass undefined while a new answer is awaited, and the old marks stay. */
  marks?: readonly Mark[];
  /** Greyed out, such as text that was passed over. */
  dimmed?: readonly Range[];
  /** Brought into view and highlighted whenever it changes. A passive one does not move an editor that has the focus. */
  reveal?: Range & { isPassive?: boolean };
  /** Called once Monaco has taken over, within the editor's reactive scope. */
  onMonaco?: (editor: editor.IStandaloneCodeEditor) => void;
}
