import type { JsonNode } from '../../json/node';
import { join, type Passage, type Span } from '../../json/passage';
import { Payload } from '../../json/payload';
import type { CallStep, Emit, FormatId, Fragment, ModelReply, Step } from '../events';
import type { Role } from './steps';

/** One streamed string. It is its own passage and its own fragment, since a stream can have a million. */
class Piece implements Passage, Fragment {
  constructor(
    readonly node: JsonNode,
    readonly event: JsonNode,
  ) {}

  get text(): string {
    return this.node.value as string;
  }

  span(start: number, end: number): Span {
    return this.node.content()!.span(start, end);
  }
}

/** One block of a streamed reply: what its opening or closing event says, and the pieces in between. */
export class Block {
  /** Set once an event has given the whole value, which then counts over the pieces. */
  isFinal = false;
  private pieces: Piece[] = [];
  private role: Role | undefined;

  constructor(public steps: Step[] = []) {}

  get call(): CallStep | undefined {
    return this.steps[0]?.type === 'call' ? this.steps[0] : undefined;
  }

  /** Adds to the call's arguments or, given a role, to the block's text. */
  append(node: JsonNode | undefined, event: JsonNode, role?: Role): void {
    if (typeof node?.value !== 'string' || node.value === '') return;
    this.role ??= role;
    this.pieces.push(new Piece(node, event));
  }

  /** Forgets the pieces so far if the text begins with them, as when each event repeats all that came before. */
  dropIfRepeatedIn(text: string): void {
    if (text.startsWith(this.pieces.map((piece) => piece.text).join(''))) this.pieces = [];
  }

  /** The capture ends in this block. If no piece has come, the empty arguments of its opening event say nothing. */
  breakOff(): void {
    const { call } = this;
    if (!call || this.isFinal || this.pieces.length > 0) return;
    const { passage } = call.arguments;
    if (passage.text === '' || passage.text === '{}') call.arguments = Payload.text(passage, true);
  }

  joined(): Passage[] {
    return this.pieces.length > 0 ? [join(this.pieces)] : [];
  }

  finish(): Step[] {
    const { pieces, call, role, steps } = this;
    if (pieces.length === 0) return steps;
    const text = join(pieces);
    const hasGap = pieces.some(({ node }) => node.hasGap());
    if (call) {
      call.fragments = pieces;
      // A call with neither name nor id lost its opening event, and perhaps more, to the capture.
      const isHeadless = call.id === undefined && call.node === pieces[0]!.event;
      if (!this.isFinal || call.arguments.carrier?.text === text.text)
        call.arguments = Payload.text(text, hasGap || isHeadless);
      return steps;
    }
    const [opening] = steps;
    if (!role || (this.isFinal && opening && (opening.type !== 'text' || opening.text.text !== text.text)))
      return steps;
    const whole = !this.isFinal && opening?.type === 'text' ? join([opening.text, text]) : text;
    const { node } = pieces.find((piece) => hasGap && piece.node.hasGap()) ?? pieces[0]!;
    return [{ type: 'text', role, text: whole, node }];
  }
}

/** A reply being put together. It is emitted at its first event, to keep its place in the run, and filled in later. */
export class Assembly {
  readonly reply: ModelReply;
  /** The provider was seen to end the stream, even if it gave no reason. */
  hasEnded = false;
  private readonly blocks: Block[] = [];
  private readonly byKey = new Map<unknown, Block>();

  constructor(format: FormatId, event: JsonNode, emit: Emit, details?: Partial<ModelReply>) {
    this.reply = { type: 'reply', format, node: event, steps: [], ...details };
    emit(this.reply);
  }

  get isOver(): boolean {
    return this.hasEnded || this.reply.stop !== undefined;
  }

  /** Starts a block, which takes the key over from any before it. */
  open(key: unknown, steps?: Step[]): Block {
    const block = new Block(steps);
    this.blocks.push(block);
    this.byKey.set(key, block);
    return block;
  }

  find(key: unknown): Block | undefined {
    return this.byKey.get(key);
  }

  /** Adds to the text under a key, whether or not an event announced it. */
  say(key: unknown, role: Role, node: JsonNode | undefined, event: JsonNode): void {
    if (node?.value) (this.find(key) ?? this.open(key)).append(node, event, role);
  }

  close(): void {
    if (!this.isOver) this.blocks.at(-1)?.breakOff();
    this.reply.steps = this.blocks.flatMap((block) => block.finish());
    this.reply.streamed = () => this.blocks.flatMap((block) => block.joined());
    if (!this.isOver) this.reply.isIncomplete = true;
  }
}
