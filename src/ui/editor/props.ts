import type { Range } from '../../core/json/passage';
import type { Completion, Hover } from '../../core/panes/assist';
import type { TextEdit } from '../../core/panes/edit';
import type { Mark } from '../../worker/marks';

/** Help that an editor offers once Monaco has taken over. */
export interface Assistant {
  complete?: (text: string, offset: number) => Promise<Completion | undefined>;
  describe?: (text: string, offset: number) => Promise<Hover | undefined>;
  /** The quick fixes for the marks that are at the cursor. */
  fixes: (isAtCursor: (mark: Range) => boolean) => Promise<TextEdit[]>;
}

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
  assistant?: Assistant;
}
