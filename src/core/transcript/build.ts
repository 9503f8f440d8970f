import { groupBy } from '../collections';
import { isFromModel } from '../formats/common/steps';
import type { ModelReply, ModelRequest, ResultStep, Step, TextStep } from '../formats/events';
import { readResults } from '../formats/model-text/results';
import type { Passage } from '../json/passage';
import type { Call, Conversation, Exchange } from '../run/run';
import { RepeatedTexts } from './repeats';
import type { Entry, Transcript, Turn } from './transcript';
import { describeTurns, type MessagePosition, type TurnSource } from './turns';

class TranscriptBuilder {
  private entries: Entry[] = [];
  private readonly turns: TurnSource[] = [];
  /** By the first copy of a call. Later copies are not keys. */
  private readonly callOf = new Map<Step, Call>();
  private readonly repeats = new RepeatedTexts((step) => !this.callOf.has(step));
  /** The calls that are written in a text, by that text. */
  private readonly textCalls: Map<Passage | undefined, Call[]>;
  private readonly textResults: Set<string | undefined>;
  /** The ids and names of results that need no entry of their own. */
  private readonly knownResults = new Set<string | undefined>();
  private readonly secondResults: Set<Step>;
  /** The calls that are not in the transcript yet. */
  private readonly remaining: Set<Call>;
  /** The `tools/call` requests that belong to no call of the model, the first one last. */
  private readonly serverCalls: Call[];
  private openTurn: TurnSource | undefined;
  private previous: MessagePosition | undefined;
  private hasHistory = false;

  constructor(private readonly conversation: Conversation) {
    const { calls, builtinCalls, textCalls, pairingErrors } = conversation;
    this.remaining = new Set([...calls, ...builtinCalls, ...textCalls]);
    for (const call of [...calls, ...builtinCalls]) if (call.model) this.callOf.set(call.model.step, call);
    for (const { id, name, model } of this.remaining) {
      this.knownResults.add(id ?? name).add(name);
      if (model?.result) this.knownResults.add(model.result.id ?? model.result.name);
    }
    this.textCalls = groupBy(textCalls, ({ model }) => model?.written?.passage);
    this.textResults = new Set(textCalls.map(({ model }) => model?.result?.content?.rawText?.text));
    this.secondResults = new Set(pairingErrors.flatMap(({ kind, step }) => (kind === 'second-result' ? step : [])));
    this.serverCalls = calls.filter(({ model }) => !model).reverse();
  }

  build(): Transcript {
    for (const exchange of this.conversation.exchanges) {
      this.addServerCalls(exchange.origin?.index ?? 0);
      if (exchange.request) this.addHistory(exchange.request, exchange);
      for (const reply of exchange.replies) this.addReply(reply, exchange);
      if (exchange.error) this.entries.push({ type: 'error', error: exchange.error });
    }
    for (const call of this.remaining) this.addCall(call);
    for (const mcp of this.conversation.unpairedResults) this.entries.push({ type: 'result', mcp });
    describeTurns(this.turns);
    const turns: Turn[] = [];
    this.entries.forEach((entry, index) => {
      if (entry.type === 'turn') Object.assign(entry.turn, { entry: index, number: turns.push(entry.turn) });
    });
    return { entries: this.entries, turns };
  }

  private addServerCalls(beforeEvent: number): void {
    for (let call; (call = this.serverCalls.at(-1)) && (call.origin?.index ?? 0) < beforeEvent; this.serverCalls.pop())
      this.addCall(call);
  }

  private addHistory(request: ModelRequest, exchange: Exchange): void {
    if (request.steps.length === 0) return;
    // A retry has no new message, but its reply is timed from here.
    this.previous = { node: request.node, origin: exchange.origin };
    const steps = this.repeats.filter(request, !this.hasHistory);
    // If only replies came before, the start of this history is older than they are.
    const firstEcho = this.hasHistory ? -1 : steps.findIndex((step) => step.type === 'call' && !this.callOf.has(step));
    const later = firstEcho === -1 ? [] : this.entries.splice(0);
    steps.forEach((step, index) => {
      if (index === firstEcho) this.entries = this.entries.concat(later);
      const position = { node: step.node, origin: exchange.origin };
      if (!isFromModel(step)) [this.openTurn, this.previous] = [undefined, position];
      this.addStep(step, exchange, position);
    });
    this.hasHistory = true;
  }

  private addReply(reply: ModelReply, exchange: Exchange): void {
    const origin = exchange.replyOrigin;
    const last = this.openTurn?.replies.at(-1);
    const isSameReply = reply.id === last?.id && reply.choice === last?.choice && (reply.id ?? reply.isExcerpt);
    if (!isSameReply) this.openTurn = undefined;
    const end = { node: reply.stop?.node ?? reply.node, origin };
    const source = this.enterTurn(exchange, end);
    source.replies.push(reply);
    for (const step of reply.steps) this.addStep(step, exchange, end);
  }

  private addStep(step: Step, exchange: Exchange, position: MessagePosition): void {
    const call = this.callOf.get(step);
    if (step.type === 'call' && !call) return;
    if (step.type === 'result') return this.addUnpairedResult(step);
    if (step.type === 'text' && this.hasOnlyTextResults(step)) return;
    const turn = isFromModel(step) ? this.enterTurn(exchange, position).turn : undefined;
    this.repeats.add(step);
    if (call) this.addCall(call, turn);
    if (step.type !== 'text') return;
    this.entries.push({ type: 'text', step });
    for (const written of this.textCalls.get(step.text) ?? []) this.addCall(written, turn);
  }

  /** Whether a user's text is only the tagged results of text calls, which are shown after those calls. */
  private hasOnlyTextResults({ role, text }: TextStep): boolean {
    if (role !== 'user' || this.textResults.size === 0) return false;
    const { results, end } = readResults(text, 0);
    const isShown = ({ content }: ResultStep): boolean => this.textResults.has(content?.rawText?.text);
    return results.length > 0 && results.every(isShown) && text.text.slice(end).trim() === '';
  }

  /** Returns the open turn, or starts one. */
  private enterTurn(exchange: Exchange, end: MessagePosition): TurnSource {
    if (!this.openTurn) {
      const turn = { number: 0, entry: 0 };
      this.openTurn = { turn, exchange, replies: [], previous: this.previous, end };
      this.turns.push(this.openTurn);
      this.entries.push({ type: 'turn', turn });
      this.previous = undefined;
    }
    this.openTurn.end = end;
    return this.openTurn;
  }

  private addCall(call: Call, turn?: Turn): void {
    if (!this.remaining.delete(call)) return;
    this.entries.push({ type: 'call', call, turn });
    const [step, mcp] = [call.model?.result, call.server?.result];
    if (step ?? mcp) this.entries.push({ type: 'result', call, turn, step, mcp });
  }

  private addUnpairedResult(step: ResultStep): void {
    const key = step.id ?? step.name;
    if (this.knownResults.has(key) && !this.secondResults.has(step)) return;
    this.knownResults.add(key);
    this.entries.push({ type: 'result', step });
  }
}

/** Takes linear time, and reads no argument or result. */
export function buildTranscript(conversation: Conversation): Transcript {
  return new TranscriptBuilder(conversation).build();
}
