// What `callbench open` and the page that it serves agree on.

/** The page has a path of its own, because the offline cache answers `/` with a page that may not connect. */
export const OPEN_PATH = '/open';
/** Server-sent events, each with one `FeedMessage`. It needs the parameter `token`. */
export const FEED_PATH = '/sources';

export interface SourceChange {
  name: string;
  /** `text` follows the old text. Otherwise it replaces it. */
  isAppended: boolean;
  text: string;
}

export interface FeedMessage {
  changes: SourceChange[];
  isWatching: boolean;
  /** Why a file could not be read again. */
  error?: string;
}
