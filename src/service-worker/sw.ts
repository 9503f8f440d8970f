/// <reference lib="webworker" />
import { PrecacheController, PrecacheRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';

declare const self: ServiceWorkerGlobalScope;

/** `script` is the URL of one of the page's own chunks, which identifies its version. */
export type PageMessage = { type: 'SKIP_WAITING' } | { type: 'PAGE_STARTED'; script: string };

const precache = new PrecacheController();
precache.addToCacheList(self.__WB_MANIFEST);

// There is no fallback for navigations: other pages may be under the same path, and this page has no routes.
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/./] }));
// A tab that was open before an update still loads the chunks of its own version, which the server no longer has.
registerRoute(({ url }) => url.href.startsWith(`${self.registration.scope}assets/`), precache.strategy);

/** Deletes the files of other versions, if the only open tab runs this version and no update needs them. */
async function deleteUnusedFiles(event: ExtendableEvent, script: string): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window' });
  const { installing, waiting } = self.registration;
  if (tabs.length > 1 || installing || waiting || !precache.getCacheKeyForURL(script)) return;
  await precache.activate(event);
}

self.addEventListener('install', (event) => void precache.install(event));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => {
  const message: PageMessage = event.data;
  if (message.type === 'SKIP_WAITING') event.waitUntil(self.skipWaiting());
  if (message.type === 'PAGE_STARTED') event.waitUntil(deleteUnusedFiles(event, message.script));
});
