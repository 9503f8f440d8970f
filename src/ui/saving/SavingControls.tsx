import { createSignal, lazy, Show, type JSX } from 'solid-js';
import { emptySession } from '../../core/session/session';
import { Icon } from '../parts/Icon';
import { provideCommands } from '../state/commands';
import { attempt } from '../state/toasts';
import { saveError, startAutosave, switchTo } from './autosave';
import { cacheForOfflineUse, update } from './offline';
import { openInitialSession } from './open-session';

const SessionList = lazy(async () => ({ default: (await import('./SessionList')).SessionList }));

/** Starts saving, restoring and offline use, and shows their buttons. A paste does not wait for any of it. */
export function SavingControls(): JSX.Element {
  const [isListOpen, setIsListOpen] = createSignal(false);
  openInitialSession();
  startAutosave();
  cacheForOfflineUse();
  provideCommands(() => [
    { title: 'Show saved sessions', run: () => setIsListOpen(true) },
    { title: 'Start a new session', run: () => switchTo(emptySession()) },
  ]);
  return (
    <>
      <Show when={update()}>
        {(install) => (
          <button class="button" title="Reload with the new version" onClick={() => attempt(install())}>
            Update
          </button>
        )}
      </Show>
      <button class="button quiet" title={saveError()} onClick={() => setIsListOpen(true)}>
        <Show when={saveError()} fallback="Sessions">
          <Icon name="warning" />
          Not saving
        </Show>
      </button>
      <Show when={isListOpen()}>
        <SessionList onClose={() => setIsListOpen(false)} />
      </Show>
    </>
  );
}
