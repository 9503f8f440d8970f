import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { textArguments } from '../common/arguments';
import { BlockStream } from '../common/block-stream';
import { field, hasShape, listOf, numberAt, stringAt, type ShapeTest } from '../common/fields';
import { IndexedCalls } from '../common/indexed-calls';
import { callStep } from '../common/steps';
import { UNNAMED } from '../events';
import { fieldsOf, stopOf } from './messages';

const hasChunks: ShapeTest = (value) => Array.isArray(value.tool_call_chunks);

export const isChunk: ShapeTest = (value) =>
  value.type === 'tool_call_chunk' ||
  value.type === 'AIMessageChunk' ||
  value.__class__ === 'AIMessageChunk' ||
  hasChunks(value) ||
  hasShape(value.kwargs, hasChunks);

/** Reads message chunks or their `tool_call_chunks`. Each may be a delta, or the sum of all deltas so far. */
export class LangChainStream extends BlockStream {
  private calls: IndexedCalls | undefined;

  read(event: JsonNode): boolean {
    if (!isChunk(event.value as JsonObject)) return false;
    const fields = fieldsOf(event);
    const isBare = fields.has('args');
    const id = isBare ? undefined : stringAt(fields, 'id');
    const deltas = isBare ? [fields] : fields.items('tool_call_chunks');
    const isNext = id !== this.current?.reply.id && (deltas.length > 0 || Boolean(stringAt(fields, 'content')));
    const builder = !this.current || (isNext && this.current.isFinished) ? this.begin(event, { id }) : this.current;
    if (this.calls?.builder !== builder) this.calls = new IndexedCalls(builder);
    for (const part of listOf(field(fields, 'content'))) {
      builder.appendText('content', 'assistant', typeof part.value === 'string' ? part : part.get('text'), event);
    }
    for (const delta of deltas) {
      // LangChain treats an empty fragment as no arguments.
      const fragment = delta.get('args')?.value ? delta.get('args') : undefined;
      const call = callStep(delta, stringAt(delta, 'id'), stringAt(delta, 'name'), textArguments(fragment, delta));
      if (call.name !== UNNAMED) this.calls.withId(call.id)?.block.dropIfRepeatedIn(delta.string('args') ?? '');
      this.calls.add(call, numberAt(delta, 'index'), fragment, event);
    }
    builder.addUsage(fields);
    builder.reply.stop ??= stopOf(event);
    builder.hasEnded ||= isBare || stringAt(fields, 'chunk_position') === 'last';
    return true;
  }
}
