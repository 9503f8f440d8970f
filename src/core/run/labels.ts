import { getOrCreate } from '../collections';
import { Lines } from '../json/lines';
import { isObject } from '../json/value';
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

const cache = new WeakMap<readonly Conversation[], ConversationLabel[]>();

/** The label of each conversation. Locating them takes time, so it is done on demand. */
export function labelsOf({ conversations, sources }: Pick<Run, 'conversations' | 'sources'>): ConversationLabel[] {
  return getOrCreate(cache, conversations, () => {
    const lines = new Map<number, Lines>();
    const uses = new Map<string, number>();
    return conversations.map((conversation) => {
      const span = conversation.origin && recordOf(conversation.origin).node.span();
      const source = span && sources[span.source];
      const line = source && getOrCreate(lines, span.source, () => new Lines(source.text)).at(span.start).line;
      const name = conversation.key ?? rowId(conversation) ?? (source ? `${source.name}:${line}` : 'Conversation');
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return { label: use > 1 ? `${name} (${use})` : name, source: source?.name, line };
    });
  });
}
