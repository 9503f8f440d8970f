import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { BlockStream } from '../common/block-stream';
import { field, numberAt } from '../common/fields';
import { readStop } from '../common/stops';
import { readBlock } from './blocks';

/** The SDKs key each event by its type. Decoded from the binary wire, an event is only the value under that key. */
export class BedrockStream extends BlockStream {
  read(event: JsonNode): boolean {
    const value = event.value as JsonObject;
    if (value.messageStart) this.begin(event);
    else if (value.contentBlockStart) this.readBlockEvent(event.get('contentBlockStart')!, event);
    else if (value.contentBlockDelta) this.readBlockEvent(event.get('contentBlockDelta')!, event);
    else if (value.contentBlockIndex !== undefined) this.readBlockEvent(event, event);
    else if (value.messageStop) this.end(event.get('messageStop')!, event);
    else if (value.stopReason && !value.output && !value.content && this.current && !this.current.isFinished)
      this.end(event, event);
    else return Boolean(value.contentBlockStop);
    return true;
  }

  private readBlockEvent(body: JsonNode, event: JsonNode): void {
    const index = numberAt(body, 'contentBlockIndex');
    const start = body.object('start');
    const delta = body.object('delta');
    const input = field(delta, 'toolUse', 'input');
    if (start) this.builder(event).open(index, readBlock(start));
    else if (input) this.callAt(index, event).append(input, event);
    else if (delta?.has('text')) this.builder(event).appendText(index, 'assistant', delta.get('text'), event);
    else if (delta) this.builder(event).appendText(index, 'reasoning', field(delta, 'reasoningContent', 'text'), event);
  }

  private end(body: JsonNode, event: JsonNode): void {
    const builder = this.builder(event);
    builder.reply.stop = readStop(field(body, 'stopReason'));
    builder.hasEnded = true;
  }
}
