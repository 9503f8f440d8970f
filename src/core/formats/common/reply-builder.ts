import type { JsonNode } from '../../json/node';
import { join, type Passage } from '../../json/passage';
import { Payload } from '../../json/payload';
import { UNNAMED, type CallStep, type Emit, type FormatId, type ModelReply, type Step } from '../events';
import { StreamFragment } from './stream-fragment';
import type { Role } from './steps';

/** One block of a streamed reply: what its opening or closing event says, and the pieces in between. */
export class BlockBuilder {
  /** Set once an event has given the whole value, which then counts over the pieces. */
  isFinal = false;
  private fragments: StreamFragment[] = [];
  private role: Role | undefined;
  /** The first piece, or the first that the paste shortened. */
  private node: JsonNode | undefined;
  private hasGap = false;

  constructor(public steps: Step[] = []) {}

  get call(): CallStep | undefined {
    return this.steps[0]?.type === 'call' ? this.steps[0] : undefined;
  }

  /** Adds to the call's arguments or, given a role, to the block's text. */
  append(node: JsonNode | undefined, event: JsonNode, role?: Role): void {
    if (typeof node?.value !== 'string' || node.value === '') return;
    this.role ??= role;
    // A nameless call that began with a piece lost its opening event, and perhaps more, to the capture.
    const hasGap = node.hasGap() || (this.call?.node === event && this.call.name === UNNAMED);
    if (!this.node || (hasGap && !this.hasGap)) this.node = node;
    this.hasGap ||= hasGap;
    this.fragments.push(new StreamFragment(node, event, this.fragments.at(-1)));
  }

  /** Forgets the pieces so far if the text begins with them, as when each event repeats all that came before. */
  dropIfRepeatedIn(text: string): void {
    if (text.startsWith(this.fragments.map((piece) => piece.text).join(''))) this.fragments = [];
  }

  /** The capture ends in this block. If no piece has come, the empty arguments of its opening event say nothing. */
  markTruncated(): void {
    const { call } = this;
    if (!call || this.isFinal || this.fragments.length > 0) return;
    const { passage } = call.arguments;
    if (passage.text === '' || passage.text === '{}') call.arguments = Payload.text(passage, true);
  }

  joined(): Passage[] {
    return this.fragments.length > 0 ? [join(this.fragments)] : [];
  }

  finish(): Step[] {
    const { fragments, call, role, steps } = this;
    if (fragments.length === 0) return steps;
    const text = join(fragments);
    if (call) {
      call.fragments = fragments;
      if (!this.isFinal || call.arguments.rawText?.text === text.text) call.arguments = Payload.text(text, this.hasGap);
      return steps;
    }
    const [opening] = steps;
    if (!role || (this.isFinal && opening && (opening.type !== 'text' || opening.text.text !== text.text)))
      return steps;
    const whole = !this.isFinal && opening?.type === 'text' ? join([opening.text, text]) : text;
    return [{ type: 'text', role, text: whole, node: this.node! }];
  }
}

/** A reply being put together. It is emitted at its first event, to keep its place in the run, and filled in later. */
export class ReplyBuilder {
  readonly reply: ModelReply;
  /** The provider was seen to end the stream, even if it gave no reason. */
  hasEnded = false;
  private readonly blocks: BlockBuilder[] = [];
  private readonly byKey = new Map<unknown, BlockBuilder>();

  constructor(format: FormatId, event: JsonNode, emit: Emit, details?: Partial<ModelReply>) {
    this.reply = { type: 'reply', format, node: event, steps: [], ...details };
    emit(this.reply);
  }

  get isFinished(): boolean {
    return this.hasEnded || this.reply.stop !== undefined;
  }

  /** Starts a block, which takes the key over from any before it. */
  open(key: unknown, steps?: Step[]): BlockBuilder {
    const block = new BlockBuilder(steps);
    this.blocks.push(block);
    this.byKey.set(key, block);
    return block;
  }

  find(key: unknown): BlockBuilder | undefined {
    return this.byKey.get(key);
  }

  /** Adds to the text under a key, whether or not an event announced it. */
  appendText(key: unknown, role: Role, node: JsonNode | undefined, event: JsonNode): void {
    if (node?.value) (this.find(key) ?? this.open(key)).append(node, event, role);
  }

  close(): void {
    if (!this.isFinished) this.blocks.at(-1)?.markTruncated();
    this.reply.steps = this.blocks.flatMap((block) => block.finish());
    this.reply.streamed = () => this.blocks.flatMap((block) => block.joined());
    if (!this.isFinished) this.reply.isIncomplete = true;
  }
}
