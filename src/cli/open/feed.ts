import type { ServerResponse } from 'node:http';
import type { Source } from '../../core/read/types';
import type { FeedMessage, SourceChange } from '../../core/session/local-feed';

/** Keeps the current texts, and sends them and their changes to each connected page. */
export class Feed {
  private readonly texts = new Map<string, string>();
  private readonly pages = new Set<ServerResponse>();
  private error: string | undefined;

  constructor(private readonly isWatching: boolean) {}

  connect(page: ServerResponse): void {
    page.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    this.pages.add(page.on('close', () => this.pages.delete(page)));
    this.send(
      [page],
      [...this.texts].map(([name, text]) => ({ name, keep: 0, text })),
    );
  }

  update(sources: Source[], error?: string): void {
    const changes: SourceChange[] = [];
    for (const { name, text } of sources) {
      const old = this.texts.get(name);
      // The page shows its welcome screen until there is something to read.
      if (text === (old ?? '')) continue;
      const keep = old !== undefined && text.startsWith(old) ? old.length : 0;
      changes.push({ name, keep, text: text.slice(keep) });
      this.texts.set(name, text);
    }
    if (changes.length === 0 && error === this.error) return;
    this.error = error;
    this.send(this.pages, changes);
  }

  private send(pages: Iterable<ServerResponse>, changes: SourceChange[]): void {
    const message: FeedMessage = { changes, isWatching: this.isWatching, error: this.error };
    for (const page of pages) page.write(`data: ${JSON.stringify(message)}\n\n`);
  }
}
