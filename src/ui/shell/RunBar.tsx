import { createSignal, Show, type JSX } from 'solid-js';
import { ask } from '../engine';
import { download } from '../parts/export';
import { RenameField } from '../parts/fields';
import { IconButton } from '../parts/Icon';
import { Menu, type MenuItem } from '../parts/Menu';
import { Tabs } from '../parts/Tabs';
import { provideCommands } from '../state/commands';
import { addRun, removeRun, showRun } from '../state/edits';
import { currentRun, runInput, session, setSession } from '../state/session';
import { StatusLine } from './StatusLine';

export function RunBar(props: { isHidden: boolean }): JSX.Element {
  const [isRenaming, setIsRenaming] = createSignal(false);
  const actions: MenuItem[] = [
    { title: 'Rename this run', run: () => setIsRenaming(true) },
    { title: 'Duplicate this run', run: () => addRun(currentRun().sources.map((source) => ({ ...source }))) },
    {
      title: 'Export the report as JSON',
      run: async () => download('callbench-report.json', await ask('report', 'report', runInput())),
    },
    { title: 'Remove this run', run: () => removeRun(session.view.run) },
  ];
  provideCommands(() => (props.isHidden ? [] : [{ title: 'Add a run', run: () => addRun() }, ...actions]));

  function rename(name: string | undefined): void {
    if (name) setSession('runs', session.view.run, 'name', name);
    setIsRenaming(false);
  }

  return (
    <div class="bar pane-bar run-bar" hidden={props.isHidden}>
      <Show
        when={isRenaming()}
        fallback={
          <Tabs
            label="Runs"
            look="pills"
            tabs={session.runs.map(({ name }, id) => ({ id, title: name }))}
            selected={session.view.run}
            onSelect={showRun}
          />
        }
      >
        <RenameField label="Name of this run" name={currentRun().name} onDone={rename} />
      </Show>
      <IconButton icon="plus" label="Add a run" onClick={() => addRun()} />
      <Menu label="Run actions" items={actions} isCompact />
      <StatusLine />
    </div>
  );
}
