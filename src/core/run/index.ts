import { Dispatcher } from '../formats/dispatch';
import type { Invocation, McpResult, RpcMessage, WireEvent } from '../formats/events';
import { sourcePassage, type Span } from '../json/passage';
import { assertRunSize } from '../limits';
import type { OnProgress } from '../progress';
import { sizeOf, type Source } from '../read/types';
import { Catalog } from './catalog';
import { Conversation } from './conversation';
import { linkHops } from './link';
import type { Call, Run, ServerHop, SourceSummary } from './run';

/** Reads sources, in order, as one run. Throws an `InputError` for input past a limit. */
export function readRun(sources: readonly Source[], onProgress?: OnProgress): Run {
  const size = sizeOf(sources);
  assertRunSize(size);
  const shareUpTo = ({ source, end }: Span): number => (sizeOf(sources.slice(0, source)) + end) / size;
  const builder = new RunBuilder();
  const dispatcher = new Dispatcher(
    (event) => builder.add(event),
    (node) => onProgress?.('Reading', () => shareUpTo(node.span())),
  );
  return builder.finish(
    sources.map((source, index) => ({ ...source, ...dispatcher.readSource(sourcePassage(source.text, index)) })),
  );
}

class RunBuilder {
  private moment = 0;
  private readonly moments = new Map<Call, number>();
  private readonly hops = new Map<Invocation, ServerHop>();
  private readonly looseOutcomes: McpResult[] = [];
  private readonly messages: RpcMessage[] = [];
  private readonly catalog = new Catalog();
  private readonly conversation = new Conversation(this.catalog, (call) => this.moments.set(call, this.moment));

  add(event: WireEvent): void {
    this.moment++;
    switch (event.type) {
      case 'request':
        return this.conversation.request(event, this.moment);
      case 'reply':
        return this.conversation.reply(event, this.moment);
      case 'provider-error':
        return this.conversation.error(event);
      case 'listing':
        return this.catalog.list(event, this.moment);
      case 'listing-expired':
        return this.catalog.expire(event.channel);
      case 'invocation':
        return this.invoke(event);
      case 'invocation-ended': {
        const hop = event.invocation && this.hops.get(event.invocation);
        if (hop) hop.result = event.result;
        else this.looseOutcomes.push(event.result);
        return;
      }
      case 'rpc':
        this.messages.push(event);
    }
  }

  finish(sources: SourceSummary[]): Run {
    const { catalog, looseOutcomes, messages } = this;
    for (const [call, moment] of this.moments) {
      if (call.model) call.modelTool ??= catalog.modelTool(call.model.step, moment);
      call.serverTool ??= catalog.serverTool(call.name, moment, call.model ? 'model' : 'server');
    }
    const all = linkHops([...this.moments.keys()]);
    const { exchanges, answers, pairingFaults } = this.conversation;
    const calls = all.filter(({ model }) => model?.step.kind !== 'builtin');
    const builtinCalls = all.filter(({ model }) => model?.step.kind === 'builtin');
    return {
      sources,
      tools: catalog.tools,
      calls,
      builtinCalls,
      answers,
      exchanges,
      pairingErrors: pairingFaults,
      unpairedResults: looseOutcomes,
      messages,
    };
  }

  private invoke(invocation: Invocation): void {
    const { id, name, channel } = invocation;
    const server: ServerHop = { invocation, toolSet: this.catalog.listing(channel) };
    this.hops.set(invocation, server);
    const serverTool = server.toolSet?.tools.get(name);
    this.moments.set({ id, name, arguments: invocation.arguments, server, serverTool }, this.moment);
  }
}
