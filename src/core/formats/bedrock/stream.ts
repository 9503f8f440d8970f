import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { BlockStream } from '../common/block-stream';
import { field, hasShape, numberAt, type ShapeTest } from '../common/fields';
import { readStop } from '../common/stops';
import { readBlock } from './blocks';

/** The last event of a stream, which has the token counts. */
const isMetadata: ShapeTest = (value) =>
  !value.output && hasShape(value.metadata ?? value, ({ usage, metrics }) => Boolean(usage && metrics));

/** The SDKs wrap each event in a key that is its type. An event decoded from the binary stream has no such key. */
export class BedrockStream extends BlockStream {
  read(event: JsonNode): boolean {
    const value = event.value as JsonObject;
    if (value.messageStart) this.begin(event);
    else if (value.contentBlockStart) this.readBlockEvent(event, 'contentBlockStart');
    else if (value.contentBlockDelta) this.readBlockEvent(event, 'contentBlockDelta');
    else if (value.contentBlockIndex !== undefined) this.readBlockEvent(event);
    else if (value.messageStop) this.end(event, 'messageStop');
    else if (value.stopReason && !value.output && !value.content && this.current && !this.current.isFinished)
      this.end(event);
    else if (this.current?.hasEnded && isMetadata(value)) this.current.addUsage(event);
    else return Boolean(value.contentBlockStop);
    return true;
  }

  private readBlockEvent(event: JsonNode, key?: string): void {
    const body = key ? event.get(key) : event;
    const index = numberAt(body, 'contentBlockIndex');
    const start = body?.object('start');
    const delta = body?.object('delta');
    const input = field(delta, 'toolUse', 'input');
    if (start) this.builder(event).open(index, readBlock(start));
    else if (input) this.callAt(index, event).append(input, event);
    else if (delta?.has('text')) this.builder(event).appendText(index, 'assistant', delta.get('text'), event);
    else if (delta) this.builder(event).appendText(index, 'reasoning', field(delta, 'reasoningContent', 'text'), event);
  }

  private end(event: JsonNode, key?: string): void {
    const builder = this.builder(event);
    builder.reply.stop = readStop(field(key ? event.get(key) : event, 'stopReason'));
    builder.hasEnded = true;
  }
}
