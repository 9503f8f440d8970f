import { getOrCreate } from '../collections';
import { isObject } from '../json/value';
import { locate } from './locator';
import { recordOf } from './records';
import type { Conversation, Run } from './run';

/** How a user finds a conversation in the input. */
export interface ConversationLabel {
  /** Its id, or else its file and line. No two of a run are equal. */
  label: string;
  source?: string;
  line?: number;
}

/** The `id` of a dataset's row. A reply has an `id` too, but the user does not know that one. */
function rowId({ origin, exchanges: [first] }: Conversation): string | undefined {
  const record = origin && first?.request ? recordOf(origin).node.value : undefined;
  const id = isObject(record) ? record.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? String(id) : undefined;
}

/** The id that the input gives a conversation. */
export function idOf(conversation: Conversation): string | undefined {
  return conversation.key ?? rowId(conversation);
}

const cache = new WeakMap<readonly Conversation[], ConversationLabel[]>();

/** The label of each conversation. Locating them takes time, so it is done on demand. */
export function labelsOf({ conversations, sources }: Pick<Run, 'conversations' | 'sources'>): ConversationLabel[] {
  return getOrCreate(cache, conversations, () => {
    const uses = new Map<string, number>();
    return conversations.map((conversation) => {
      const { source, line } = locate(sources, conversation.origin && recordOf(conversation.origin).node) ?? {};
      const name = idOf(conversation) ?? (source === undefined ? 'Conversation' : `${source}:${line}`);
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return { label: use > 1 ? `${name} (${use})` : name, source, line };
    });
  });
}
