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
import { TOKEN_PATTERNS } from './tokens';

export { monaco };

/** Our own language: it only colours. Every marker comes from the core. */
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
const darkMode = matchMedia('(prefers-color-scheme: dark)');

/** Monaco takes only six or eight hex digits, and the style sheet is minified. */
function colour(variable: string): string {
  const hex = style.getPropertyValue(`--${variable}`).trim();
  return hex.length > 5 ? hex : hex.replace(/\w/g, '$&$&');
}

function followTheme(): void {
  monaco.editor.defineTheme(LANGUAGE, {
    base: darkMode.matches ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: colour('text') },
      ...['key', 'string', 'number', 'keyword'].map((token) => ({ token, foreground: colour(`code-${token}`) })),
    ],
    colors: {
      'editor.background': colour('surface'),
      'editor.foreground': colour('text'),
      'editor.placeholder.foreground': colour('muted'),
      'editorLineNumber.foreground': colour('muted'),
      'editorLineNumber.activeForeground': colour('text'),
      'editorError.foreground': colour('error'),
      'editorBracketHighlight.unexpectedBracket.foreground': colour('error'),
      'editorWarning.foreground': colour('warning'),
      'editorInfo.foreground': colour('muted'),
      'editorWidget.background': colour('raised'),
      'editorWidget.border': colour('border'),
      'editorSuggestWidget.selectedBackground': colour('accent-soft'),
      'menu.background': colour('raised'),
      'list.hoverBackground': colour('accent-soft'),
      'list.activeSelectionBackground': colour('accent-soft'),
      'list.activeSelectionForeground': colour('text'),
      'list.highlightForeground': colour('accent'),
      'list.focusHighlightForeground': colour('accent'),
      focusBorder: colour('accent'),
    },
  });
  monaco.editor.setTheme(LANGUAGE);
}
followTheme();
darkMode.addEventListener('change', followTheme);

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
  // Nothing may change the text but the user's own keys.
  autoIndent: 'keep',
  trimAutoWhitespace: false,
  unusualLineTerminators: 'off',
};

/** Escape moves the focus to the element around the editor, where the page's single keys work again. */
export function leaveOnEscape(editor: monaco.editor.IStandaloneCodeEditor, host: HTMLElement): void {
  editor.addAction({
    id: 'leave',
    label: 'Leave the editor',
    keybindings: [monaco.KeyCode.Escape],
    precondition: '!findWidgetVisible && !suggestWidgetVisible && !editorHasMultipleSelections',
    run: () => host.focus(),
  });
}
