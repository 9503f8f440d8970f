import { createComputed, createMemo, createSignal, Match, on, Switch, type Component, type JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { assertRunSize, LIMITS } from '../../core/limits';
import { isBusy } from '../engine';
import { createDelayedEffect } from '../state/delayed-effect';
import { attempt } from '../state/toasts';
import { restored, withUndoOffer } from '../state/undo';
import { Code } from './Code';
import type { EditorProps } from './props';

/** Above these sizes, Monaco blocks the page for longer than the analysis takes. */
const MAX_EDITABLE = { characters: LIMITS.editorCharacters, lineLength: 300_000, inPlainField: 50_000 };
const MONACO_DELAY_MS = 50;

const [loaded, setLoaded] = createSignal<Component<EditorProps & { caret?: number }>>();

/** Running all of Monaco's modules at once blocks the page, so its lower layers load first, each in its own task. */
async function loadMonaco(): Promise<void> {
  await import('monaco-editor/editor/common/model/textModel');
  await import('monaco-editor/editor/browser/widget/codeEditor/codeEditorWidget');
  await import('monaco-editor/platform/list/browser/listService');
  await import('monaco-editor/editor');
  const { MonacoEditor } = await import('./MonacoEditor');
  setLoaded(() => MonacoEditor);
}

export function fitsMonaco(text: string): boolean {
  if (text.length > MAX_EDITABLE.characters) return false;
  for (let at = 0; text.length - at > MAX_EDITABLE.lineLength;) {
    const lineStart = text.lastIndexOf('\n', at + MAX_EDITABLE.lineLength) + 1;
    if (lineStart <= at) return false;
    at = lineStart;
  }
  return true;
}

/** The range to show: the one that the pane asks for, except directly after Undo or Redo has changed this text. */
function createReveal(props: EditorProps): () => EditorProps['reveal'] {
  const [reveal, setReveal] = createSignal<EditorProps['reveal']>();
  const requested = createMemo(() => props.reveal);
  const change = (): EditorProps['reveal'] => (restored()?.text === props.text ? restored()?.range : undefined);
  createComputed(on(requested, (range) => change() || setReveal(range)));
  createComputed(
    on(
      () => props.text,
      () => reveal()?.isEdit && !change() && setReveal(undefined),
    ),
  );
  createComputed(on(change, (range) => range && setReveal({ ...range, isEdit: true })));
  return reveal;
}

/** Shows a textarea first, and Monaco once it is needed and has loaded. Text that is too large for Monaco gets a paged view. */
export function Editor(props: EditorProps): JSX.Element {
  const fits = createMemo(() => fitsMonaco(props.text));
  const [isComposing, setIsComposing] = createSignal(false);
  const reveal = createReveal(props);
  let field: HTMLTextAreaElement | undefined;

  // Monaco is most of the download and is slow to start, so it waits for the verdict, and for a use of this editor.
  const [wasFocused, setWasFocused] = createSignal(false);
  const isUsed = createMemo((was: boolean) => was || props.text !== '' || wasFocused(), false);
  const shouldLoad = (): boolean => !loaded() && !isBusy() && fits() && isUsed();
  createDelayedEffect(shouldLoad, MONACO_DELAY_MS, () => attempt(loadMonaco));
  // The editors that waited for Monaco are each created in a task of their own, so that the page stays responsive.
  const [canUseMonaco, setCanUseMonaco] = createSignal(loaded() !== undefined && isUsed());
  createDelayedEffect(
    () => loaded() !== undefined && isUsed() && !canUseMonaco(),
    0,
    () => setCanUseMonaco(true),
  );

  /** A paste that is too large for Monaco, or any paste into the paged view, replaces all the text. */
  function handleLargePaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData('text/plain');
    const { onInput, text: before } = props;
    if (!onInput || !pasted || event.target instanceof HTMLInputElement || (fits() && fitsMonaco(pasted))) return;
    event.preventDefault();
    event.stopPropagation();
    attempt(() => {
      assertRunSize(pasted.length);
      if (before) withUndoOffer(`Replaced the text of ${props.label}`, () => onInput(pasted));
      else onInput(pasted);
    });
  }

  return (
    <div class="editor" on:paste={{ handleEvent: handleLargePaste, capture: true }}>
      <Switch fallback={<Code label={props.label} text={props.text} marks={props.marks} reveal={reveal()} />}>
        <Match when={fits() && !isComposing() && canUseMonaco() && loaded()}>
          {(monaco) => {
            const caret = field === document.activeElement ? field.selectionEnd : undefined;
            return <Dynamic component={monaco()} {...props} reveal={reveal()} caret={caret} />;
          }}
        </Match>
        <Match when={props.onInput && props.text.length < MAX_EDITABLE.inPlainField}>
          <textarea
            ref={field}
            class="code"
            aria-label={props.label}
            placeholder={props.placeholder}
            spellcheck={false}
            onFocus={() => setWasFocused(true)}
            value={props.text}
            onCompositionStart={() => setIsComposing(true)}
            onCompositionEnd={(event) => {
              props.onInput?.(event.currentTarget.value);
              setIsComposing(false);
            }}
            onInput={(event) => event.isComposing || props.onInput?.(event.currentTarget.value)}
          />
        </Match>
      </Switch>
    </div>
  );
}
