import type { CallStep, ModelReply, ModelRequest, ProviderError, ResultStep } from '../formats/events';
import { join } from '../json/passage';
import { Payload } from '../json/payload';
import { offerKey, type Catalog } from './catalog';
import { Echoes, Position } from './echoes';
import { Pairing } from './pairing';
import type { Answer, Call, Exchange, Offer, PairingFault } from './run';

/** How many requests may be in flight at once for a reply still to find its own. */
const IN_FLIGHT = 16;

interface Trip {
  exchange: Exchange;
  offer: Offer | undefined;
  /** Where the request's history ends, and so where its reply stands. */
  end: Position;
}

/** The model's side of a run: requests and replies in, each distinct call out. */
export class Conversation {
  readonly exchanges: Exchange[] = [];
  readonly answers: Answer[] = [];
  readonly pairingFaults: PairingFault[] = [];
  private readonly start = new Position();
  private readonly echoes = new Echoes();
  private readonly reported = new Set<string>();
  private waiting: Trip[] = [];
  private last: Trip | undefined;
  private lastCalls: Call[] = [];

  constructor(
    private readonly catalog: Catalog,
    private readonly onCall: (call: Call) => void,
  ) {}

  request(request: ModelRequest, moment: number): void {
    const { tools, isWhole, steps } = request;
    // Tools pasted a few at a time add up; a request states all of its own.
    const isPiece = !isWhole && steps.length === 0;
    const base =
      isPiece && this.last?.exchange.request?.steps.length === 0 && this.waiting.length > 0
        ? this.last.offer
        : undefined;
    const inherited = isWhole ? undefined : this.last?.offer;
    const offer = tools ? this.catalog.offer(tools, moment, !request.hasUnlistedTools, base) : inherited;
    const trip = this.begin({ request, replies: [] }, offer);
    this.readHistory(request, trip);
    this.waiting = [...this.waiting.filter(({ exchange }) => exchange.request?.isWhole).slice(-IN_FLIGHT), trip];
  }

  reply(reply: ModelReply, moment: number): void {
    const sibling = this.last?.exchange.replies.at(-1);
    const isSameResponse = sibling !== undefined && reply.id !== undefined && reply.id === sibling.id;
    if (isSameResponse && reply.choice === sibling.choice && this.repeatsLastReply(reply)) return;
    const trip = isSameResponse && reply.choice !== sibling.choice ? this.last! : this.tripFor(reply);
    trip.exchange.replies.push(reply);
    this.last = trip;
    if (reply.tools) trip.offer = this.catalog.offer(reply.tools, moment, trip.offer?.isComplete ?? false, trip.offer);

    let position = trip.end;
    this.lastCalls = [];
    for (const step of reply.steps) {
      if (step.type === 'result') this.answerKnownCall(step);
      if (step.type !== 'call') continue;
      position = positionAfter(position, step);
      this.lastCalls.push(this.add(step, trip, position, reply));
    }
    this.readAnswer(reply, trip.exchange);
  }

  error(error: ProviderError): void {
    (this.waiting.pop() ?? this.begin({ replies: [] }, this.last?.offer)).exchange.error = error;
  }

  private begin(exchange: Exchange, offer: Offer | undefined): Trip {
    this.exchanges.push(exchange);
    return (this.last = { exchange, offer, end: this.start });
  }

  /** A log may print one response twice, or a stream and then the message that the SDK built from it. */
  private repeatsLastReply({ steps }: ModelReply): boolean {
    const calls = steps.filter((step) => step.type === 'call');
    const isSame = (step: CallStep, call: Call): boolean =>
      step.id === call.id && step.arguments.equals(call.arguments);
    return calls.length === this.lastCalls.length && calls.every((step, i) => isSame(step, this.lastCalls[i]!));
  }

  /** The latest unanswered request, preferring one that offers the tools called, since requests can overlap. */
  private tripFor({ steps }: ModelReply): Trip {
    const offersAll = ({ offer }: Trip): boolean =>
      steps.every((step) => step.type !== 'call' || offer?.tools.has(offerKey(step)));
    const [trip] = this.waiting.splice(this.waiting.findLastIndex(offersAll), 1);
    return trip ?? this.begin({ replies: [] }, this.last?.offer);
  }

  private readHistory(request: ModelRequest, trip: Trip): void {
    const pairing = new Pairing(request);
    const taken = new Set<Call>();
    for (const step of request.steps) {
      if (step.type === 'call') {
        trip.end = positionAfter(trip.end, step);
        const call = this.echoes.recognise(step, trip.end, taken) ?? this.add(step, trip, trip.end);
        taken.add(call);
        pairing.call(call, step);
      } else if (step.type === 'result') {
        const call = pairing.result(step);
        if (call) giveResult(call, step);
        else if (this.isOrphan(step, request)) pairing.orphan(step);
      } else if (step.role === 'user') {
        trip.end = trip.end.after(`user ${step.text.text}`);
        pairing.endTurn();
      }
    }
    for (const fault of pairing.finish()) this.report(fault);
  }

  /** For a result whose call is not in the same history. A lone pasted result proves nothing. */
  private isOrphan(step: ResultStep, { isWhole, continuesStored, steps }: ModelRequest): boolean {
    const isKnown = this.answerKnownCall(step);
    return !continuesStored && (isWhole || (!isKnown && steps.some(({ type }) => type !== 'result')));
  }

  private answerKnownCall(step: ResultStep): boolean {
    const isOpen = (call: Call): boolean => !call.model?.result && (step.name ?? call.name) === call.name;
    const call = step.id === undefined ? this.lastCalls.find(isOpen) : this.echoes.withId(step.id)?.at(-1);
    if (call) giveResult(call, step);
    return call !== undefined;
  }

  /** Every later request repeats a fault along with the history that holds it. */
  private report(fault: PairingFault): void {
    const key = `${fault.kind} ${fault.step.id ?? fault.step.name}`;
    if (!this.reported.has(key)) this.pairingFaults.push(fault);
    this.reported.add(key);
  }

  private add(step: CallStep, { exchange, offer }: Trip, position: Position, reply?: ModelReply): Call {
    const { id, name } = step;
    const modelTool = offer?.tools.get(offerKey(step));
    const call: Call = { id, name, arguments: step.arguments, model: { step, exchange, reply, offer }, modelTool };
    this.echoes.remember(call, position);
    this.onCall(call);
    return call;
  }

  private readAnswer(reply: ModelReply, { request }: Exchange): void {
    const schema = request?.answerSchema ?? reply.answerSchema;
    if (!schema || this.lastCalls.some(({ model }) => !model?.result)) return;
    const final = reply.steps.slice(reply.steps.findLastIndex(({ type }) => type !== 'text') + 1);
    const texts = final.filter((step) => step.type === 'text').filter(({ role }) => role === 'assistant');
    if (texts.length === 0) return;
    const hasGap = texts.some(({ node }) => node.hasGap());
    this.answers.push({ text: Payload.text(join(texts.map(({ text }) => text)), hasGap), schema, reply });
  }
}

function positionAfter(position: Position, step: CallStep): Position {
  return position.after(`call ${step.name}`);
}

/** The first final result counts: hosts prune old results from later requests on purpose. */
function giveResult({ model }: Call, step: ResultStep): void {
  if (model && (!model.result || model.result.isInterim)) model.result = step;
}
