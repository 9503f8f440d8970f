import { getOrCreate } from '../collections';
import type { McpEvent, McpSession, RpcMessage } from '../formats/mcp/mcp-events';
import { pairEarlyResponses } from '../formats/mcp/early-responses';
import type { Located, Origin } from '../formats/origin';
import type { ModelInput, RunCache } from './cache';
import { Catalog } from './catalog';
import { isTrainingExample } from './continuation';
import { pairExchanges, type ModelEvent } from './exchanges';
import { Grouper, isShared } from './grouping';
import { HistoryTree } from './histories';
import { linkHops } from './link';
import { hasOnlyDefinitions, Listings } from './listings';
import { ModelSide } from './model-side';
import type { PairedExchange, Thread } from './paired-exchange';
import {
  addTraffic,
  checkedCalls,
  emptyTraffic,
  type Call,
  type Conversation,
  type Run,
  type SourceSummary,
  type Traffic,
} from './run';
import { readServerSides, type ServerSide } from './server-side';
import { addTextCalls } from './text-calls';

const byFirstAppearance = (a: { origin?: Origin }, b: { origin?: Origin }): number =>
  (a.origin?.index ?? 0) - (b.origin?.index ?? 0);

const isModelEvent = (located: Located): located is ModelEvent => !('session' in located.event);
const isMcpEvent = (located: Located): located is Located<McpEvent> => 'session' in located.event;

const firstOwn = (thread: Thread): PairedExchange | undefined => thread.find((exchange) => !isShared(exchange));

function originOf(thread: Thread): Origin | undefined {
  const first = firstOwn(thread);
  return first && [first, ...first.responses].sort(byFirstAppearance)[0]?.origin;
}

function groupModelEvents(events: readonly ModelEvent[], cache?: RunCache): ModelInput {
  const tree = new HistoryTree(events.map(({ event }) => event).filter((event) => event.type === 'request'));
  const exchanges = pairExchanges(events, tree);
  const own = exchanges.filter((exchange) => !isShared(exchange));
  const grouped = own.length < 2 ? own.map((one) => [one]) : (cache?.group(own, tree) ?? new Grouper(tree).group(own));
  // Definitions beside a single conversation are its own.
  const [threads, shared] = grouped.length === 1 ? [[exchanges], []] : [grouped, exchanges.filter(isShared)];
  return { threads: new Map(threads.map((thread) => [originOf(thread), thread])), shared };
}

function modelConversation(thread: Thread, origin: Origin | undefined, shared: ModelSide): Conversation {
  const first = firstOwn(thread);
  const { batch, sample, session, trace } = first?.keys ?? {};
  const key = [batch, sample, session ?? trace].filter((part) => part !== undefined).join(', ') || undefined;
  const isComplete =
    first && thread.length === 1 && (batch ?? session ?? trace) === undefined && isTrainingExample(first);
  return Object.assign(new ModelSide(thread, shared).traffic, { key, origin, isComplete });
}

/** Joins the MCP sessions to the conversations that they serve. Any other session is a conversation of its own. */
function addSessions(conversations: Conversation[], shared: Traffic, sides: Map<McpSession, ServerSide>): void {
  const listings = new Listings(sides.values());
  for (const side of sides.values())
    for (const call of side.traffic.calls) call.serverTool ??= listings.forServerCall(call, side);

  const conversationOf = new Map<Call, Conversation>();
  for (const conversation of conversations)
    for (const call of conversation.calls) conversationOf.set(call, conversation);
  const serverCalls = [...sides.values()].flatMap(({ traffic }) => traffic.calls);
  const links = linkHops([...conversationOf.keys()].sort(byFirstAppearance), serverCalls.sort(byFirstAppearance));

  const served = new Map<ServerSide, Set<Conversation>>();
  const sidesOf = new Map<Conversation | undefined, Set<ServerSide>>();
  const conversationOfRequest = new Map<RpcMessage, Conversation>();
  for (const [sent, written] of links) {
    const { server, serverTool } = sent;
    const [side, conversation] = [server && sides.get(server.invocation.session), conversationOf.get(written)];
    if (!server || !side || !conversation) continue;
    Object.assign(written, { server, serverTool, origin: [sent, written].sort(byFirstAppearance)[0]?.origin });
    getOrCreate(served, side, () => new Set()).add(conversation);
    getOrCreate(sidesOf, conversation, () => new Set()).add(side);
    conversationOfRequest.set(server.invocation.message, conversation);
  }
  const lenders = new Set<ServerSide>();
  for (const [call, conversation] of conversationOf) {
    const listed = call.server ? undefined : listings.forModelCall(call, sidesOf.get(conversation));
    if (listed) lenders.add(listed.side);
    call.serverTool ??= listed?.tool;
  }

  const definitionsOnly: ServerSide[] = [];
  for (const side of sides.values()) {
    const [first, second] = served.get(side) ?? [];
    const calls = side.traffic.calls.filter((call) => !links.has(call));
    if (first && !second) addTraffic(first, { ...side.traffic, calls });
    else if (hasOnlyDefinitions(side) && side.traffic.unpairedResults.length === 0) definitionsOnly.push(side);
    else {
      // A session that serves many conversations gives each the messages of its calls.
      const messages: RpcMessage[] = [];
      for (const message of side.traffic.messages)
        (conversationOfRequest.get(message.request ?? message)?.messages ?? messages).push(message);
      const rest = { ...side.traffic, calls, messages };
      if (first && calls.length === 0) addTraffic(shared, rest);
      else conversations.push(sessionConversation(side, rest));
    }
  }
  const [only] = conversations.length === 1 ? conversations : [];
  for (const side of definitionsOnly) {
    const isSession = side.traffic.messages.some(({ method }) => method === 'initialize') && !lenders.has(side);
    if (isSession && !only?.exchanges.length) conversations.push(sessionConversation(side, side.traffic));
    else addTraffic(only ?? shared, side.traffic);
  }
}

function sessionConversation({ session: { name, address, id }, origin }: ServerSide, traffic: Traffic): Conversation {
  const key = [address ?? name, id && `session ${id}`].filter(Boolean).join(', ') || undefined;
  return { ...traffic, key, origin };
}

/** Groups events into conversations, and pairs calls with results and definitions inside each. */
export function buildRun(sources: SourceSummary[], events: readonly Located[], cache?: RunCache): Run {
  const input = groupModelEvents(events.filter(isModelEvent), cache);
  const sides = readServerSides(pairEarlyResponses(events.filter(isMcpEvent)));
  // Joining a session changes a conversation, so with MCP traffic all are built again, and then compared.
  const reusableInput = sides.size === 0 ? input : undefined;
  const unchanged = reusableInput && cache?.findUnchanged(reusableInput);
  const sharedSide = new ModelSide(input.shared);
  const shared = sharedSide.traffic;
  const built: Conversation[] = [];
  for (const [origin, thread] of input.threads)
    if (!unchanged?.has(thread)) built.push(modelConversation(thread, origin, sharedSide));
  if (sides.size > 0) addSessions(built, shared, sides);
  for (const conversation of built) {
    addTextCalls(conversation, shared.tools);
    if (conversation.calls.length > 1) conversation.calls.sort(byFirstAppearance);
  }
  const conversations = [...built, ...(unchanged?.values() ?? [])].sort(byFirstAppearance);
  return combineConversations(sources, cache?.reuse(conversations, reusableInput) ?? conversations, shared);
}

/** Numbers the conversations, and makes the run's lists from theirs. */
export function combineConversations(sources: SourceSummary[], conversations: Conversation[], shared: Traffic): Run {
  const all = emptyTraffic();
  addTraffic(all, shared);
  conversations.forEach((conversation, index) => {
    for (const items of [checkedCalls(conversation), conversation.builtinCalls, conversation.answers])
      for (const item of items) item.conversation = index;
    addTraffic(all, conversation);
  });
  all.calls.sort(byFirstAppearance);
  const catalog = new Catalog();
  for (const tool of all.tools) catalog.declare(tool, 0);
  return { ...all, tools: catalog.tools, sources, conversations, shared };
}
