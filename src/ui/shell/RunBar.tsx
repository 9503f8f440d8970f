import { createSignal, Show, type JSX } from 'solid-js';
import type { Overview } from '../../worker/calls/overview';
import { ask } from '../engine';
import { download } from '../parts/export';
import { RenameField } from '../parts/fields';
import { Icon, IconButton } from '../parts/Icon';
import { Menu, type MenuItem } from '../parts/Menu';
import { Tabs } from '../parts/Tabs';
import { provideCommands } from '../state/commands';
import { addRun, removeRun, showRun } from '../state/edits';
import { overview } from '../state/overview';
import { currentRun, runInput, session, setSession } from '../state/session';

function Summary(): JSX.Element {
  const totals = (): Overview['totals'] | undefined => (overview.isCurrent() ? overview.value()?.totals : undefined);
  function placeholder(): string {
    if (overview.error()) return 'Not checked';
    return currentRun().sources.length > 0 ? 'Checking…' : 'Nothing pasted yet';
  }
  return (
    <div
      class="summary"
      role="status"
      data-testid="summary"
      data-calls={totals()?.calls}
      data-errors={totals()?.errors}
      data-failed={totals()?.failed}
    >
      <Show when={overview.value()}>{(value) => <Icon name={value().status} />}</Show>
      <span class="clip">{overview.value()?.summary ?? placeholder()}</span>
    </div>
  );
}

export function RunBar(props: { isHidden: boolean }): JSX.Element {
  const [isRenaming, setIsRenaming] = createSignal(false);
  const actions: MenuItem[] = [
    { title: 'Rename this run', run: () => setIsRenaming(true) },
    { title: 'Duplicate this run', run: () => addRun(runInput().sources.map((source) => ({ ...source }))) },
    {
      title: 'Export the report as JSON',
      run: async () => download('callbench-report.json', await ask('calls', 'report', runInput())),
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
      <Summary />
    </div>
  );
}
