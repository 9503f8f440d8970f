import { OPEN_PATH } from '../../core/session/local-feed';
import { PUBLIC_URL_PATH } from '../../core/session/public-url';

/** The value of `CALLBENCH_PUBLIC_URL` in the build, or empty. */
declare const BUILD_PUBLIC_URL: string;

export const isLoopback = (address: string): boolean =>
  ['localhost', '127.0.0.1', '[::1]'].includes(new URL(address).hostname);

/** Undefined without `--public-url`, when the command has stopped, or when another program serves the page. */
async function commandPublicUrl(): Promise<string | undefined> {
  if (!isLoopback(location.href)) return undefined;
  const script = Object.assign(document.createElement('script'), { src: PUBLIC_URL_PATH });
  await new Promise((resolve) => {
    script.addEventListener('load', resolve);
    script.addEventListener('error', resolve);
    document.head.append(script);
  });
  script.remove();
  return script.dataset.publicUrl;
}

/** The address that links point to. */
export async function linkAddress(): Promise<string> {
  const own = location.origin + (location.pathname === OPEN_PATH ? '/' : location.pathname);
  return (await commandPublicUrl()) ?? (BUILD_PUBLIC_URL || own);
}
