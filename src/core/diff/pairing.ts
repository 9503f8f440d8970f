import type { ModelRequest } from '../formats/events';
import { idOf } from '../run/labels';
import type { Conversation, Run } from '../run/run';
import { pairByOccurrence } from './subsequence';

/** Indexes into the conversations of each run. One is undefined if only the other run has the conversation. */
export interface ConversationPair {
  a?: number;
  b?: number;
  pairedBy?: 'key' | 'prompt';
}

/** The user's messages before the model's first turn. The system prompt is left out, because it is often what changed. */
function promptIn({ steps }: ModelRequest): string {
  const texts: string[] = [];
  for (const step of steps) {
    if (step.type !== 'text' || step.role === 'assistant') break;
    if (step.role === 'user') texts.push(step.text.text);
  }
  return texts.join('\n');
}

/** MCP traffic alone has no prompt, and its session id differs between runs, so its server is used. */
function promptOf({ exchanges, messages: [message] }: Conversation): string {
  const request = exchanges.find((exchange) => exchange.request?.steps.length)?.request;
  return request ? promptIn(request) : (message?.session.address ?? message?.session.name ?? '');
}

/** A symbol equals nothing, so a conversation with no id is not paired by key. */
const KEYS = [
  ['key', (conversation: Conversation): string | symbol => idOf(conversation) ?? Symbol()],
  ['prompt', promptOf],
] as const;

/** Pairs by key, and the rest by prompt. Equal keys or prompts are paired in order. The result has B's order, then A's. */
export function pairConversations(a: Run, b: Run): ConversationPair[] {
  const pairs: ConversationPair[] = b.conversations.map((_, index) => ({ b: index }));
  const unpairedInA = new Map(a.conversations.entries());
  const unpairedInB = new Map(b.conversations.entries());
  for (const [pairedBy, keyOf] of KEYS) {
    const [indexesA, indexesB] = [[...unpairedInA.keys()], [...unpairedInB.keys()]];
    for (const [i, j] of pairByOccurrence([...unpairedInA.values()].map(keyOf), [...unpairedInB.values()].map(keyOf))) {
      const [inA, inB] = [indexesA[i]!, indexesB[j]!];
      pairs[inB] = { a: inA, b: inB, pairedBy };
      unpairedInA.delete(inA);
      unpairedInB.delete(inB);
    }
  }
  return [...pairs, ...[...unpairedInA.keys()].map((index) => ({ a: index }))];
}
