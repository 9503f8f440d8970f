import {
  UNNAMED,
  type CallStep,
  type ModelReply,
  type ModelRequest,
  type ProviderError,
  type ResultStep,
  type Tool,
} from '../formats/events';
import { answerText } from './answer';
import { toolKey, type Catalog } from './catalog';
import { Echoes, Position } from './echoes';
import { Pairing } from './pairing';
import { isReprint, repeatedCalls } from './reprints';
import type { Answer, Call, Exchange, ToolSet, PairingError } from './run';

/** How many requests may be in flight at once for a reply still to find its own. */
const IN_FLIGHT = 16;

interface Trip {
  exchange: Exchange;
  offer: ToolSet | undefined;
  /** Where the request's history ends, and so where its reply stands. */
  end: Position;
}

/** The model's side of a run: requests and replies in, each distinct call out. */
export class Conversation {
  readonly exchanges: Exchange[] = [];
  readonly answers: Answer[] = [];
  readonly pairingFaults: PairingError[] = [];
  private readonly start = new Position();
  private readonly echoes = new Echoes();
  private readonly reported = new Set<string>();
  private waiting: Trip[] = [];
  private last: Trip | undefined;
  private lastCalls: Call[] = [];
  /** The latest reply, until a request moves the conversation on. */
  private fresh: ModelReply | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly onCall: (call: Call) => void,
  ) {}

  request(request: ModelRequest, moment: number): void {
    const { tools, isFullBody, steps } = request;
    // Tools pasted a few at a time add up; a request states all of its own.
    const isPiece = !isFullBody && steps.length === 0;
    const base =
      isPiece && this.last?.exchange.request?.steps.length === 0 && this.waiting.length > 0
        ? this.last.offer
        : undefined;
    const inherited = isFullBody ? undefined : this.last?.offer;
    const offer = tools ? this.catalog.offer(tools, moment, !request.hasUnlistedTools, base) : inherited;
    const trip = this.begin({ request, replies: [] }, offer);
    this.readHistory(request, trip);
    if (steps.length > 0) this.fresh = undefined;
    this.waiting = [...this.waiting.filter(({ exchange }) => exchange.request?.isFullBody).slice(-IN_FLIGHT), trip];
  }

  reply(reply: ModelReply, moment: number): void {
    const repeated = repeatedCalls(reply, this.fresh, (step, index) =>
      step.id === undefined ? this.lastCalls[index] : this.echoes.withId(step.id)?.at(-1),
    );
    for (const [step, call] of repeated) fillIn(call, step);
    if (isReprint(reply, this.fresh, repeated)) {
      for (const step of reply.steps) if (step.type === 'result') this.answerKnownCall(step);
      return;
    }
    const sibling = this.last?.exchange.replies.at(-1);
    const isAlternative =
      sibling !== undefined && reply.id === sibling.id && reply.choice !== undefined && reply.choice !== sibling.choice;
    const trip = isAlternative ? this.last! : this.tripFor(reply);
    trip.exchange.replies.push(reply);
    this.last = trip;
    this.fresh = reply;
    if (reply.tools) this.addTools(reply.tools, trip, moment);

    let position = trip.end;
    this.lastCalls = [];
    for (const step of reply.steps) {
      if (step.type === 'result') this.answerKnownCall(step);
      if (step.type !== 'call') continue;
      position = positionAfter(position, step);
      this.lastCalls.push(repeated.get(step) ?? this.add(step, trip, position, reply));
    }
    this.readAnswer(reply, trip.exchange);
  }

  error(error: ProviderError): void {
    const isBrokenOff = this.fresh?.isIncomplete || this.fresh?.stop?.kind === 'failed';
    const trip = isBrokenOff && !this.last!.exchange.error ? this.last : this.waiting.pop();
    (trip ?? this.begin({ replies: [] }, this.last?.offer)).exchange.error = error;
  }

  private begin(exchange: Exchange, offer: ToolSet | undefined): Trip {
    exchange.toolSet = offer;
    this.exchanges.push(exchange);
    return (this.last = { exchange, offer, end: this.start });
  }

  /** A response's copy of a definition may have been rewritten, so the request's own counts. */
  private addTools(tools: readonly Tool[], trip: Trip, moment: number): void {
    const declared = new Set(trip.exchange.request?.tools?.map(toolKey));
    const added = tools.filter((tool) => !declared.has(toolKey(tool)));
    if (added.length > 0) trip.offer = this.catalog.offer(added, moment, trip.offer?.isComplete ?? false, trip.offer);
  }

  /** The latest unanswered request, preferring one that offers the tools called, since requests can overlap. */
  private tripFor({ steps }: ModelReply): Trip {
    const offersAll = ({ offer }: Trip): boolean =>
      steps.every((step) => step.type !== 'call' || offer?.tools.has(toolKey(step)));
    const [trip] = this.waiting.splice(this.waiting.findLastIndex(offersAll), 1);
    return trip ?? this.begin({ replies: [] }, this.last?.offer);
  }

  private readHistory(request: ModelRequest, trip: Trip): void {
    const pairing = new Pairing(request);
    const taken = new Set<Call>();
    for (const step of request.steps) {
      if (step.type === 'call') {
        trip.end = positionAfter(trip.end, step);
        const call = this.echoes.recognise(step, trip.end, taken, this.lastCalls) ?? this.add(step, trip, trip.end);
        fillIn(call, step);
        taken.add(call);
        pairing.call(call, step);
      } else if (step.type === 'result') {
        const call = pairing.result(step);
        if (call) giveResult(call, step);
        else if (this.isOrphan(step, request)) pairing.orphan(step);
      } else if (step.role === 'user') {
        trip.end = trip.end.after(`user ${step.text.text}`);
        pairing.endTurn();
      } else pairing.aside();
    }
    if (!request.hasGap) for (const fault of pairing.finish()) this.report(fault);
  }

  /** For a result whose call is not in the same history. A lone pasted result proves nothing. */
  private isOrphan(step: ResultStep, { isFullBody, continuesStored, steps }: ModelRequest): boolean {
    const isKnown = this.answerKnownCall(step);
    return !continuesStored && (isFullBody || (!isKnown && steps.some(({ type }) => type !== 'result')));
  }

  private answerKnownCall(step: ResultStep): boolean {
    const isOpen = (call: Call): boolean => !call.model?.result && (step.name ?? call.name) === call.name;
    const call = step.id === undefined ? this.lastCalls.find(isOpen) : this.echoes.withId(step.id)?.at(-1);
    if (call) giveResult(call, step);
    return call !== undefined;
  }

  /** Every later request repeats a fault along with the history that holds it. */
  private report(fault: PairingError): void {
    const key = `${fault.kind} ${fault.step.id ?? fault.step.name}`;
    if (!this.reported.has(key)) this.pairingFaults.push(fault);
    this.reported.add(key);
  }

  private add(step: CallStep, { exchange, offer }: Trip, position: Position, reply?: ModelReply): Call {
    const { id, name } = step;
    const isUnnamed = name === UNNAMED;
    // Arguments pasted alone are meant for the one tool pasted with them.
    const [onlyTool] = isUnnamed && offer?.tools.size === 1 ? offer.tools.values() : [];
    const modelTool = onlyTool ?? offer?.tools.get(toolKey(step));
    const call: Call = {
      id,
      name: onlyTool?.name ?? name,
      arguments: step.arguments,
      model: { step, exchange, reply, toolSet: isUnnamed ? undefined : offer },
      modelTool,
    };
    this.echoes.remember(call, position);
    this.onCall(call);
    return call;
  }

  private readAnswer(reply: ModelReply, { request }: Exchange): void {
    const schema = request?.answerSchema ?? reply.answerSchema;
    if (!schema || this.lastCalls.some(({ model }) => !model!.result && model!.step.kind !== 'builtin')) return;
    const text = answerText(reply.steps);
    if (text) this.answers.push({ text, schema, reply });
  }
}

function positionAfter(position: Position, step: CallStep): Position {
  return position.after(`call ${step.name}`);
}

/** If the paste shortens a call and later shows it complete, the complete copy is used. */
function fillIn(call: Call, step: CallStep): void {
  if (!call.model || call.arguments === step.arguments || !call.arguments.hasGap || step.arguments.hasGap) return;
  call.arguments = step.arguments;
  if (call.model.step.name !== UNNAMED || step.name === UNNAMED) return;
  call.name = step.name;
  call.model.step = step;
}

/** The first final result counts: hosts prune old results from later requests on purpose. */
function giveResult({ model }: Call, step: ResultStep): void {
  if (model && (!model.result || model.result.isInterim)) model.result = step;
}
