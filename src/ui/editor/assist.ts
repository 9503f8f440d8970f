import { onCleanup } from 'solid-js';
import type { Range } from '../../core/json/passage';
import { LANGUAGE, monaco } from './monaco';
import type { Assistant } from './props';

const { CompletionItemKind } = monaco.languages;

/** Hovers render Markdown, so escape the text to show a schema's description literally. */
function asMarkdown(text: string): monaco.IMarkdownString {
  return {
    value: text
      .replace(/[!-/:-@[-`{-~]/g, '\\$&')
      .replace(/^[ \t]+/gm, '')
      .replace(/\r?\n/g, '  \n'),
  };
}

/** Gives one editor completion, hover and quick fixes. `rangeOf` converts offsets in the checked text. */
export function provideAssistance(
  editor: monaco.editor.IStandaloneCodeEditor,
  model: monaco.editor.ITextModel,
  { complete, describe, fixes }: Assistant,
  rangeOf: (range: Range) => monaco.Range,
): void {
  const selector = { language: LANGUAGE, scheme: model.uri.scheme, pattern: model.uri.fsPath };
  const inModel = ({ start, end }: Range): monaco.Range =>
    monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
  // The pane already reports worker errors. Here an error only means that there are no suggestions.
  const ignoreError = <T>(answer: Promise<T> | undefined): Promise<T | undefined> | undefined =>
    answer?.catch(() => undefined);

  const providers = [
    monaco.languages.registerCompletionItemProvider(selector, {
      triggerCharacters: ['"'],
      async provideCompletionItems(_, position, { triggerCharacter }) {
        const [text, offset] = [model.getValue(), model.getOffsetAt(position)];
        const found = await ignoreError(complete?.(text, offset));
        // Typing a closing quote must not open the suggestions.
        if (!found || (triggerCharacter && found.start < offset - 1)) return { suggestions: [] };
        const isKey = found.role === 'key';
        const colon = isKey && !/^\s*:/.test(text.slice(found.end, found.end + 80)) ? ': ' : '';
        const isQuoted = text[found.start] === '"';
        // Inside a value, every suggestion must pass Monaco's filter, because it replaces the complete value.
        const typed = offset < found.end ? text.slice(found.start, offset) : undefined;
        const suggestions = found.suggestions.map(({ text: json, detail, description }, index) => ({
          label: { label: json, description: detail },
          kind: isKey ? CompletionItemKind.Property : CompletionItemKind.EnumMember,
          documentation: description,
          insertText: json + colon,
          filterText: typed ?? (isQuoted ? json : json.replace(/^"/, '')),
          sortText: String(index).padStart(6, '0'),
          range: inModel(found),
          command: colon ? { id: 'editor.action.triggerSuggest', title: '', arguments: [{ auto: true }] } : undefined,
        }));
        return { suggestions };
      },
    }),
    monaco.languages.registerHoverProvider(selector, {
      async provideHover(_, position) {
        const found = await ignoreError(describe?.(model.getValue(), model.getOffsetAt(position)));
        return found && { range: inModel(found), contents: found.paragraphs.map(asMarkdown) };
      },
    }),
    monaco.languages.registerCodeActionProvider(selector, {
      async provideCodeActions(_, cursor) {
        const versionId = model.getVersionId();
        const edits = await ignoreError(
          fixes((range) => monaco.Range.areIntersectingOrTouching(rangeOf(range), cursor)),
        );
        const actions = (edits ?? []).map(({ title, text, ...range }) => ({
          title,
          kind: 'quickfix',
          edit: { edits: [{ resource: model.uri, versionId, textEdit: { range: rangeOf(range), text } }] },
        }));
        return { actions, dispose() {} };
      },
    }),
  ];
  onCleanup(() => providers.forEach((provider) => provider.dispose()));
  const isOn = complete !== undefined;
  editor.updateOptions({ quickSuggestions: { other: isOn, strings: isOn } });
}
