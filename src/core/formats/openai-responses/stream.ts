import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { BlockBuilder } from '../common/reply-builder';
import { BlockStream } from '../common/block-stream';
import { field, firstField, numberAt, stringAt } from '../common/fields';
import { readProviderError } from '../errors';
import { UNNAMED } from '../events';
import { readItem, toolsIn } from './items';
import { describeResponse } from './response';

/** The final response has priority over finished items, and those over deltas. A final response may list no items. */
export class ResponsesStream extends BlockStream {
  private items = new Map<BlockBuilder, JsonNode>();
  private byId = new Map<string, BlockBuilder>();

  read(event: JsonNode): boolean {
    const type = event.string('type');
    if (!type?.startsWith('response.') || type === 'response.create') return false;
    switch (type.slice('response.'.length)) {
      case 'created':
        this.begin(event, describeResponse(event.get('response') ?? event, []));
        break;
      case 'output_item.added':
      case 'output_item.done':
        this.readItemEvent(event, type.endsWith('done'));
        break;
      case 'function_call_arguments.delta':
      case 'mcp_call_arguments.delta':
      case 'custom_tool_call_input.delta':
        this.callOf(event).append(event.get('delta'), event);
        break;
      case 'function_call_arguments.done':
      case 'mcp_call_arguments.done':
      case 'custom_tool_call_input.done':
        this.readFinalArguments(event);
        break;
      case 'output_text.delta':
        this.builder(event).appendText(keyOf(event), 'assistant', event.get('delta'), event);
        break;
      case 'reasoning_text.delta':
      case 'reasoning_summary_text.delta':
        this.builder(event).appendText(keyOf(event), 'reasoning', event.get('delta'), event);
        break;
      case 'completed':
      case 'incomplete':
      case 'failed':
      case 'done':
        this.readEnd(event, event.get('response') ?? event);
    }
    return true;
  }

  override close(): void {
    const { current } = this;
    if (current && !current.hasEnded)
      current.reply.tools = [...(current.reply.tools ?? []), ...[...this.items.values()].flatMap(toolsIn)];
    super.close();
    this.items = new Map();
    this.byId = new Map();
  }

  private callOf(event: JsonNode): BlockBuilder {
    this.builder(event);
    return this.byId.get(stringAt(event, 'item_id') ?? '') ?? this.callAt(keyOf(event), event);
  }

  private readItemEvent(event: JsonNode, isDone: boolean): void {
    const item = event.object('item');
    if (!item) return;
    const builder = this.builder(event);
    const key = numberAt(event, 'output_index') ?? stringAt(item, 'id');
    const atKey = isDone ? builder.find(key) : undefined;
    const known = isDone
      ? (this.blockOf(item) ?? (atKey?.isFinal && this.isDone(atKey) ? undefined : atKey))
      : undefined;
    this.put(known ?? builder.open(key), item, isDone);
  }

  private isDone(block: BlockBuilder): boolean {
    return this.items.get(block)?.parent?.string('type') === 'response.output_item.done';
  }

  /** Tries `call_id` first: some servers change item ids mid-stream, and some give all items the same id. */
  private blockOf(item: JsonNode): BlockBuilder | undefined {
    const block = this.byId.get(stringAt(item, 'call_id') ?? stringAt(item, 'id') ?? '');
    return block && stringAt(this.items.get(block), 'type') === stringAt(item, 'type') ? block : undefined;
  }

  private put(block: BlockBuilder, item: JsonNode, isFinal: boolean): void {
    block.steps = readItem(item);
    block.isFinal = isFinal;
    this.items.set(block, item);
    for (const id of [stringAt(item, 'id'), stringAt(item, 'call_id')]) if (id !== undefined) this.byId.set(id, block);
  }

  private readFinalArguments(event: JsonNode): void {
    const block = this.callOf(event);
    const written = firstField(event, 'arguments', 'input');
    if (!block.call || !written) return;
    if (block.call.name === UNNAMED) block.call.name = stringAt(event, 'name') ?? UNNAMED;
    block.call.arguments = Payload.of(written);
    block.isFinal = true;
  }

  private readEnd(event: JsonNode, response: JsonNode): void {
    const builder = this.builder(event);
    const taken = new Set<BlockBuilder>();
    for (const item of response.items('output')) {
      const atIndex = builder.find(item.key);
      const isSameType =
        atIndex && (stringAt(this.items.get(atIndex), 'type') ?? stringAt(item, 'type')) === stringAt(item, 'type');
      const known = [this.blockOf(item), isSameType ? atIndex : undefined].find((block) => block && !taken.has(block));
      const block = known ?? builder.open(item);
      taken.add(block);
      this.put(block, item, true);
    }
    const { reply } = builder;
    const final = describeResponse(response, [...this.items.values()]);
    Object.assign(reply, final, {
      tools: final.tools ?? reply.tools,
      answerSchema: final.answerSchema ?? reply.answerSchema,
    });
    builder.addUsage(response);
    builder.hasEnded = true;
    const error = field(response, 'error') && readProviderError(response);
    if (error) this.emit(error);
  }
}

function keyOf(event: JsonNode): unknown {
  return numberAt(event, 'output_index') ?? stringAt(event, 'item_id');
}
