import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { BlockStream } from '../common/block-stream';
import { field, stringAt } from '../common/fields';
import { readStop } from '../common/stops';
import { readCounts } from '../common/usage';
import { callsIn, readCall } from '../openai-chat/messages';

/** A response that was not streamed is a stream of one line. Calls are never split into fragments. */
export class OllamaStream extends BlockStream {
  read(line: JsonNode): boolean | string {
    const { done } = line.value as JsonObject;
    if (typeof done !== 'boolean') return false;
    const message = line.object('message');
    if (!message) return false;
    const builder = this.builder(line);
    builder.reply.model ??= stringAt(line, 'model');
    builder.appendText('thinking', 'reasoning', message.get('thinking'), line);
    builder.appendText('content', 'assistant', message.get('content'), line);
    for (const call of callsIn(message)) builder.open(call, [readCall(call)]);
    builder.reply.stop = readStop(field(line, 'done_reason'));
    if (done) builder.reply.usage = readCounts(line.value);
    builder.hasEnded = done;
    return done && builder.reply.node === line ? 'response' : true;
  }

  override onOtherMessage(): void {
    this.close();
  }
}
