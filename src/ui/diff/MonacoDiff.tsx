import 'monaco-editor/features/diffEditor/register';
import { createEffect, onCleanup, onMount, type JSX } from 'solid-js';
import { EDITOR_OPTIONS, LANGUAGE, monaco } from '../editor/monaco';

export default function MonacoDiff(props: { before: string; after: string }): JSX.Element {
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
    onCleanup(() => editor.dispose());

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

  return <div ref={host} class="monaco-host" />;
}
