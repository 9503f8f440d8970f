import type { Origin } from '../formats/origin';
import { SourceReader } from './reader';
import type { Call, Conversation, Exchange, ToolSet } from './run';

function areSame<T>(a: readonly T[], b: readonly T[], isSame: (a: T, b: T) => boolean = Object.is): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index] as T));
}

/** Events are immutable and reused, so equal input is recognised by identity. */
class ConversationComparer {
  /** Many calls share one set. */
  private lastSame: [ToolSet, ToolSet] | undefined;

  isSame(a: Conversation, b: Conversation): boolean {
    const isSameCall = (x: Call, y: Call): boolean => this.isSameCall(x, y);
    return (
      a.key === b.key &&
      areSame(a.exchanges, b.exchanges, (x, y) => this.isSameExchange(x, y)) &&
      areSame(a.tools, b.tools) &&
      areSame(a.messages, b.messages) &&
      areSame(a.unpairedResults, b.unpairedResults) &&
      areSame(a.toolLists, b.toolLists, (x, y) => x.origin === y.origin) &&
      areSame(a.calls, b.calls, isSameCall) &&
      areSame(a.textCalls, b.textCalls, isSameCall)
    );
  }

  private isSameExchange(a: Exchange, b: Exchange): boolean {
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

/** What one run keeps between its analyses, so that a small change to a large run is checked quickly. */
export class RunCache {
  readonly reader = new SourceReader();
  private byOrigin = new Map<Origin | undefined, Conversation>();

  /** Replaces each conversation that has not changed with its earlier object, whose results may be cached. */
  reuse(conversations: readonly Conversation[]): Conversation[] {
    const reused = conversations.map((conversation) => {
      const earlier = this.byOrigin.get(conversation.origin);
      return earlier && new ConversationComparer().isSame(earlier, conversation) ? earlier : conversation;
    });
    this.byOrigin = new Map(reused.map((conversation) => [conversation.origin, conversation]));
    return reused;
  }
}
