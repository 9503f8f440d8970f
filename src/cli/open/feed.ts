import type { ServerResponse } from 'node:http';
import { assertRunSize } from '../../core/limits';
import { textAfter } from '../../core/long-text';
import type { Source } from '../../core/read/types';
import type { FeedMessage, SourceChange } from '../../core/session/local-feed';

/** A source's whole new text, or only what was added at its end. */
export type SourceUpdate = Source | { name: string; added: string };

function toChange(old: string, update: SourceUpdate): SourceChange {
  const { name } = update;
  if ('added' in update) return { name, isAppended: true, text: update.added };
  const added = textAfter(update.text, old);
  return { name, isAppended: added !== undefined, text: added ?? update.text };
}

/** Keeps the current texts, and sends them and their changes to each connected page. */
export class Feed {
  private texts = new Map<string, string>();
  private readonly pages = new Set<ServerResponse>();
  private error: string | undefined;

  constructor(private readonly isWatching: boolean) {}

  connect(page: ServerResponse): void {
    page.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    this.pages.add(page.on('close', () => this.pages.delete(page)));
    this.send(
      [page],
      [...this.texts].map(([name, text]) => ({ name, isAppended: false, text })),
    );
  }

  update(updates: SourceUpdate[]): void {
    const changes = updates
      .map((update) => toChange(this.texts.get(update.name) ?? '', update))
      // The page shows its welcome screen until there is something to read.
      .filter(({ isAppended, text }) => !isAppended || text !== '');
    if (changes.length === 0) return;
    const texts = new Map(this.texts);
    for (const { name, isAppended, text } of changes)
      texts.set(name, (isAppended ? (texts.get(name) ?? '') : '') + text);
    // A compressed file is larger than its size on the disk.
    assertRunSize([...texts.values()].reduce((sum, { length }) => sum + length, 0));
    this.texts = texts;
    this.send(this.pages, changes);
  }

  setError(message: string | undefined): void {
    if (message === this.error) return;
    this.error = message;
    this.send(this.pages, []);
  }

  private send(pages: Iterable<ServerResponse>, changes: SourceChange[]): void {
    const message: FeedMessage = { changes, isWatching: this.isWatching, error: this.error };
    for (const page of pages) page.write(`data: ${JSON.stringify(message)}\n\n`);
  }
}
