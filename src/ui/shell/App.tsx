import { createSignal, lazy, type JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { HelpDialogs, showRecipe } from '../help/HelpLinks';
import { IconButton } from '../parts/Icon';
import { LoadFailure } from '../parts/LoadFailure';
import { Menu } from '../parts/Menu';
import { Tabs } from '../parts/Tabs';
import { ShareButton } from '../share/ShareButton';
import { formatShortcut, provideCommands } from '../state/commands';
import { session, showPane } from '../state/session';
import { undoCommands } from '../state/undo';
import { Busy } from './Busy';
import { keepFocus } from './focus';
import type { HelpDialog } from './Help';
import { listenForPickedFiles, pickSources } from './import-sources';
import { listenForKeys } from './keys';
import { PANES, type Pane } from './panes';
import { isDragging, listenForInput } from './pastes';
import { RunBar } from './RunBar';
import { SAMPLES } from './samples';
import { theme } from './settings';
import { Toasts } from './Toasts';

const Help = lazy(() => import('./Help'));
const SavingControls = lazy(async () => ({ default: (await import('../saving/SavingControls')).SavingControls }));

export function App(): JSX.Element {
  const pane = (): Pane => PANES.find(({ id }) => id === session.view.pane) ?? PANES[0];
  const [dialog, setDialog] = createSignal<HelpDialog>();

  listenForInput(() => pane().onPaste);
  listenForPickedFiles();
  listenForKeys();
  keepFocus();
  provideCommands(() => [
    ...PANES.map(({ id, title }, index) => ({
      title: `Go to ${title}`,
      keys: [`${index + 1}`],
      run: () => showPane(id),
    })),
    { title: 'Open files', keys: ['Ctrl+O'], run: pickSources },
    ...undoCommands(),
    ...SAMPLES.map(({ title, run }) => ({ title: `Sample: ${title}`, run })),
    ...theme.options.map((option) => ({ title: `Theme: ${option}`, run: () => theme.set(option) })),
    { title: 'Show settings', run: () => setDialog('settings') },
    { title: 'Help: how to capture traffic', run: () => showRecipe('model-traffic') },
    { title: 'Show all commands', keys: ['Ctrl+K'], run: () => setDialog('palette') },
    { title: 'Help: show keyboard shortcuts', keys: ['?'], run: () => setDialog('shortcuts') },
  ]);

  return (
    <>
      <header class="bar top-bar">
        <h1>
          <img src="icon.svg" alt="" width="18" height="18" />
          Callbench
        </h1>
        <nav>
          <Tabs label="Panes" tabs={PANES} selected={pane().id} onSelect={showPane} />
        </nav>
        <div class="top-actions">
          <Busy />
          <SavingControls />
          <IconButton
            icon="search"
            label={`Commands (${formatShortcut('Ctrl+K')})`}
            onClick={() => setDialog('palette')}
          />
          <IconButton icon="settings" label="Settings" onClick={() => setDialog('settings')} />
          <Menu label="Samples" items={SAMPLES} />
          <ShareButton />
        </div>
      </header>
      <main classList={{ dragging: isDragging() }}>
        <LoadFailure />
        <RunBar isHidden={!pane().showsRuns} />
        <Dynamic component={pane().component} />
        <Toasts />
      </main>
      <HelpDialogs />
      <Help open={dialog()} onClose={(closed) => setDialog((open) => (open === closed ? undefined : open))} />
    </>
  );
}
