import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** Decodes a file as UTF-16 if it has that byte order mark, and otherwise as UTF-8. Invalid bytes become U+FFFD. */
export function decodeFile(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
