import type { JsonNode } from '../../json/node';
import type { Assembly } from '../common/assembly';
import { BlockStream } from '../common/block-stream';
import { field, numberAt, word } from '../common/fields';
import { readStop } from '../common/stops';
import { readBlock, toolsInBlock } from './blocks';

export class AnthropicStream extends BlockStream {
  read(event: JsonNode): boolean {
    switch (event.string('type')) {
      case 'message_start': {
        const message = event.object('message');
        const stop = readStop(field(message, 'stop_reason'));
        const assembly = this.begin(event, { id: word(message, 'id'), model: word(message, 'model'), stop });
        for (const block of message?.items('content') ?? []) openBlock(assembly, block.key, block);
        return true;
      }
      case 'content_block_start':
        openBlock(this.assembly(event), numberAt(event, 'index'), event.get('content_block') ?? event);
        return true;
      case 'content_block_delta':
        this.readDelta(numberAt(event, 'index'), event.get('delta') ?? event, event);
        return true;
      case 'message_delta':
        this.assembly(event).reply.stop = readStop(field(event, 'delta', 'stop_reason'));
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
    else if (delta.has('thinking')) this.assembly(event).say(index, 'reasoning', delta.get('thinking'), event);
    else this.assembly(event).say(index, 'assistant', delta.get('text'), event);
  }
}

function openBlock(assembly: Assembly, key: unknown, block: JsonNode): void {
  assembly.open(key, readBlock(block));
  for (const tool of toolsInBlock(block)) (assembly.reply.tools ??= []).push(tool);
}
