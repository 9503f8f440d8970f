import { createEffect, createSignal, onCleanup } from 'solid-js';
import { registerSW } from 'virtual:pwa-register';
import { isBusy } from '../engine';
import { save } from './autosave';

/** Filling the cache downloads every pane, so it waits until the page has been quiet for this long. */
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
    // Where another tab took the update, this one may be in mid-edit.
    onNeedReload: () => isRequested || setUpdate(() => reload),
  });
}

export function cacheForOfflineUse(): void {
  let isRegistered = false;
  createEffect(() => {
    if (isRegistered || isBusy()) return;
    const timer = setTimeout(() => {
      isRegistered = true;
      register();
    }, IDLE_MS);
    onCleanup(() => clearTimeout(timer));
  });
}
