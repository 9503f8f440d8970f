// The build configuration loads this file too, so it has no imports.

/**
 * The command passes `--public-url` to the page in a cookie, because the page makes no requests, and the offline cache
 * answers for `index.html`. The name has the port, because all ports of a host share their cookies.
 */
export const publicUrlCookie = (port: number | string | undefined): string => `callbench-public-url-${port}`;

/** Validates the address of a hosted copy. `setting` names where it comes from. */
export function parsePublicUrl(setting: string, text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url.href;
  throw new Error(`${setting} takes an http or https URL with no user, query or fragment, not "${text}".`);
}
