import { createSignal } from 'solid-js';
import { registerSW } from 'virtual:pwa-register';
import { isBusy } from '../engine';
import { createDelayedEffect } from '../state/delayed-effect';
import { save } from './autosave';

/** Filling the cache downloads every pane, so it waits until the worker has been idle for this long. */
const IDLE_MS = 1500;

/** Set while a newer version is ready. Calling it saves the session and reloads. */
const [update, setUpdate] = createSignal<() => Promise<void>>();
export { update };

const reload = (): Promise<void> => save().then(() => location.reload());

function register(): void {
  let isRequested = false;
  const activate = registerSW({
    onNeedRefresh: () =>
      setUpdate(() => () => {
        isRequested = true;
        navigator.serviceWorker.addEventListener('controllerchange', () => void reload());
        return activate();
      }),
    // If another tab installed the update, do not reload this one, because the user may be editing.
    onNeedReload: () => isRequested || setUpdate(() => reload),
  });
}

export function cacheForOfflineUse(): void {
  let isRegistered = false;
  const isReady = (): boolean => !isRegistered && !isBusy();
  createDelayedEffect(isReady, IDLE_MS, () => {
    isRegistered = true;
    register();
  });
}
