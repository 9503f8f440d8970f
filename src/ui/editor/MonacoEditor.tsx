import { createEffect, createMemo, on, onCleanup, onMount, type JSX } from 'solid-js';
import { Lines } from '../../core/json/lines';
import type { Range } from '../../core/json/passage';
import { diffText } from '../state/history/changes';
import { moveInHistory } from '../state/undo';
import { provideAssistance } from './assist';
import { EDITOR_OPTIONS, LANGUAGE, leaveOnEscape, monaco } from './monaco';
import type { EditorProps } from './props';

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

/** Many underlined or highlighted lines are hard to read, so only the start of a longer range is marked. */
const MAX_MARKED_LENGTH = 400;
const MARKED_START_LENGTH = 60;

function markedPart({ start, end }: Range): Range {
  return { start, end: end - start > MAX_MARKED_LENGTH ? start + MARKED_START_LENGTH : end };
}

/** Edits only what differs, so that the scroll position and the folding stay. */
function replaceChangedPart(editor: monaco.editor.ICodeEditor, model: monaco.editor.ITextModel, text: string): void {
  const normalized = text.replace(/^\ufeff/, '').replace(/\r\n?|\n/g, model.getEOL());
  const { at, removed, inserted } = diffText(model.getValue(), normalized);
  const range = monaco.Range.fromPositions(model.getPositionAt(at), model.getPositionAt(at + removed.length));
  model.applyEdits([{ range, text: inserted }]);
  // Monaco widens a range that ends inside a surrogate pair or a CRLF.
  if (model.getValue() !== normalized) model.setValue(text);
  editor.setPosition(range.getStartPosition());
}

/** Replaces Monaco's own undo. The page's shortcuts do not cover keyboard layouts without Latin letters. */
function useSessionHistory(editor: monaco.editor.IStandaloneCodeEditor): void {
  const { KeyMod, KeyCode } = monaco;
  const undoKey = KeyMod.CtrlCmd | KeyCode.KeyZ;
  const keys = { undo: [undoKey], redo: [undoKey | KeyMod.Shift, KeyMod.CtrlCmd | KeyCode.KeyY] };
  for (const direction of ['undo', 'redo'] as const) {
    const action = editor.addAction({
      id: `session-${direction}`,
      label: direction,
      keybindings: keys[direction],
      keybindingContext: 'editorTextFocus',
      run: () => moveInHistory(direction),
    });
    onCleanup(() => action.dispose());
  }
}

/** `caret` is the cursor offset in the textarea that Monaco replaces. */
export function MonacoEditor(props: EditorProps & { caret?: number }): JSX.Element {
  let host!: HTMLDivElement;

  onMount(() => {
    const text = createMemo(() => props.text);
    let shown = text();
    const model = monaco.editor.createModel(shown, LANGUAGE);
    const editor = monaco.editor.create(host, { ...EDITOR_OPTIONS, model, readOnly: !props.onInput });
    onCleanup(() => {
      editor.dispose();
      model.dispose();
    });

    // Monaco normalises line endings and hides a BOM, so its offsets differ from those in the text.
    let lines: Lines | undefined;
    const rangeOf = ({ start, end }: Range): monaco.Range => {
      lines ??= new Lines(shown.replace(/\r(?!\n)/g, '\n'));
      const [from, to] = [lines.at(start), lines.at(end)];
      return new monaco.Range(from.line, from.column, to.line, to.column);
    };
    const show = (next: string): void => {
      shown = next;
      lines = undefined;
    };

    let ignoreChanges = false;
    const emitInput = (): void => {
      const typed = model.getValue(undefined, true);
      if (ignoreChanges || typed === shown) return;
      show(typed);
      highlight.clear();
      props.onInput?.(typed);
    };
    model.onDidChangeContent(emitInput);
    editor.onDidCompositionStart(() => (ignoreChanges = true));
    editor.onDidCompositionEnd(() => {
      ignoreChanges = false;
      emitInput();
    });

    const syncText = (): void => {
      if (text() === shown) return;
      show(text());
      ignoreChanges = true;
      if (props.onInput) replaceChangedPart(editor, model, shown);
      else model.setValue(shown);
      ignoreChanges = false;
    };
    createEffect(syncText);
    createEffect(() => editor.updateOptions({ ariaLabel: props.label, placeholder: props.placeholder }));
    createEffect(() => {
      const markers = props.marks?.map((mark) => ({
        ...rangeOf(markedPart(mark)).toJSON(),
        severity: SEVERITIES[mark.severity],
        message: mark.message,
      }));
      if (markers) monaco.editor.setModelMarkers(model, LANGUAGE, markers);
    });

    const dimming = editor.createDecorationsCollection();
    createEffect(() => {
      if (props.dimmed)
        dimming.set(props.dimmed.map((range) => ({ range: rangeOf(range), options: { inlineClassName: 'dimmed' } })));
    });

    const revealAtStart = props.reveal;
    const highlight = editor.createDecorationsCollection();
    const revealed = createMemo(() => props.reveal);
    createEffect(
      on(revealed, (reveal) => {
        if (!reveal) return highlight.clear();
        syncText();
        const range = rangeOf(reveal);
        highlight.set([
          { range: rangeOf(markedPart(reveal)), options: { className: 'revealed', showIfCollapsed: true } },
          { range, options: { linesDecorationsClassName: 'revealed-margin' } },
        ]);
        if (editor.hasTextFocus() && (reveal.isPassive || reveal === revealAtStart)) return;
        editor.setPosition(reveal.isEdit ? range.getEndPosition() : range.getStartPosition());
        editor.revealPositionInCenterIfOutsideViewport(range.getStartPosition(), monaco.editor.ScrollType.Immediate);
      }),
    );

    leaveOnEscape(editor, host);
    useSessionHistory(editor);
    if (props.caret !== undefined) {
      editor.setPosition(model.getPositionAt(props.caret));
      editor.focus();
    }
    if (props.assistant) provideAssistance(editor, model, props.assistant, rangeOf);
  });

  return <div ref={host} class="monaco-host" tabindex="-1" />;
}
