import './format.css';
import { createMemo, createSignal, Match, Show, Switch, type JSX } from 'solid-js';
import type { Layout } from '../../core/panes/format';
import type { Page } from '../../core/panes/pages';
import { count } from '../../core/text';
import type { FormatResponse } from '../../worker/panes/format';
import { Editor } from '../editor/Editor';
import { ask, TextInput } from '../engine';
import { Columns } from '../parts/Columns';
import { copyText, download } from '../parts/export';
import { Failure } from '../parts/Failure';
import { Toggle } from '../parts/fields';
import { IconButton } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { EditorFindings } from '../slots/EditorFindings';
import { createReview } from '../slots/review';
import { Slot } from '../slots/Slot';
import { createQuery } from '../state/query';
import { provideCommands } from '../state/commands';
import { fillPane } from '../state/edits';
import { session, setSession } from '../state/session';
import { LongOutput, type OutputRequest } from './LongOutput';
import { TreeView } from './TreeView';

const VIEWS = [
  { id: 'pretty', title: 'Pretty' },
  { id: 'minified', title: 'Minified' },
  { id: 'escaped', title: 'Escaped' },
  { id: 'tree', title: 'Tree' },
] as const;

const EXAMPLE = String.raw`"arguments": "{\"query\":\"\\u7d4c\\u8cbb\",\"account\":12345678901234567890,\"weight\":1.0,\"filter\":\"{\\\"year\\\":2026}\"}"`;

// Outside the component, so that they are kept while another pane is open.
const [view, setView] = createSignal<Layout | 'tree'>('pretty');
const [expandsNested, setExpandsNested] = createSignal(false);

const layoutOf = (shownAs: Layout | 'tree'): Layout => (shownAs === 'tree' ? 'pretty' : shownAs);

function wholeOutput(response: FormatResponse | undefined): string | undefined {
  return typeof response?.output === 'string' ? response.output : undefined;
}

const firstPage = ({ output }: FormatResponse): Page | undefined => (typeof output === 'object' ? output : undefined);

function statusOf(response: FormatResponse | undefined): string {
  if (!response?.findingCount) return response?.description ?? '';
  return `${response.description || 'Not read as JSON.'} ${count(response.findingCount, 'finding')}.`;
}

export default function FormatPane(): JSX.Element {
  const input = createMemo(() => new TextInput('format', session.format.text));
  const query = createQuery(
    () => [input(), view(), expandsNested()] as const,
    async ([text, shownAs, expands]) => ({
      ...(await ask('format', 'format', text, shownAs, expands)),
      request: [text, layoutOf(shownAs), expands] satisfies OutputRequest,
    }),
  );
  const current = (): FormatResponse | undefined => (query.isCurrent() ? query.value() : undefined);
  const hasOutput = (): boolean => (query.value()?.documents ?? 0) > 0;
  const review = createReview(
    query,
    () => session.format.text,
    (text) => setSession('format', 'text', text),
    (id) => ask('format', 'fixes', input(), id),
  );

  const output = async (): Promise<string> =>
    wholeOutput(current()) ?? ask('format', 'output', input(), layoutOf(view()), expandsNested());
  const copy = async (): Promise<void> => copyText(await output(), 'the output');
  const save = async (): Promise<void> => download('formatted.json', await output());
  const outputCommands = [
    { title: 'Copy the output', run: copy },
    { title: 'Download the output', run: save },
  ];
  provideCommands(() => [
    ...VIEWS.map(({ id, title }) => ({ title: `Show as ${title.toLowerCase()}`, run: () => setView(id) })),
    { title: `${expandsNested() ? 'Do not expand' : 'Expand'} nested JSON`, run: () => setExpandsNested((is) => !is) },
    ...(hasOutput() ? outputCommands : []),
  ]);

  return (
    <Columns id="format" widths={[0.45, 0.55]}>
      <Slot
        name="text"
        label="Input"
        placeholder="Paste JSON, or an escaped arguments string"
        text={session.format.text}
        onInput={review.onInput}
        onReplace={(text) => fillPane('format', { text })}
        marks={review.marks()}
        dimmed={current()?.skipped}
        reveal={review.revealed()}
        assistant={{ fixes: review.quickFixes }}
      >
        <p class="footnote" role="status" textContent={statusOf(query.value())} />
      </Slot>
      <section
        class="column format-output"
        aria-label="Output column"
        data-testid="format-output"
        data-documents={current()?.documents}
        data-errors={current()?.findings.filter(({ severity }) => severity === 'error').length}
        data-characters={current()?.outputLength}
      >
        <div class="bar">
          <Tabs label="Show as" tabs={VIEWS} selected={view()} onSelect={setView} />
          <span class="grow" />
          <Toggle
            label="Expand nested JSON"
            hint="Show JSON inside a string as JSON"
            isOn={expandsNested()}
            onChange={setExpandsNested}
          />
          <IconButton icon="copy" label="Copy the output" disabled={!hasOutput()} onClick={copy} />
          <IconButton icon="download" label="Download the output" disabled={!hasOutput()} onClick={save} />
        </div>
        <div class="scroll" classList={{ 'above-output': hasOutput() }}>
          <Failure queries={[query]} />
          <EditorFindings review={review} />
          <Show when={session.format.text === ''}>
            <div class="hint">
              <p>
                Paste JSON, JSON Lines, or a Python or JavaScript dump. Big numbers, 1.0, key order and duplicate keys
                stay exactly as they were written.
              </p>
              <button class="button" onClick={() => fillPane('format', { text: EXAMPLE })}>
                Show an example
              </button>
            </div>
          </Show>
        </div>
        <Show when={hasOutput() && query.value()}>
          {(shown) => (
            <Switch fallback={<TreeView input={shown().request[0]} expandsNested={expandsNested()} />}>
              <Match when={wholeOutput(shown())}>{(text) => <Editor label="Output" text={text()} />}</Match>
              <Match when={firstPage(shown())} keyed>
                {(page) => <LongOutput request={shown().request} firstPage={page} />}
              </Match>
            </Switch>
          )}
        </Show>
      </section>
    </Columns>
  );
}
