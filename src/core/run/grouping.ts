import { getOrCreate } from '../collections';
import type { SavedConversation } from '../formats/origin';
import { isTrainingExample } from './continuation';
import type { HistoryTree } from './histories';
import { Journal } from './journal';
import { isSameExchange, type PairedExchange, type Thread } from './paired-exchange';
import { CONVERSATION_KEYS } from './records';
import { ThreadFinder } from './thread-finder';

/** An edit usually changes only the last few exchanges of a large run. */
const REVERSIBLE_EXCHANGES = 200;
/** The history tree keeps the texts of removed requests, so after this many characters a new one is built. */
const MAX_REMOVED_CHARACTERS = 4_000_000;

/** Whether it holds only definitions or settings, with no key, and so serves every conversation. */
export function isShared({ request, responses, keys }: PairedExchange): boolean {
  const hasKey = CONVERSATION_KEYS.some((kind) => keys[kind] !== undefined);
  return request?.steps.length === 0 && responses.length === 0 && !hasKey;
}

/** Groups exchanges into conversations: by key, then by the turns that a history repeats, and last by position. */
export class Grouper {
  private readonly threads: Thread[] = [];
  private readonly byKey = new Map<string | SavedConversation, Thread>();
  private readonly finders = new Map<string | undefined, ThreadFinder>();
  private readonly journal = new Journal();
  private exchanges: readonly PairedExchange[] = [];
  /** For each of the last exchanges, the journal's position before it was added. */
  private readonly positions: number[] = [];
  private removedCharacters = 0;

  /** With `isReversible`, `regroup` also accepts a change to the last exchanges. */
  constructor(
    private readonly tree: HistoryTree,
    private readonly isReversible = false,
  ) {}

  /** Continues from the exchanges of the last call. Undefined if a new grouper is needed. */
  regroup(exchanges: readonly PairedExchange[]): Thread[] | undefined {
    const firstChanged = this.exchanges.findIndex((old, index) => !isSameExchange(old, exchanges[index]));
    if (firstChanged !== -1) {
      const removed = this.exchanges.length - firstChanged;
      if (removed > this.positions.length) return undefined;
      for (const { request } of this.exchanges.slice(firstChanged))
        this.removedCharacters += request?.node.text.length ?? 0;
      if (this.removedCharacters > MAX_REMOVED_CHARACTERS) return undefined;
      const [position = 0] = this.positions.splice(-removed);
      this.journal.revertTo(position);
      this.exchanges = this.exchanges.slice(0, firstChanged);
    }
    return this.group(exchanges);
  }

  /** The exchanges must start with those that were grouped before. */
  group(exchanges: readonly PairedExchange[]): Thread[] {
    const { journal } = this;
    const added = exchanges.slice(this.exchanges.length);
    this.exchanges = exchanges;
    if (added.length > REVERSIBLE_EXCHANGES) {
      this.positions.length = 0;
      journal.clear();
    }
    added.forEach((exchange, index) => {
      journal.isOn = this.isReversible && added.length - index <= REVERSIBLE_EXCHANGES;
      if (journal.isOn) this.positions.push(journal.position);
      this.add(exchange);
    });
    return this.threads.map((thread) => [...thread]);
  }

  private add(exchange: PairedExchange): void {
    const { batch, session, trace, sample } = exchange.keys;
    const key = session ?? trace;
    const { transcript } = exchange.origin;
    if (transcript) return this.journal.push(this.threadWithKey(transcript), exchange);
    if (batch !== undefined || (key === undefined && isTrainingExample(exchange)))
      return this.journal.push(this.startThread(), exchange);
    const finder = getOrCreate(this.finders, sample, () => new ThreadFinder(this.tree, this.journal));
    const find = (): Thread | undefined => (session ? undefined : finder.find(exchange, key !== undefined));
    const thread = key === undefined ? (find() ?? this.startThread()) : this.threadWithKey(`${sample} ${key}`, find);
    this.journal.push(thread, exchange);
    finder.add(exchange, thread);
  }

  private threadWithKey(key: string | SavedConversation, find?: () => Thread | undefined): Thread {
    const thread = this.byKey.get(key) ?? find?.() ?? this.startThread();
    this.journal.set(this.byKey, key, thread);
    return thread;
  }

  private startThread(): Thread {
    const thread: Thread = [];
    this.journal.push(this.threads, thread);
    return thread;
  }
}
