import type { JsonNode } from '../../json/node';
import { UNNAMED, type CallStep } from '../events';
import type { ReplyBuilder, BlockBuilder } from './reply-builder';

/**
 * Sorts call deltas into calls where only an index and an id tell them apart.
 * Servers leave out, reuse and skip indexes, and leave out, repeat and change ids.
 */
export class IndexedCalls {
  private readonly byId = new Map<string, BlockBuilder>();
  private readonly byIndex = new Map<number | undefined, BlockBuilder>();
  private readonly lastText = new Map<BlockBuilder, string>();
  private latest: BlockBuilder | undefined;

  constructor(private readonly builder: ReplyBuilder) {}

  /** `head` is what the delta says when read as a whole call, and `sent` is its piece of the arguments. */
  add(head: CallStep, index: number | undefined, sent: JsonNode | undefined, event: JsonNode): void {
    // An event that was cut before its index could belong to any call.
    if (index === undefined && head.id === undefined && this.byIndex.size > 1 && event.hasGap()) return;
    const text = typeof sent?.value === 'string' ? sent.value : undefined;
    const block = this.findContinued(head, index, text) ?? this.open(head, index, event);
    const call = block.call!;
    call.id ??= head.id;
    if (call.name === UNNAMED) call.name = head.name;
    else if (head.name !== UNNAMED && head.name !== call.name) call.name += head.name;
    if (sent && (text === undefined || !call.arguments.rawText)) call.arguments = head.arguments;
    if (head.id !== undefined) this.byId.set(head.id, block);
    if (text?.trim()) this.lastText.set(block, text);
    this.byIndex.set(index, block);
    block.append(sent, event);
    this.latest = block;
  }

  withId(id: string | undefined): BlockBuilder | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  private findContinued(
    { id, name }: CallStep,
    index: number | undefined,
    text: string | undefined,
  ): BlockBuilder | undefined {
    const atIndex = index === undefined ? this.latest : this.byIndex.get(index);
    const withId = id !== undefined && atIndex?.call!.id === id ? atIndex : this.withId(id);
    if (name === UNNAMED) {
      if (withId) return withId;
      // A new id with no name is a server's new id for each delta, unless the name is still to come.
      if (id !== undefined) return text ? atIndex : undefined;
      return atIndex ?? (text && this.byIndex.size === 1 ? this.latest : undefined);
    }
    if (!atIndex) return undefined;
    const block = withId ?? atIndex;
    const known = block.call!;
    if (known.name === UNNAMED) return block;
    // Some servers stream the name in pieces too, before any arguments.
    const isPieceOfName = id === undefined && known.id !== undefined && !this.lastText.has(block);
    if (known.name !== name && isPieceOfName && (known.arguments.rawText?.text ?? '') === '') return block;
    if (known.name !== name || (id !== undefined && !withId)) return undefined;
    if (withId && index !== undefined && block === atIndex) return block;
    // With nothing else to go by, a name and a fresh object after a closed one is the next call.
    const isNext =
      text === undefined || (this.lastText.get(block)?.trimEnd().endsWith('}') && /^\s*(?:\{|$)/.test(text));
    return isNext && (!withId || text) ? undefined : block;
  }

  private open(head: CallStep, index: number | undefined, event: JsonNode): BlockBuilder {
    if (index !== undefined && this.byIndex.has(index)) head.reusedIndex = index;
    if (head.id === undefined && head.name === UNNAMED) head.node = event;
    return this.builder.open(head, [head]);
  }
}
