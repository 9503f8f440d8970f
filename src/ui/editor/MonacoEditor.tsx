import { createEffect, createMemo, on, onCleanup, onMount, type JSX } from 'solid-js';
import { Lines } from '../../core/json/lines';
import type { Range } from '../../core/json/passage';
import { provideAssistance } from './assist';
import { EDITOR_OPTIONS, LANGUAGE, leaveOnEscape, monaco } from './monaco';
import type { EditorProps } from './props';

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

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

    createEffect(() => {
      if (text() === shown) return;
      show(text());
      ignoreChanges = true;
      // Apply it as an edit, so that Undo restores the previous text.
      if (props.onInput) {
        model.pushStackElement();
        const edit = { range: model.getFullModelRange(), text: shown.replace(/^\ufeff/, '') };
        model.pushEditOperations(null, [edit], () => null);
        model.pushStackElement();
        editor.setPosition({ lineNumber: 1, column: 1 });
      } else model.setValue(shown);
      ignoreChanges = false;
    });
    createEffect(() => editor.updateOptions({ ariaLabel: props.label, placeholder: props.placeholder }));
    createEffect(() => {
      const markers = props.marks?.map((mark) => ({
        ...rangeOf(mark).toJSON(),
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
        const range = rangeOf(reveal);
        highlight.set([{ range, options: { className: 'revealed', showIfCollapsed: true } }]);
        if (editor.hasTextFocus() && (reveal.isPassive || reveal === revealAtStart)) return;
        editor.setPosition(range.getStartPosition());
        editor.revealPositionInCenterIfOutsideViewport(range.getStartPosition(), monaco.editor.ScrollType.Immediate);
      }),
    );

    leaveOnEscape(editor, host);
    if (props.caret !== undefined) {
      editor.setPosition(model.getPositionAt(props.caret));
      editor.focus();
    }
    if (props.assistant) provideAssistance(editor, model, props.assistant, rangeOf);
  });

  return <div ref={host} class="monaco-host" tabindex="-1" />;
}
