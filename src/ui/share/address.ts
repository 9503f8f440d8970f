import { OPEN_PATH } from '../../core/session/local-feed';
import { publicUrlCookie } from '../../core/session/public-url';

/** The value of `CALLBENCH_PUBLIC_URL` in the build, or empty. */
declare const BUILD_PUBLIC_URL: string;

export const isLoopback = (address: string): boolean =>
  ['localhost', '127.0.0.1', '[::1]'].includes(new URL(address).hostname);

function commandPublicUrl(): string | undefined {
  const prefix = `${publicUrlCookie(location.port)}=`;
  const cookie = isLoopback(location.href)
    ? document.cookie.split('; ').find((one) => one.startsWith(prefix))
    : undefined;
  return cookie && decodeURIComponent(cookie.slice(prefix.length));
}

/** The address that links point to. */
export function linkAddress(): string {
  const own = location.origin + (location.pathname === OPEN_PATH ? '/' : location.pathname);
  return commandPublicUrl() ?? (BUILD_PUBLIC_URL || own);
}
