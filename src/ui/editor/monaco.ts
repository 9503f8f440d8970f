import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/wordOperations/register';
// The suggest feature's own entry point registers inline suggestions only, and not the list.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import { createEffect, createRoot } from 'solid-js';
import { isDark } from '../shell/settings';
import { TOKEN_PATTERNS } from './tokens';

export { monaco };

/** Our own language, for syntax highlighting only. All markers come from the core. */
export const LANGUAGE = 'callbench';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

monaco.languages.register({ id: LANGUAGE });
monaco.languages.setMonarchTokensProvider(LANGUAGE, {
  tokenizer: { root: Object.entries(TOKEN_PATTERNS).map(([token, pattern]) => [pattern, token]) },
});
monaco.languages.setLanguageConfiguration(LANGUAGE, {
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
  colorizedBracketPairs: [],
});

const style = getComputedStyle(document.documentElement);
const colorProbe = document.body.appendChild(Object.assign(document.createElement('span'), { hidden: true }));

/** Monaco needs hex digits. A variable has the colours of both themes, so an element must resolve it. */
function cssColor(variable: string): string {
  colorProbe.style.color = `var(--${variable})`;
  const channels = getComputedStyle(colorProbe).color.match(/\d+/g) ?? [];
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

function applyTheme(): void {
  monaco.editor.defineTheme(LANGUAGE, {
    base: isDark() ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: cssColor('text') },
      ...['key', 'string', 'number', 'keyword'].map((token) => ({ token, foreground: cssColor(`code-${token}`) })),
    ],
    colors: {
      'editor.background': cssColor('surface'),
      'editor.foreground': cssColor('text'),
      'editor.placeholder.foreground': cssColor('muted'),
      'editorLineNumber.foreground': cssColor('muted'),
      'editorLineNumber.activeForeground': cssColor('text'),
      'editorError.foreground': cssColor('error'),
      'editorBracketHighlight.unexpectedBracket.foreground': cssColor('error'),
      'editorWarning.foreground': cssColor('warning'),
      'editorInfo.foreground': cssColor('muted'),
      'editorWidget.background': cssColor('raised'),
      'editorWidget.border': cssColor('border'),
      'editorSuggestWidget.selectedBackground': cssColor('accent-soft'),
      'menu.background': cssColor('raised'),
      'list.hoverBackground': cssColor('accent-soft'),
      'list.activeSelectionBackground': cssColor('accent-soft'),
      'list.activeSelectionForeground': cssColor('text'),
      'list.highlightForeground': cssColor('accent'),
      'list.focusHighlightForeground': cssColor('accent'),
      focusBorder: cssColor('accent'),
    },
  });
  monaco.editor.setTheme(LANGUAGE);
}
createRoot(() => createEffect(applyTheme));

export const EDITOR_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: style.getPropertyValue('--mono'),
  fontSize: 12,
  lineHeight: 18,
  tabSize: 2,
  padding: { top: 8, bottom: 8 },
  wordWrap: 'on',
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 0,
  minimap: { enabled: false },
  scrollbar: { verticalScrollbarSize: 10, useShadows: false, alwaysConsumeMouseWheel: false },
  hideCursorInOverviewRuler: true,
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  renderLineHighlight: 'none',
  renderFinalNewline: 'on',
  guides: { indentation: false },
  renderValidationDecorations: 'on',
  fixedOverflowWidgets: true,
  quickSuggestions: false,
  wordBasedSuggestions: 'off',
  suggest: { insertMode: 'replace' },
  acceptSuggestionOnCommitCharacter: false,
  // Tab leaves the editor like any other field, so the keyboard is never trapped.
  tabFocusMode: true,
  // Monaco must never change the text by itself.
  autoIndent: 'keep',
  trimAutoWhitespace: false,
  unusualLineTerminators: 'off',
};

/** Escape moves the focus to the element around the editor, so that single-key shortcuts work again. */
export function leaveOnEscape(editor: monaco.editor.IStandaloneCodeEditor, host: HTMLElement): void {
  editor.addAction({
    id: 'leave',
    label: 'Leave the editor',
    keybindings: [monaco.KeyCode.Escape],
    precondition: '!findWidgetVisible && !suggestWidgetVisible && !editorHasMultipleSelections',
    run: () => host.focus(),
  });
}
