import { createMemo, Show, type JSX } from 'solid-js';
import type { SourceView } from '../../worker/calls/overview';
import { Editor } from '../editor/Editor';
import { IconButton } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { pickSources } from '../shell/import-sources';
import { provideCommands } from '../state/commands';
import { addSources, removeSource } from '../state/edits';
import { overview } from '../state/overview';
import { currentRun, session, setSession } from '../state/session';
import { editSource, revealed } from './selection';

function describe(source: SourceView | undefined): string {
  if (!source) return '';
  if (!source.isKnown) return 'No tools, calls or results in this text.';
  return `Read ${source.description}.${source.skipped.length > 0 ? ' The rest was skipped.' : ''}`;
}

export function Sources(): JSX.Element {
  const index = createMemo(() => Math.min(session.view.source, currentRun().sources.length - 1));
  const view = (): SourceView | undefined => overview.value()?.sources[index()];
  const currentView = (): SourceView | undefined => (overview.isCurrent() ? view() : undefined);
  const addEmpty = (): void => addSources([{ text: '' }]);
  provideCommands(() => [
    { title: 'Add an empty source', run: addEmpty },
    { title: 'Remove this source', run: () => removeSource(index()) },
  ]);

  return (
    <section class="column call-sources" aria-label="Sources">
      <div class="bar">
        <Tabs
          label="Sources"
          tabs={currentRun().sources.map(({ name }, id) => ({ id, title: name }))}
          selected={index()}
          onSelect={(id) => setSession('view', 'source', id)}
        />
        <IconButton icon="plus" label="Add an empty source" onClick={addEmpty} />
        <span class="grow" />
        <IconButton icon="folder" label="Open files" onClick={pickSources} />
        <IconButton icon="close" label="Remove this source" onClick={() => removeSource(index())} />
      </div>
      {/* Keyed, so that each source has an editor and an undo history of its own. */}
      <Show when={currentRun().sources[index()]} keyed>
        {(source) => (
          <Editor
            label={source.name}
            text={source.text}
            placeholder="Paste a request, a response, a stream or a log"
            onInput={(text) =>
              currentRun().sources.includes(source)
                ? editSource(currentRun().sources.indexOf(source), text)
                : addSources([{ name: source.name, text }])
            }
            marks={currentView()?.marks}
            dimmed={currentView()?.skipped}
            reveal={revealed()?.source === index() ? revealed() : undefined}
          />
        )}
      </Show>
      <p class="footnote">{describe(view())}</p>
    </section>
  );
}
