import type { JsonNode } from '../../json/node';
import type { ReplyBuilder } from '../common/reply-builder';
import { BlockStream } from '../common/block-stream';
import { field, numberAt, stringAt } from '../common/fields';
import { readStop } from '../common/stops';
import { readBlock, toolsInBlock } from './blocks';

export class AnthropicStream extends BlockStream {
  read(event: JsonNode): boolean {
    switch (event.string('type')) {
      case 'message_start': {
        const message = event.object('message');
        const stop = readStop(field(message, 'stop_reason'));
        const builder = this.begin(event, { id: stringAt(message, 'id'), model: stringAt(message, 'model'), stop });
        builder.addUsage(message);
        for (const block of message?.items('content') ?? []) openBlock(builder, block.key, block);
        return true;
      }
      case 'content_block_start':
        openBlock(this.builder(event), numberAt(event, 'index'), event.get('content_block') ?? event);
        return true;
      case 'content_block_delta':
        this.readDelta(numberAt(event, 'index'), event.get('delta') ?? event, event);
        return true;
      case 'message_delta':
        this.builder(event).reply.stop = readStop(field(event, 'delta', 'stop_reason'));
        this.builder(event).addUsage(event);
        return true;
      case 'message_stop':
        if (this.current) this.current.hasEnded = true;
        return true;
      case 'content_block_stop':
      case 'ping':
        return true;
      default:
        return false;
    }
  }

  private readDelta(index: number | undefined, delta: JsonNode, event: JsonNode): void {
    const json = field(delta, 'partial_json');
    if (json) this.callAt(index, event).append(json, event);
    else if (delta.has('thinking')) this.builder(event).appendText(index, 'reasoning', delta.get('thinking'), event);
    else this.builder(event).appendText(index, 'assistant', delta.get('text'), event);
  }
}

function openBlock(builder: ReplyBuilder, key: unknown, block: JsonNode): void {
  builder.open(key, readBlock(block));
  builder.addTools(toolsInBlock(block));
}
