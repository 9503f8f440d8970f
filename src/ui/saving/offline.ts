import { createSignal } from 'solid-js';
import { registerSW } from 'virtual:pwa-register';
import type { PageMessage } from '../../service-worker/sw';
import { isBusy } from '../engine';
import { createDelayedEffect } from '../state/delayed-effect';
import { notify } from '../state/toasts';
import { save } from './autosave';

/** Filling the cache downloads every pane, so it waits until the worker has been idle for this long. */
const IDLE_MS = 1500;

export type OfflineStatus = 'unavailable' | 'downloading' | 'failed' | 'ready';

const isSupported = 'serviceWorker' in navigator;
const [offlineStatus, setOfflineStatus] = createSignal<OfflineStatus>(isSupported ? 'downloading' : 'unavailable');
/** Set while a newer version is ready. Calling it saves the session and reloads. */
const [update, setUpdate] = createSignal<() => Promise<void>>();
export { offlineStatus, update };

async function installUpdate(): Promise<void> {
  await save();
  const { waiting } = await navigator.serviceWorker.ready;
  // Nothing is waiting if another tab has already activated the update.
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  waiting.postMessage({ type: 'SKIP_WAITING' } satisfies PageMessage);
}

function onFailure(): void {
  if (offlineStatus() !== 'ready') setOfflineStatus('failed');
}

function register(): void {
  registerSW({
    onOfflineReady: () => notify({ text: 'Callbench is ready to work offline.' }),
    onNeedRefresh: () => setUpdate(() => installUpdate),
    // If another tab installed the update, do not reload this one, because the user may be editing.
    onNeedReload: () => {},
    onRegisterError: onFailure,
    onRegisteredSW(_, registration) {
      const worker = registration?.installing;
      worker?.addEventListener('statechange', () => worker.state === 'redundant' && onFailure());
      registration?.active?.postMessage({ type: 'PAGE_STARTED', script: import.meta.url } satisfies PageMessage);
    },
  });
}

export function cacheForOfflineUse(): void {
  if (!isSupported) return;
  navigator.serviceWorker.ready.then(() => setOfflineStatus('ready'), onFailure);
  let isRegistered = false;
  const isReady = (): boolean => !isRegistered && !isBusy();
  createDelayedEffect(isReady, IDLE_MS, () => {
    isRegistered = true;
    register();
  });
}
