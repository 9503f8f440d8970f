import type { ServerResponse } from 'node:http';
import { textAfter } from '../../core/long-text';
import type { Source } from '../../core/read/types';
import type { FeedMessage, SourceChange } from '../../core/session/local-feed';

/** A source's whole new text, or only what was added at its end. */
export type SourceUpdate = Source | { name: string; added: string };

function toChange(old: string, update: SourceUpdate): SourceChange {
  const { name } = update;
  if ('added' in update) return { name, keep: old.length, text: update.added };
  const added = textAfter(update.text, old);
  return { name, keep: added === undefined ? 0 : old.length, text: added ?? update.text };
}

/** Keeps the current texts, and sends them and their changes to each connected page. */
export class Feed {
  private readonly texts = new Map<string, string>();
  private readonly pages = new Set<ServerResponse>();
  private error: string | undefined;

  constructor(private readonly isWatching: boolean) {}

  get size(): number {
    return [...this.texts.values()].reduce((sum, { length }) => sum + length, 0);
  }

  connect(page: ServerResponse): void {
    page.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    this.pages.add(page.on('close', () => this.pages.delete(page)));
    this.send(
      [page],
      [...this.texts].map(([name, text]) => ({ name, keep: 0, text })),
    );
  }

  update(updates: SourceUpdate[]): void {
    const changes: SourceChange[] = [];
    for (const update of updates) {
      const old = this.texts.get(update.name) ?? '';
      const change = toChange(old, update);
      // The page shows its welcome screen until there is something to read.
      if (change.keep === old.length && change.text === '') continue;
      changes.push(change);
      this.texts.set(update.name, change.keep > 0 ? old + change.text : change.text);
    }
    if (changes.length === 0 && this.error === undefined) return;
    this.error = undefined;
    this.send(this.pages, changes);
  }

  reportError(message: string): void {
    if (message === this.error) return;
    this.error = message;
    this.send(this.pages, []);
  }

  private send(pages: Iterable<ServerResponse>, changes: SourceChange[]): void {
    const message: FeedMessage = { changes, isWatching: this.isWatching, error: this.error };
    for (const page of pages) page.write(`data: ${JSON.stringify(message)}\n\n`);
  }
}
