import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { BlockStream } from '../common/block-stream';
import { field, hasShape, listOf, numberAt, stringAt, type Shape } from '../common/fields';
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
  hasShape(value.kwargs, hasChunks);

/** Message chunks, their `tool_call_chunks` alone, or the running sum of either. */
export class LangChainStream extends BlockStream {
  private calls: IndexedCalls | undefined;

  read(event: JsonNode): boolean {
    if (!isChunk(event.value as JsonObject)) return false;
    const fields = fieldsOf(event);
    const isBare = fields.has('args');
    const id = isBare ? undefined : stringAt(fields, 'id');
    const pieces = isBare ? [fields] : fields.items('tool_call_chunks');
    const isNext = id !== this.current?.reply.id && (pieces.length > 0 || Boolean(stringAt(fields, 'content')));
    if (!this.current || (isNext && this.current.isFinished)) this.calls = new IndexedCalls(this.begin(event, { id }));
    const builder = this.current!;
    for (const part of listOf(field(fields, 'content'))) {
      builder.appendText('content', 'assistant', typeof part.value === 'string' ? part : part.get('text'), event);
    }
    for (const piece of pieces) {
      const sent = piece.get('args')?.value ? piece.get('args') : undefined;
      // An empty piece stands for no arguments here, as it does in LangChain.
      const head = callStep(piece, stringAt(piece, 'id'), stringAt(piece, 'name'), textArguments(sent, piece));
      if (head.name !== UNNAMED) this.calls!.withId(head.id)?.dropIfRepeatedIn(piece.string('args') ?? '');
      this.calls!.add(head, numberAt(piece, 'index'), sent, event);
    }
    builder.reply.stop ??= stopOf(event);
    builder.hasEnded ||= isBare || stringAt(fields, 'chunk_position') === 'last';
    return true;
  }
}
