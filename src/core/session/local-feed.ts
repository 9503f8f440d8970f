// What `callbench open` and the page that it serves agree on.

/** The page has a path of its own, because the offline cache answers `/` with a page that may not connect. */
export const OPEN_PATH = '/open';
/** Server-sent events, each with one `FeedMessage`. It needs the parameter `token`. */
export const FEED_PATH = '/sources';

/** A source's new text is `text`, after the old text if `keep` is that text's length, or alone if it is 0. */
export interface SourceChange {
  name: string;
  keep: number;
  text: string;
}

export interface FeedMessage {
  changes: SourceChange[];
  isWatching: boolean;
  /** Why a file could not be read again. */
  error?: string;
}
