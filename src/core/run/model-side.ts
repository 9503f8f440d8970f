import {
  UNNAMED,
  type CallStep,
  type ModelReply,
  type ModelRequest,
  type ResultStep,
  type Tool,
} from '../formats/events';
import type { Origin } from '../formats/origin';
import { answerText } from './answer';
import { Catalog, toolKey } from './catalog';
import { Echoes } from './echoes';
import { HistoryNode } from './histories';
import type { PairedExchange } from './paired-exchange';
import { ResultPairing } from './pairing';
import { isReprint, repeatedCalls } from './reprints';
import { emptyTraffic, type Call, type Exchange, type ToolSet } from './run';

interface PendingExchange {
  exchange: Exchange;
  /** The request's tools, and those that its replies added. */
  toolSet: ToolSet | undefined;
  /** The position after the request's history, where its reply begins. */
  end: HistoryNode;
}

/** Reads the exchanges of one conversation, and lists each distinct call with its result and definition. */
export class ModelSide {
  readonly traffic = emptyTraffic();
  private readonly catalog = new Catalog();
  private readonly start = new HistoryNode();
  private readonly echoes = new Echoes();
  private readonly reported = new Set<string>();
  private last: PendingExchange | undefined;
  private lastCalls: Call[] = [];
  /** The latest reply, until the next request with a history. */
  private lastReply: ModelReply | undefined;

  /** `shared` has the definitions that were pasted alone. They are used where the conversation has none. */
  constructor(
    exchanges: readonly PairedExchange[],
    private readonly shared?: ModelSide,
  ) {
    for (const { request, origin, responses, otherRequests } of exchanges) {
      if (request) this.readRequest(request, origin).exchange.otherRequests = otherRequests;
      for (const { event, origin: responseOrigin } of responses) {
        if (event.type === 'reply') this.readReply(event, responseOrigin);
        else this.exchangeForError(responseOrigin).error = event;
      }
    }
    this.traffic.tools = this.catalog.tools;
    for (const call of this.traffic.calls) call.modelTool ??= this.definitionOf(call) ?? shared?.definitionOf(call);
  }

  private definitionOf({ model, origin }: Call): Tool | undefined {
    if (!model || !origin) return undefined;
    const { name, scope, kind } = model.step;
    const isSameKind = (tool: Tool): boolean => (tool.isHosted ?? false) === (kind === 'hosted');
    const inScope = this.catalog.find(name, origin.index, (tool) => isSameKind(tool) && tool.scope === scope);
    // Hosts drop a namespace when they repeat a call. Two hosted servers may have tools of the same name.
    return inScope ?? (kind === 'hosted' ? undefined : this.catalog.find(name, origin.index, isSameKind));
  }

  /** The tools for a message that declares none: those of the previous exchange, or else the shared ones before it. */
  private inheritedTools({ index }: Origin): ToolSet | undefined {
    const own = this.catalog.tools.length > 0 ? this.last?.toolSet : undefined;
    return own ?? this.shared?.traffic.exchanges.findLast(({ origin }) => origin && origin.index < index)?.toolSet;
  }

  /** The latest exchange, if its request has no response yet. */
  private get unanswered(): PendingExchange | undefined {
    const exchange = this.last?.exchange;
    return exchange?.request && exchange.replies.length === 0 && !exchange.error ? this.last : undefined;
  }

  private begin(origin: Origin, toolSet: ToolSet | undefined, request?: ModelRequest): PendingExchange {
    const exchange: Exchange = { request, toolSet, replies: [], origin };
    this.traffic.exchanges.push(exchange);
    return (this.last = { exchange, toolSet, end: this.start });
  }

  private readRequest(request: ModelRequest, origin: Origin): PendingExchange {
    const { tools, isFullBody, steps, hasUnlistedTools } = request;
    // Definitions that are pasted a few at a time add up. A request lists all of its own.
    const addsTools = !isFullBody && steps.length === 0 && this.unanswered?.exchange.request?.steps.length === 0;
    const base = addsTools ? this.last?.toolSet : undefined;
    const declared = tools && this.catalog.declareAll(tools, origin.index, !hasUnlistedTools, base);
    const pending = this.begin(origin, declared ?? (isFullBody ? undefined : this.inheritedTools(origin)), request);
    this.readHistory(request, pending, origin);
    if (steps.length > 0) this.lastReply = undefined;
    return pending;
  }

  private readReply(reply: ModelReply, origin: Origin): void {
    const repeated = repeatedCalls(reply, this.lastReply, (step, index) =>
      step.id === undefined ? this.lastCalls[index] : this.echoes.withId(step.id)?.at(-1),
    );
    for (const [step, call] of repeated) completeCall(call, step);
    if (isReprint(reply, this.lastReply, repeated)) {
      for (const step of reply.steps) if (step.type === 'result') this.answerKnownCall(step);
      return;
    }
    const sibling = this.last?.exchange.replies.at(-1);
    const isAlternative = sibling && reply.id === sibling.id && ![undefined, sibling.choice].includes(reply.choice);
    const pending = (isAlternative ? this.last : this.unanswered) ?? this.begin(origin, this.inheritedTools(origin));
    pending.exchange.replies.push(reply);
    pending.exchange.replyOrigin ??= origin;
    this.lastReply = reply;
    if (reply.tools) this.addTools(reply.tools, pending, origin);

    let position = pending.end;
    this.lastCalls = [];
    for (const step of reply.steps) {
      if (step.type === 'result') this.answerKnownCall(step);
      if (step.type !== 'call') continue;
      position = positionAfter(position, step);
      this.lastCalls.push(repeated.get(step) ?? this.addCall(step, pending, position, origin, reply));
    }
    this.readAnswer(reply, pending.exchange);
  }

  private exchangeForError(origin: Origin): Exchange {
    const isInterrupted = this.lastReply?.isIncomplete || this.lastReply?.stop?.kind === 'failed';
    const pending = isInterrupted && !this.last?.exchange.error ? this.last : this.unanswered;
    return (pending ?? this.begin(origin, this.inheritedTools(origin))).exchange;
  }

  /** A provider may rewrite the definitions that it repeats in a reply, so those of the request are kept. */
  private addTools(tools: readonly Tool[], pending: PendingExchange, { index }: Origin): void {
    const declared = new Set(pending.exchange.request?.tools?.map(toolKey));
    const added = tools.filter((tool) => !declared.has(toolKey(tool)));
    const { toolSet } = pending;
    if (added.length > 0)
      pending.toolSet = this.catalog.declareAll(added, index, toolSet?.isComplete ?? false, toolSet);
  }

  private readHistory(request: ModelRequest, pending: PendingExchange, origin: Origin): void {
    const pairing = new ResultPairing(request);
    const taken = new Set<Call>();
    for (const step of request.steps) {
      if (step.type === 'call') {
        pending.end = positionAfter(pending.end, step);
        const known = this.echoes.recognize(step, pending.end, taken);
        if (known) readEcho(known, step, origin);
        const call = known ?? this.addCall(step, pending, pending.end, origin);
        taken.add(call);
        pairing.addCall(call, step);
      } else if (step.type === 'result') {
        const call = pairing.addResult(step);
        if (call) setResult(call, step);
        else if (this.isOrphan(step, request)) pairing.addOrphan(step);
      } else if (step.role === 'user') {
        pending.end = pending.end.child(step.text.text);
        pairing.endTurn();
      } else pairing.addText();
    }
    // Every later request repeats an error together with the history that contains it.
    for (const error of request.hasGap ? [] : pairing.finish()) {
      const key = `${error.kind} ${error.step.id ?? error.step.name}`;
      if (!this.reported.has(key)) this.traffic.pairingErrors.push(error);
      this.reported.add(key);
    }
  }

  /** For a result whose call is not in the same history. A result or one message that is pasted alone is no orphan. */
  private isOrphan(step: ResultStep, { isFullBody, isExcerpt, continuesStored, steps }: ModelRequest): boolean {
    const isKnown = this.answerKnownCall(step);
    return !continuesStored && (isFullBody || (!isKnown && !isExcerpt && steps.some(({ type }) => type !== 'result')));
  }

  private answerKnownCall(step: ResultStep): boolean {
    const isOpen = (call: Call): boolean => !call.model?.result && (step.name ?? call.name) === call.name;
    const call = step.id === undefined ? this.lastCalls.find(isOpen) : this.echoes.withId(step.id)?.at(-1);
    if (call) setResult(call, step);
    return call !== undefined;
  }

  private addCall(
    step: CallStep,
    { exchange, toolSet }: PendingExchange,
    position: HistoryNode,
    origin: Origin,
    reply?: ModelReply,
  ): Call {
    const isUnnamed = step.name === UNNAMED;
    // Arguments that are pasted alone are meant for the one tool that is pasted with them.
    const [onlyTool] = isUnnamed && toolSet?.tools.size === 1 ? toolSet.tools.values() : [];
    const call: Call = {
      id: step.id,
      name: onlyTool?.name ?? step.name,
      arguments: step.arguments,
      model: { step, exchange, reply, toolSet: isUnnamed ? undefined : toolSet },
      modelTool: onlyTool ?? toolSet?.tools.get(toolKey(step)),
      conversation: 0,
      origin,
    };
    this.echoes.add(call, position);
    (step.kind === 'builtin' ? this.traffic.builtinCalls : this.traffic.calls).push(call);
    return call;
  }

  private readAnswer(reply: ModelReply, { request }: Exchange): void {
    const schema = request?.answerSchema ?? reply.answerSchema;
    if (!schema || this.lastCalls.some(({ model }) => !model?.result && model?.step.kind !== 'builtin')) return;
    const text = answerText(reply.steps);
    if (text) this.traffic.answers.push({ text, schema, reply, conversation: 0 });
  }
}

function positionAfter(position: HistoryNode, step: CallStep): HistoryNode {
  return position.child(`call ${step.name}`);
}

function readEcho(call: Call, echo: CallStep, origin: Origin): void {
  completeCall(call, echo);
  if (call.origin && origin.index < call.origin.index) call.origin = origin;
  const { model } = call;
  if (model?.reply && !model.changedEcho && !call.arguments.equals(echo.arguments)) model.changedEcho = echo;
}

/** If the paste shortens a call and later shows it complete, the complete copy is used. */
function completeCall(call: Call, step: CallStep): void {
  if (!call.model || call.arguments === step.arguments || !call.arguments.hasGap || step.arguments.hasGap) return;
  call.arguments = step.arguments;
  if (call.model.step.name !== UNNAMED || step.name === UNNAMED) return;
  call.name = step.name;
  call.model.step = step;
}

/** The first final result is kept, because hosts shorten old results in later requests. */
function setResult({ model }: Call, step: ResultStep): void {
  if (model && (!model.result || model.result.isInterim)) model.result = step;
}
