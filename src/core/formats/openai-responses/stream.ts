import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { Block } from '../common/assembly';
import { BlockStream } from '../common/block-stream';
import { field, firstField, numberAt, word } from '../common/fields';
import { readProviderError } from '../provider-errors';
import { UNNAMED } from '../events';
import { readItem, toolsIn } from './items';
import { describeResponse } from './response';

/** The final response counts over finished items, and those over deltas. But a final response may list no items. */
export class ResponsesStream extends BlockStream {
  private items = new Map<Block, JsonNode>();
  private byId = new Map<string, Block>();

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
        this.readWholeArguments(event);
        break;
      case 'output_text.delta':
        this.assembly(event).say(keyOf(event), 'assistant', event.get('delta'), event);
        break;
      case 'reasoning_text.delta':
      case 'reasoning_summary_text.delta':
        this.assembly(event).say(keyOf(event), 'reasoning', event.get('delta'), event);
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
    const reply = this.current?.reply;
    if (reply && !this.current!.hasEnded)
      reply.tools = [...(reply.tools ?? []), ...[...this.items.values()].flatMap(toolsIn)];
    super.close();
    this.items = new Map();
    this.byId = new Map();
  }

  private callOf(event: JsonNode): Block {
    this.assembly(event);
    return this.byId.get(word(event, 'item_id') ?? '') ?? this.callAt(keyOf(event), event);
  }

  private readItemEvent(event: JsonNode, isDone: boolean): void {
    const item = event.object('item');
    if (!item) return;
    const assembly = this.assembly(event);
    const key = numberAt(event, 'output_index') ?? word(item, 'id');
    const atKey = isDone ? assembly.find(key) : undefined;
    const known = isDone
      ? (this.blockOf(item) ?? (atKey?.isFinal && this.isDone(atKey) ? undefined : atKey))
      : undefined;
    this.put(known ?? assembly.open(key), item, isDone);
  }

  private isDone(block: Block): boolean {
    return this.items.get(block)?.parent?.string('type') === 'response.output_item.done';
  }

  /** By `call_id` first: some servers change item ids mid-stream, and some give all items one. */
  private blockOf(item: JsonNode): Block | undefined {
    const block = this.byId.get(word(item, 'call_id') ?? word(item, 'id') ?? '');
    return block && word(this.items.get(block), 'type') === word(item, 'type') ? block : undefined;
  }

  private put(block: Block, item: JsonNode, isFinal: boolean): void {
    block.steps = readItem(item);
    block.isFinal = isFinal;
    this.items.set(block, item);
    for (const id of [word(item, 'id'), word(item, 'call_id')]) if (id !== undefined) this.byId.set(id, block);
  }

  private readWholeArguments(event: JsonNode): void {
    const block = this.callOf(event);
    const sent = firstField(event, 'arguments', 'input');
    if (!block.call || !sent) return;
    if (block.call.name === UNNAMED) block.call.name = word(event, 'name') ?? UNNAMED;
    block.call.arguments = Payload.of(sent);
    block.isFinal = true;
  }

  private readEnd(event: JsonNode, response: JsonNode): void {
    const assembly = this.assembly(event);
    const taken = new Set<Block>();
    for (const item of response.items('output')) {
      const atIndex = assembly.find(item.key);
      const isAlike = atIndex && (word(this.items.get(atIndex), 'type') ?? word(item, 'type')) === word(item, 'type');
      const known = [this.blockOf(item), isAlike ? atIndex : undefined].find((block) => block && !taken.has(block));
      const block = known ?? assembly.open(item);
      taken.add(block);
      this.put(block, item, true);
    }
    const { tools, answerSchema } = assembly.reply;
    const said = describeResponse(response, [...this.items.values()]);
    Object.assign(assembly.reply, said, {
      tools: said.tools ?? tools,
      answerSchema: said.answerSchema ?? answerSchema,
    });
    assembly.hasEnded = true;
    const error = field(response, 'error') && readProviderError(response);
    if (error) this.emit(error);
  }
}

function keyOf(event: JsonNode): unknown {
  return numberAt(event, 'output_index') ?? word(event, 'item_id');
}
