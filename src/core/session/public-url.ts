import { InputError } from '../limits';
import { quote } from '../text';

/**
 * The command answers this path with a module that exports `--public-url`. It is a module because the page may not
 * fetch, and a file of its own because the offline cache answers for `index.html`.
 */
export const PUBLIC_URL_PATH = '/public-url.js';

/** Validates the address of a hosted copy. `setting` names where it comes from. */
export function parsePublicUrl(setting: string, text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url.href;
  throw new InputError(`${setting} takes an http or https URL with no user, query or fragment, not ${quote(text)}.`);
}
