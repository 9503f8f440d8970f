// The build configuration loads this file too, so it has no imports.

/**
 * The command answers this path with a script that writes `--public-url` to its own element. It is a script because the
 * page may not fetch, and a file of its own because the offline cache answers for `index.html`.
 */
export const PUBLIC_URL_PATH = '/public-url.js';

/** Validates the address of a hosted copy. `setting` names where it comes from. */
export function parsePublicUrl(setting: string, text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url.href;
  throw new Error(`${setting} takes an http or https URL with no user, query or fragment, not "${text}".`);
}
