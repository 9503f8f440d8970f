import type { JsonNode } from '../../json/node';
import { join, type Passage } from '../../json/passage';
import { Payload } from '../../json/payload';
import { UNNAMED } from '../events';
import type { CallStep, Draft, FormatId, ModelReply, Role, Step, Tool } from '../events';
import type { Emit } from '../wire-event';
import { StreamFragment } from './stream-fragment';
import { mergeUsage, readUsage } from './usage';

/** One block of a streamed reply: the steps from its start or end event, and the fragments between them. */
export class BlockBuilder {
  /** An event has given the complete value, which has priority over the fragments. */
  isFinal = false;
  private fragments: StreamFragment[] = [];
  private role: Role | undefined;
  /** The first fragment that the input shortened, or else the first fragment. */
  private node: JsonNode | undefined;
  private hasGap = false;

  constructor(public steps: Step[] = []) {}

  get call(): Draft<CallStep> | undefined {
    return this.steps[0]?.type === 'call' ? this.steps[0] : undefined;
  }

  /** Adds to the call's arguments or, given a role, to the block's text. */
  append(node: JsonNode | undefined, event: JsonNode, role?: Role): void {
    if (typeof node?.value !== 'string' || node.value === '') return;
    this.role ??= role;
    // If an unnamed call starts with a fragment, the capture missed its start event and maybe other fragments.
    const hasGap = node.hasGap() || (this.call?.node === event && this.call.name === UNNAMED);
    if (!this.node || (hasGap && !this.hasGap)) this.node = node;
    this.hasGap ||= hasGap;
    this.fragments.push(new StreamFragment(node, event, this.fragments.at(-1)));
  }

  /** Drops the earlier fragments if the text starts with them, because some streams repeat all text in each event. */
  dropIfRepeatedIn(text: string): void {
    if (text.startsWith(this.fragments.map((fragment) => fragment.text).join(''))) this.fragments = [];
  }

  /** The capture ends in this block. Without a fragment, the empty arguments of the start event are a placeholder. */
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
    const { fragments, call, role, steps, node } = this;
    if (!node || fragments.length === 0) return steps;
    const text = join(fragments);
    if (call) {
      call.fragments = fragments;
      if (!this.isFinal || call.arguments.rawText?.text === text.text) call.arguments = Payload.text(text, this.hasGap);
      return steps;
    }
    const [opening] = steps;
    if (!role || (this.isFinal && opening && (opening.type !== 'text' || opening.text.text !== text.text)))
      return steps;
    const fullText = !this.isFinal && opening?.type === 'text' ? join([opening.text, text]) : text;
    return [{ type: 'text', role, text: fullText, node }];
  }
}

/** Builds a streamed reply. The reply is emitted at its first event to keep the order of events, and completed later. */
export class ReplyBuilder {
  readonly reply: Draft<ModelReply>;
  /** The provider ended the stream, with or without a stop reason. */
  hasEnded = false;
  private readonly blocks: BlockBuilder[] = [];
  private readonly tools: Tool[] = [];
  private readonly byKey = new Map<unknown, BlockBuilder>();

  constructor(format: FormatId, event: JsonNode, emit: Emit, details?: Partial<ModelReply>) {
    this.reply = { type: 'reply', format, node: event, steps: [], ...details };
    emit(this.reply);
  }

  get isFinished(): boolean {
    return this.hasEnded || this.reply.stop !== undefined;
  }

  /** Starts a block. From now on, the key refers to this block. */
  open(key: unknown, steps?: Step[]): BlockBuilder {
    const block = new BlockBuilder(steps);
    this.blocks.push(block);
    this.byKey.set(key, block);
    return block;
  }

  find(key: unknown): BlockBuilder | undefined {
    return this.byKey.get(key);
  }

  /** Adds to the text block with this key, and starts the block if necessary. */
  appendText(key: unknown, role: Role, node: JsonNode | undefined, event: JsonNode): void {
    if (node?.value) (this.find(key) ?? this.open(key)).append(node, event, role);
  }

  /** Reads the token counts in a stream event, if it has any. */
  addUsage(event: JsonNode | undefined): void {
    if (this.reply.choice === undefined) this.reply.usage = mergeUsage(this.reply.usage, readUsage(event));
  }

  addTools(tools: Tool[]): void {
    for (const tool of tools) this.tools.push(tool);
    if (tools.length > 0) this.reply.tools = this.tools;
  }

  close(): void {
    if (!this.isFinished) this.blocks.at(-1)?.markTruncated();
    this.reply.steps = this.blocks.flatMap((block) => block.finish());
    this.reply.streamed = () => this.blocks.flatMap((block) => block.joined());
    if (!this.isFinished) this.reply.isIncomplete = true;
  }
}
