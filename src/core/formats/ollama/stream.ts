import type { JsonNode } from '../../json/node';
import { isObject, type JsonObject } from '../../json/value';
import { BlockStream } from '../common/block-stream';
import { field, word } from '../common/fields';
import { readStop } from '../common/stops';
import { callsIn, readCall } from '../openai-chat/messages';

/** A response that was not streamed is a stream of one line. Calls always come whole. */
export class OllamaStream extends BlockStream {
  read(line: JsonNode): boolean | string {
    const { done, message: said } = line.value as JsonObject;
    if (typeof done !== 'boolean' || !isObject(said)) return false;
    const message = line.get('message')!;
    const assembly = this.assembly(line);
    assembly.reply.model ??= word(line, 'model');
    assembly.say('thinking', 'reasoning', message.get('thinking'), line);
    assembly.say('content', 'assistant', message.get('content'), line);
    for (const call of callsIn(message)) assembly.open(call, [readCall(call)]);
    assembly.reply.stop = readStop(field(line, 'done_reason'));
    assembly.hasEnded = done;
    return done && assembly.reply.node === line ? 'response' : true;
  }

  override interrupt(): void {
    this.close();
  }
}
