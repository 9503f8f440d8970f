import { createMemo, Show, type JSX } from 'solid-js';
import type { SourceView } from '../../worker/calls/overview';
import { Editor } from '../editor/Editor';
import { Icon, IconButton } from '../parts/Icon';
import { Menu, type MenuItem } from '../parts/Menu';
import { Tabs } from '../parts/Tabs';
import { pickSources } from '../shell/import-sources';
import { provideCommands } from '../state/commands';
import { addSources, isEdited, moveSources, removeSource, revertSource } from '../state/edits';
import { overview } from '../state/overview';
import { currentRun, session, setSession } from '../state/session';
import { isUnread, showLeftView } from './left-view';
import { revealed } from './selection';
import { createSourceInput } from './source-paste';

function describe(source: SourceView | undefined): string {
  if (!source) return '';
  if (!source.isKnown) return 'No tools, calls or results in this text.';
  return `Detected: ${source.description}.${source.skipped.length > 0 ? ' The rest was skipped.' : ''}`;
}

function moveActions(index: number): MenuItem[] {
  const from = currentRun();
  return [...session.runs.filter((run) => run !== from), undefined].map((target) => ({
    title: `Move this source to ${target?.name ?? 'a new run'}`,
    run: () => moveSources(from, from.sources.slice(index, index + 1), target),
  }));
}

function tabMarks(index: number): JSX.Element {
  return [
    isEdited(currentRun().sources[index]) && <small class="muted">edited</small>,
    isUnread(index) && <Icon name="warning" label="not read" />,
  ];
}

/** While it is hidden it has no editor, but its commands work. */
export function Sources(props: { isHidden: boolean }): JSX.Element {
  const index = createMemo(() => Math.min(session.view.source, currentRun().sources.length - 1));
  const view = (): SourceView | undefined => overview.value()?.sources[index()];
  const currentView = (): SourceView | undefined => (overview.isCurrent() ? view() : undefined);
  const canRevert = (): boolean => isEdited(currentRun().sources[index()]);
  const revert = (): void => {
    showLeftView('source');
    revertSource(index());
  };
  const addEmpty = (): void => {
    showLeftView('source');
    addSources([{ text: '' }]);
  };
  provideCommands(() => [
    { title: 'Add an empty source', run: addEmpty },
    { title: 'Remove this source', run: () => removeSource(index()) },
    ...(canRevert() ? [{ title: 'Revert this source to what was pasted', run: revert }] : []),
    ...moveActions(index()),
  ]);

  return (
    <section class="column call-sources" aria-label="Sources" hidden={props.isHidden}>
      <div class="bar">
        <Tabs
          label="Sources"
          tabs={currentRun().sources.map(({ name }, id) => ({ id, title: name, after: tabMarks(id) }))}
          selected={index()}
          onSelect={(id) => setSession('view', 'source', id)}
        />
        <IconButton icon="plus" label="Add an empty source" onClick={addEmpty} />
        <span class="grow" />
        <Show when={canRevert()}>
          <button class="button small quiet" title="Go back to the text as it was pasted" onClick={revert}>
            Revert
          </button>
        </Show>
        <IconButton icon="folder" label="Open files" onClick={pickSources} />
        <Menu label="Source actions" items={moveActions(index())} isCompact />
        <IconButton icon="close" label="Remove this source" onClick={() => removeSource(index())} />
      </div>
      {/* Keyed, so that each source has an editor of its own. */}
      <Show when={!props.isHidden && currentRun().sources[index()]} keyed>
        {(source) => {
          const input = createSourceInput(source);
          return (
            <div
              class="source-editor"
              on:paste={{ handleEvent: input.onPaste, capture: true }}
              on:keydown={{ handleEvent: input.onKeyDown, capture: true }}
            >
              <Editor
                label={source.name}
                text={source.text}
                placeholder="Paste a request, a response, a stream or a log"
                onInput={input.onInput}
                marks={currentView()?.marks}
                dimmed={currentView()?.skipped}
                reveal={revealed()?.source === index() ? revealed() : undefined}
              />
            </div>
          );
        }}
      </Show>
      <p class="footnote">{describe(view())}</p>
    </section>
  );
}
