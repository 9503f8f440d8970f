import { onCleanup } from 'solid-js';
import type { Range } from '../../core/json/passage';
import { LANGUAGE, monaco } from './monaco';
import type { Assistant } from './props';

const { CompletionItemKind } = monaco.languages;

/** Hovers take Markdown, and a schema's description must stay text. */
function asMarkdown(text: string): monaco.IMarkdownString {
  return {
    value: text
      .replace(/[!-/:-@[-`{-~]/g, '\\$&')
      .replace(/^[ \t]+/gm, '')
      .replace(/\r?\n/g, '  \n'),
  };
}

/** Gives one editor completion, hover and quick fixes. `rangeOf` places a range of the text that was checked. */
export function provideAssistance(
  editor: monaco.editor.IStandaloneCodeEditor,
  { complete, describe, fixes }: Assistant,
  rangeOf: (range: Range) => monaco.Range,
): void {
  const model = editor.getModel()!;
  const selector = { language: LANGUAGE, scheme: model.uri.scheme, pattern: model.uri.fsPath };
  const inModel = ({ start, end }: Range): monaco.Range =>
    monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
  // The pane reports a worker that has stopped. Here it only means that there is nothing to offer.
  const ignoreError = <T>(answer: Promise<T> | undefined): Promise<T | undefined> | undefined =>
    answer?.catch(() => undefined);

  const providers = [
    monaco.languages.registerCompletionItemProvider(selector, {
      triggerCharacters: ['"'],
      async provideCompletionItems(_, position, { triggerCharacter }) {
        const [text, offset] = [model.getValue(), model.getOffsetAt(position)];
        const found = await ignoreError(complete?.(text, offset));
        // A quote that closes a string asks for nothing.
        if (!found || (triggerCharacter && found.start < offset - 1)) return { suggestions: [] };
        const isKey = found.role === 'key';
        const colon = isKey && !/^\s*:/.test(text.slice(found.end, found.end + 80)) ? ': ' : '';
        const isQuoted = text[found.start] === '"';
        const suggestions = found.suggestions.map(({ text: json, detail, description }, index) => ({
          label: { label: json, description: detail },
          kind: isKey ? CompletionItemKind.Property : CompletionItemKind.EnumMember,
          documentation: description,
          insertText: json + colon,
          // A whole string is being replaced, so every choice must match what stands there now.
          filterText: offset < found.end ? text.slice(found.start, offset) : isQuoted ? json : json.replace(/^"/, ''),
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
