import { createSignal, lazy, Show, type JSX } from 'solid-js';
import { emptySession } from '../../core/session/session';
import { Icon } from '../parts/Icon';
import { provideCommands } from '../state/commands';
import { attempt } from '../state/toasts';
import { takeArrivals } from './arrivals';
import { failure, keepSaving, switchTo } from './autosave';
import { cacheForOfflineUse, update } from './offline';

const SessionList = lazy(async () => ({ default: (await import('./SessionList')).SessionList }));

/** Starts saving, restoring and offline use, and shows their buttons. A paste does not wait for any of it. */
export function Keeping(): JSX.Element {
  const [isListOpen, setIsListOpen] = createSignal(false);
  takeArrivals();
  keepSaving();
  cacheForOfflineUse();
  provideCommands(() => [
    { title: 'Show saved sessions', run: () => setIsListOpen(true) },
    { title: 'Start a new session', run: () => switchTo(emptySession()) },
  ]);
  return (
    <>
      <Show when={update()}>
        <button class="button" title="Reload with the new version" onClick={() => attempt(update()!)}>
          Update
        </button>
      </Show>
      <button class="button quiet" title={failure()} onClick={() => setIsListOpen(true)}>
        <Show when={failure()} fallback="Sessions">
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
