import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { BlockStream } from '../common/block-stream';
import { field, holds, listOf, numberAt, word, type Shape } from '../common/fields';
import { IndexedCalls } from '../common/indexed-calls';
import { callStep, textArguments } from '../common/steps';
import { UNNAMED } from '../events';
import { fieldsOf, stopOf } from './messages';

const hasChunks: Shape = (value) => Array.isArray(value.tool_call_chunks);

export const isChunk: Shape = (value) =>
  value.type === 'tool_call_chunk' ||
  value.type === 'AIMessageChunk' ||
  value.__class__ === 'AIMessageChunk' ||
  hasChunks(value) ||
  holds(value.kwargs, hasChunks);

/** Message chunks, their `tool_call_chunks` alone, or the running sum of either. */
export class LangChainStream extends BlockStream {
  private calls: IndexedCalls | undefined;

  read(event: JsonNode): boolean {
    if (!isChunk(event.value as JsonObject)) return false;
    const fields = fieldsOf(event);
    const isBare = fields.has('args');
    const id = isBare ? undefined : word(fields, 'id');
    const pieces = isBare ? [fields] : fields.items('tool_call_chunks');
    const isNext = id !== this.current?.reply.id && (pieces.length > 0 || Boolean(word(fields, 'content')));
    if (!this.current || (isNext && this.current.isOver)) this.calls = new IndexedCalls(this.begin(event, { id }));
    const assembly = this.current!;
    for (const part of listOf(field(fields, 'content'))) {
      assembly.say('content', 'assistant', typeof part.value === 'string' ? part : part.get('text'), event);
    }
    for (const piece of pieces) {
      const sent = piece.get('args')?.value ? piece.get('args') : undefined;
      // An empty piece stands for no arguments here, as it does in LangChain.
      const head = callStep(piece, word(piece, 'id'), word(piece, 'name'), textArguments(sent, piece));
      if (head.name !== UNNAMED) this.calls!.withId(head.id)?.dropIfRepeatedIn(piece.string('args') ?? '');
      this.calls!.add(head, numberAt(piece, 'index'), sent, event);
    }
    assembly.reply.stop ??= stopOf(event);
    assembly.hasEnded ||= isBare || word(fields, 'chunk_position') === 'last';
    return true;
  }
}
