import 'monaco-editor/features/diffEditor/register';
import { createEffect, onCleanup, onMount, type JSX } from 'solid-js';
import { EDITOR_OPTIONS, LANGUAGE, leaveOnEscape, monaco } from '../editor/monaco';

export interface MonacoDiffProps {
  before: string;
  after: string;
  /** Receives the function that goes to the next or previous change. */
  onReady: (step: (direction: 1 | -1) => void) => void;
}

export default function MonacoDiff(props: MonacoDiffProps): JSX.Element {
  let host!: HTMLDivElement;

  onMount(() => {
    const editor = monaco.editor.createDiffEditor(host, {
      ...EDITOR_OPTIONS,
      readOnly: true,
      lineDecorationsWidth: 14,
      ignoreTrimWhitespace: false,
      hideUnchangedRegions: { enabled: true },
      renderOverviewRuler: false,
      hideCursorInOverviewRuler: true,
      renderGutterMenu: false,
      renderSideBySideInlineBreakpoint: 480,
    });
    editor.getOriginalEditor().updateOptions({ ariaLabel: 'Text of A' });
    editor.getModifiedEditor().updateOptions({ ariaLabel: 'Text of B' });
    for (const side of [editor.getOriginalEditor(), editor.getModifiedEditor()]) leaveOnEscape(side, host);
    props.onReady((direction) => editor.goToDiff(direction === 1 ? 'next' : 'previous'));
    onCleanup(() => {
      props.onReady(() => {});
      editor.dispose();
    });

    createEffect(() => {
      const original = monaco.editor.createModel(props.before, LANGUAGE);
      const modified = monaco.editor.createModel(props.after, LANGUAGE);
      const model = editor.createViewModel({ original, modified });
      editor.setModel(model);
      onCleanup(() => {
        editor.setModel(null);
        for (const part of [model, original, modified]) part.dispose();
      });
    });
  });

  return <div ref={host} class="monaco-host" tabindex="-1" />;
}
