import { areSame } from '../collections';
import type { Origin } from '../formats/origin';
import { Grouper } from './grouping';
import type { HistoryTree } from './histories';
import { isSameExchange, type PairedExchange, type Thread } from './paired-exchange';
import { SourceReader } from './reader';
import type { Call, Conversation, Exchange, ToolSet } from './run';

/** Events are immutable and reused, so equal input is recognised by identity. */
class ConversationComparer {
  /** Many calls share one set. */
  private lastSame: [ToolSet, ToolSet] | undefined;

  isSame(a: Conversation, b: Conversation): boolean {
    const isSameCall = (x: Call, y: Call): boolean => this.isSameCall(x, y);
    return (
      a.key === b.key &&
      areSame(a.exchanges, b.exchanges, (x, y) => this.hasSameEvents(x, y)) &&
      areSame(a.tools, b.tools) &&
      areSame(a.messages, b.messages) &&
      areSame(a.unpairedResults, b.unpairedResults) &&
      areSame(a.toolLists, b.toolLists, (x, y) => x.origin === y.origin) &&
      areSame(a.calls, b.calls, isSameCall) &&
      areSame(a.textCalls, b.textCalls, isSameCall)
    );
  }

  private hasSameEvents(a: Exchange, b: Exchange): boolean {
    return (
      a.request === b.request &&
      a.error === b.error &&
      areSame(a.replies, b.replies) &&
      areSame(a.otherRequests ?? [], b.otherRequests ?? []) &&
      this.isSameToolSet(a.toolSet, b.toolSet)
    );
  }

  /** The model's side of a call follows from the exchanges. The rest can come from outside the conversation. */
  private isSameCall(a: Call, b: Call): boolean {
    return (
      a.modelTool === b.modelTool &&
      a.serverTool === b.serverTool &&
      a.server?.invocation === b.server?.invocation &&
      a.server?.result === b.server?.result &&
      this.isSameToolSet(a.server?.toolSet, b.server?.toolSet)
    );
  }

  private isSameToolSet(a: ToolSet | undefined, b: ToolSet | undefined): boolean {
    if (!a || !b) return a === b;
    if (this.lastSame?.[0] === a && this.lastSame[1] === b) return true;
    this.lastSame = [a, b];
    return a.isComplete === b.isComplete && areSame([...a.tools.values()], [...b.tools.values()]);
  }
}

/** All that the conversations of a run with no MCP traffic are built from. */
export interface ModelInput {
  /** By the origin of the conversation. */
  threads: Map<Origin | undefined, Thread>;
  shared: PairedExchange[];
}

/** What one run keeps between its analyses, so that a small change to a large run is checked quickly. */
export class RunCache {
  readonly reader = new SourceReader();
  private grouper: Grouper | undefined;
  private byOrigin = new Map<Origin | undefined, Conversation>();
  private input: ModelInput | undefined;

  group(exchanges: readonly PairedExchange[], tree: HistoryTree): Thread[] {
    return this.grouper?.regroup(exchanges) ?? (this.grouper = new Grouper(tree, true)).group(exchanges);
  }

  /** The earlier conversation of each thread that has not changed, so that it need not be built again. */
  findUnchanged({ threads, shared }: ModelInput): Map<Thread, Conversation> {
    const unchanged = new Map<Thread, Conversation>();
    if (!this.input || !areSame(this.input.shared, shared, isSameExchange)) return unchanged;
    for (const [origin, thread] of threads) {
      const [earlier, conversation] = [this.input.threads.get(origin), this.byOrigin.get(origin)];
      if (earlier && conversation && areSame(earlier, thread, isSameExchange)) unchanged.set(thread, conversation);
    }
    return unchanged;
  }

  /** Replaces each conversation that has not changed with its earlier object, whose results may be cached. */
  reuse(conversations: readonly Conversation[], input: ModelInput | undefined): Conversation[] {
    this.input = input;
    const reused = conversations.map((conversation) => {
      const earlier = this.byOrigin.get(conversation.origin);
      return earlier && earlier !== conversation && new ConversationComparer().isSame(earlier, conversation)
        ? earlier
        : conversation;
    });
    this.byOrigin = new Map(reused.map((conversation) => [conversation.origin, conversation]));
    return reused;
  }
}
