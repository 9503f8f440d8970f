import type { JsonNode } from '../../json/node';
import { UNNAMED, type CallStep, type Draft } from '../events';
import type { BlockBuilder, ReplyBuilder } from './reply-builder';

interface OpenCall {
  call: Draft<CallStep>;
  block: BlockBuilder;
  /** The latest fragment of the arguments that is not blank. */
  lastText?: string;
}

/**
 * Assigns deltas to calls, in streams where only an index and an id identify a call.
 * Servers omit, reuse and skip indexes, and omit, repeat and change ids.
 */
export class IndexedCalls {
  private readonly byId = new Map<string, OpenCall>();
  private readonly byIndex = new Map<number | undefined, OpenCall>();
  private latest: OpenCall | undefined;

  constructor(readonly builder: ReplyBuilder) {}

  /** `delta` is the delta read as if it were a complete call. `fragment` is its part of the arguments. */
  add(delta: CallStep, index: number | undefined, fragment: JsonNode | undefined, event: JsonNode): void {
    // An event that was truncated before its index could belong to any call.
    if (index === undefined && delta.id === undefined && this.byIndex.size > 1 && event.hasGap()) return;
    const text = typeof fragment?.value === 'string' ? fragment.value : undefined;
    const open = this.findContinued(delta, index, text) ?? this.start(delta, index, event);
    const { call } = open;
    call.id ??= delta.id;
    if (call.name === UNNAMED) call.name = delta.name;
    else if (delta.name !== UNNAMED && delta.name !== call.name) call.name += delta.name;
    if (fragment && (text === undefined || !call.arguments.rawText)) call.arguments = delta.arguments;
    if (delta.id !== undefined) this.byId.set(delta.id, open);
    if (text?.trim()) open.lastText = text;
    this.byIndex.set(index, open);
    open.block.append(fragment, event);
    this.latest = open;
  }

  withId(id: string | undefined): OpenCall | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  private findContinued({ id, name }: CallStep, index?: number, text?: string): OpenCall | undefined {
    const atIndex = index === undefined ? this.latest : this.byIndex.get(index);
    const withId = id !== undefined && atIndex?.call.id === id ? atIndex : this.withId(id);
    if (name === UNNAMED) {
      if (withId) return withId;
      // Some servers give each delta a new id. A new id without arguments starts a call whose name comes later.
      if (id !== undefined) return text ? atIndex : undefined;
      return atIndex ?? (text && this.byIndex.size === 1 ? this.latest : undefined);
    }
    if (!atIndex) return undefined;
    const open = withId ?? atIndex;
    const { call, lastText } = open;
    if (call.name === UNNAMED) return open;
    // Some servers also stream the name in fragments, before any arguments.
    const isNameFragment = id === undefined && call.id !== undefined && lastText === undefined;
    if (call.name !== name && isNameFragment && !call.arguments.rawText?.text) return open;
    if (call.name !== name || (id !== undefined && !withId)) return undefined;
    if (withId && index !== undefined && open === atIndex) return open;
    // Without other evidence, a name and a new object after a closed object start the next call.
    const isNext = text === undefined || (lastText?.trimEnd().endsWith('}') && /^\s*(?:\{|$)/.test(text));
    return isNext && (!withId || text) ? undefined : open;
  }

  private start(call: Draft<CallStep>, index: number | undefined, event: JsonNode): OpenCall {
    if (index !== undefined && this.byIndex.has(index)) call.reusedIndex = index;
    if (call.id === undefined && call.name === UNNAMED) call.node = event;
    return { call, block: this.builder.open(call, [call]), lastText: undefined };
  }
}
