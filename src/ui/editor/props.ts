import type { Range } from '../../core/json/passage';
import type { Completion, Hover } from '../../core/panes/assist';
import type { TextEdit } from '../../core/panes/edit';
import type { Mark } from '../../worker/marks';

/** Completion, hover and quick fixes. They are available once Monaco has loaded. */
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
  /** Offsets count in `text`. While it is undefined, Monaco keeps the previous marks. */
  marks?: readonly Mark[];
  /** Ranges shown in grey, such as text that the readers skipped. */
  dimmed?: readonly Range[];
  /**
   * Scrolled into view and highlighted when it changes. With `isPassive`, a focused editor does not scroll. With
   * `isEdit`, the cursor goes to its end.
   */
  reveal?: Range & { isPassive?: boolean; isEdit?: boolean };
  assistant?: Assistant;
}
