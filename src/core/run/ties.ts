import { floorIndex, groupBy } from '../collections';
import type { CallStep, Step } from '../formats/events';
import type { JsonNode } from '../json/node';
import { LIMITS } from '../limits';
import { hasUniqueId, isCall, isModelStep, stepKey } from './histories';
import { recordKeys } from './records';
import { emptyTraffic, type Conversation, type Exchange, type Run, type Traffic } from './run';

/**
 * A large file is read in chunks of whole lines, each as a run of its own. Ties show which conversations of one chunk
 * may continue in another, so that their lines can be read again together. A false tie only costs time.
 */
export interface Ties {
  /** For each line, the index of its conversation, `SHARED_LINE`, or `LEADING_LINE`. */
  owners: Int32Array;
  conversationCount: number;
  /** Hashes of what ties a conversation to one in any chunk: its session, or the key of its missing half. */
  keys: Tie[];
  /** Hashes of the turns that a later request would repeat, and of the earlier turns that a first request repeats. */
  provides: Tie[];
  needs: Tie[];
  /** How many of the first conversations may continue those at the end of the previous chunk, by position alone. */
  openAtStart: number;
  /** The last conversation, and those that still wait for a response. */
  openAtEnd: number[];
  /** The last request was rejected, so the next one may be its retry. */
  endsInError: boolean;
  /** Conversations whose streams are interleaved, so that their lines cannot be separated. */
  interleaved: [number, number][];
  /** A conversation and the one that it seems to continue. That holds unless an earlier chunk has what it needs. */
  guesses: [number, number][];
}

export type Tie = [conversation: number, hash: number];

/** The line has definitions that serve every conversation. */
export const SHARED_LINE = -2;
/** The line comes before the chunk's first message, so it belongs to the previous chunk's last conversation. */
export const LEADING_LINE = -1;

const MAX_HASHED_CHARACTERS = 200;

/** 52 bits, so that millions of texts have no collision. Of a long text only the length and the end count. */
function hash(...texts: (string | undefined)[]): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (const text of texts) {
    const length = text?.length ?? 0;
    for (let at = Math.max(-1, length - MAX_HASHED_CHARACTERS); at < length; at++) {
      const code = at < 0 ? length : (text?.charCodeAt(at) ?? 0);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ code ^ (low >>> 15), 0x85ebca6b);
    }
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

const isCompared = (step: Step): boolean => step.type !== 'text' || step.role === 'user' || step.role === 'assistant';

function historyHash(steps: readonly Step[]): number {
  const [first, last] = [steps[0], steps.at(-1)];
  return hash(String(steps.length), first && stepKey(first), last && stepKey(last));
}

const callHash = ({ id, name }: CallStep): number => hash(id, name);

/** The hashes of the request and the calls that this history may continue. */
function neededHashes(history: readonly Step[]): number[] {
  const steps = history.filter(isCompared);
  const lastModelStep = steps.findLastIndex(isModelStep);
  if (lastModelStep === -1) return [];
  const previousEnd = steps.findLastIndex((step, index) => index < lastModelStep && !isModelStep(step));
  const calls = [steps.find(isCall), steps.findLast(isCall)].filter((call) => call !== undefined);
  return [historyHash(steps.slice(0, previousEnd + 1)), ...calls.filter(hasUniqueId).map(callHash)];
}

function providedHashes({ request, replies }: Exchange): number[] {
  const call = replies[0]?.steps.findLast(isCall) ?? request?.steps.findLast(isCall);
  return [
    ...(request ? [historyHash(request.steps.filter(isCompared))] : []),
    ...(replies[0]?.id ? [hash(replies[0].id)] : []),
    ...(call && hasUniqueId(call) ? [callHash(call)] : []),
  ];
}

const isUnanswered = ({ request, replies, error }: Exchange): boolean =>
  request?.isFullBody === true && !error && (replies.length === 0 || replies[0]?.isIncomplete === true);

/** Whether it needs the messages before it: it is a response with no request, or one message of a history. */
const isOpenAtStart = ({ request }: Exchange): boolean => !request || request.isExcerpt === true;

function keyHashes({ exchanges, messages }: Conversation): Set<number> {
  const hashes = new Set<number>();
  for (const exchange of exchanges) {
    if (!exchange.origin) continue;
    const { batch, session, trace, sample, exchange: requestId } = recordKeys(exchange.origin);
    const pairKey = !exchange.request || isUnanswered(exchange) ? (batch ?? requestId) : undefined;
    if (pairKey !== undefined) hashes.add(hash('pair', pairKey));
    if ((session ?? trace) !== undefined) hashes.add(hash('session', sample, session ?? trace));
    else if (sample !== undefined && isOpenAtStart(exchange)) hashes.add(hash('sample', sample));
  }
  for (const { address, id } of new Set(messages.map(({ session }) => session)))
    if (id !== undefined) hashes.add(hash('mcp', address, id));
  return hashes;
}

function addTies(ties: Ties, conversation: Conversation, index: number): void {
  const { exchanges, messages, isComplete } = conversation;
  if (isComplete) return;
  const keys = keyHashes(conversation);
  for (const key of keys) ties.keys.push([index, key]);
  const [first, last] = [exchanges[0], exchanges.at(-1)];
  const needs = first?.request ? neededHashes(first.request.steps) : [];
  if (first?.request?.previousReplyId) needs.push(hash(first.request.previousReplyId));
  const provides = last ? providedHashes(last) : [];
  // An MCP session with no id continues the last one with its server, unless it starts here.
  for (const [session, [message]] of groupBy(messages, (one) => one.session)) {
    if (session.id !== undefined) continue;
    provides.push(hash('mcp', session.address));
    if (message.method !== 'initialize') needs.push(hash('mcp', session.address));
  }
  for (const need of needs) ties.needs.push([index, need]);
  for (const provided of provides) ties.provides.push([index, provided]);
  if (keys.size > 0) return;
  // An agent may name its session only in the first line of the file.
  if (index === 0 && first?.origin?.transcript) ties.openAtStart = 1;
  if (index < LIMITS.concurrentRequests && (!first || exchanges.some(isOpenAtStart))) ties.openAtStart = index + 1;
  if (last && isUnanswered(last)) ties.openAtEnd.push(index);
}

/**
 * A request whose real predecessor is in another chunk may have been joined to a similar conversation of this chunk.
 * So each request that repeats no earlier one exactly starts a conversation of its own here.
 */
function splitAtGuesses(conversation: Conversation, pieces: Conversation[], ties: Ties): void {
  const { exchanges, key } = conversation;
  if (exchanges.length < 2 || key !== undefined) return void pieces.push(conversation);
  const first = pieces.push({ ...conversation, exchanges: [] }) - 1;
  const pieceOf = new Map<number, number>();
  let current = first;
  for (const exchange of exchanges) {
    const needs = exchange.request && exchange !== exchanges[0] ? neededHashes(exchange.request.steps) : [];
    if (needs.length > 0) {
      const known = needs.map((need) => pieceOf.get(need)).find((piece) => piece !== undefined);
      current = known ?? pieces.push(emptyTraffic()) - 1;
      if (known === undefined) ties.guesses.push([current, first]);
    }
    pieces[current]?.exchanges.push(exchange);
    for (const provided of providedHashes(exchange)) pieceOf.set(provided, current);
  }
}

/** Each message's line belongs to its conversation. Any other line belongs with the line before it. */
function assignLines(ties: Ties, conversations: Conversation[], shared: Traffic, lineStarts: readonly number[]): void {
  const { owners } = ties;
  const lineOf = ({ document }: JsonNode): number => floorIndex(lineStarts, document.passage.span(0, 0).start);
  const streams: [owner: number, first: number, last: number][] = [];
  const assign = ({ exchanges, messages, tools }: Traffic, owner: number): void => {
    const claim = (node: JsonNode): void => {
      const line = lineOf(node);
      const other = owners[line] ?? LEADING_LINE;
      if (other >= 0 && owner >= 0 && other !== owner) ties.interleaved.push([other, owner]);
      owners[line] = owner;
    };
    for (const { origin, request, replies } of exchanges) {
      if (origin) claim(request?.node ?? origin.path.node);
      for (const { node, streamed, stop } of replies) {
        claim(node);
        if (streamed) streams.push([owner, lineOf(node), stop ? lineOf(stop.node) : owners.length - 1]);
      }
    }
    for (const { node } of messages) claim(node);
    for (const { side, node } of tools) if (side === 'server') claim(node);
  };
  assign(shared, SHARED_LINE);
  conversations.forEach(assign);
  for (const [owner, first, last] of streams)
    for (const other of owners.subarray(first, last + 1))
      if (other >= 0 && other !== owner) ties.interleaved.push([owner, other]);
  owners.reduce((previous, owner, line) => (owners[line] = owner === LEADING_LINE ? previous : owner), LEADING_LINE);
}

/** For a run with one source, which is a chunk of a larger file. */
export function findTies(run: Run): Ties {
  const text = run.sources[0]?.text ?? '';
  const lineStarts = [0];
  for (let at = text.indexOf('\n'); at !== -1 && at + 1 < text.length; at = text.indexOf('\n', at + 1))
    lineStarts.push(at + 1);
  const ties: Ties = {
    owners: new Int32Array(lineStarts.length).fill(LEADING_LINE),
    conversationCount: 0,
    keys: [],
    provides: [],
    needs: [],
    openAtStart: 0,
    openAtEnd: [],
    endsInError: run.conversations.at(-1)?.exchanges.at(-1)?.error !== undefined,
    interleaved: [],
    guesses: [],
  };
  const conversations: Conversation[] = [];
  for (const conversation of run.conversations) splitAtGuesses(conversation, conversations, ties);
  ties.conversationCount = conversations.length;
  conversations.forEach((conversation, index) => addTies(ties, conversation, index));
  assignLines(ties, conversations, run.shared, lineStarts);
  const lastOwner = ties.owners.at(-1) ?? LEADING_LINE;
  ties.openAtEnd = [...ties.openAtEnd.slice(-LIMITS.concurrentRequests), ...(lastOwner >= 0 ? [lastOwner] : [])];
  return ties;
}
