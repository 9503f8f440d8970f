import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { isObject, type JsonObject } from '../../json/value';
import { ReplyBuilder } from '../common/reply-builder';
import { field, hasShape, listOf, numberAt, rawField, stringAt, type ShapeTest } from '../common/fields';
import { IndexedCalls } from '../common/indexed-calls';
import { readRefusal, readStop } from '../common/stops';
import type { StreamReader } from '../common/wire';
import { UNNAMED } from '../events';
import type { Emit } from '../wire-event';
import { readProviderError } from '../errors';
import { bodyOf, callsIn, readCall, reasoningIn, argumentsIn } from './messages';

interface Choice {
  builder: ReplyBuilder;
  calls: IndexedCalls;
}

interface Stream {
  id: string | undefined;
  choices: Map<number, Choice>;
  /** The number of requests that were read before its latest chunk. */
  requests: number;
}

const hasDelta: ShapeTest = ({ delta, message }) => isObject(delta) && !isObject(message);
const isChoiceDelta: ShapeTest = (value) =>
  hasDelta(value) && ('finish_reason' in value || hasShape(value.delta, (delta) => Array.isArray(delta.tool_calls)));
/** Some servers give complete calls an index too, but those have both a name and arguments. */
const isCallDelta: ShapeTest = (value) =>
  typeof value.index === 'number' &&
  hasShape(value.function, (body) => typeof body.arguments === 'string' && (!body.name || body.arguments === ''));

export const isStreamEvent: ShapeTest = (value) =>
  isCallDelta(value) || hasShape(rawField(value, 'tool_calls'), isCallDelta);

const isFinished = ({ choices }: Stream): boolean => [...choices.values()].every(({ builder }) => builder.isFinished);

/** Reads chunks, or only their choices, deltas or calls. Streams with ids may be interleaved. */
export class ChatStream implements StreamReader {
  private readonly byId = new Map<string, Stream>();
  private builders: ReplyBuilder[] = [];
  private latest: Stream | undefined;
  private requests = 0;

  constructor(private readonly emit: Emit) {}

  read(event: JsonNode): boolean {
    const value = event.value as JsonObject;
    if (hasShape(value.choices, hasDelta)) this.readChunk(event, listOf(event.get('choices')));
    else if (value.object === 'chat.completion.chunk' && !hasShape(value.choices, ({ message }) => isObject(message))) {
      // Usage comes last, also from servers that give no finish reason.
      const stream = this.byId.get(stringAt(event, 'id') ?? '') ?? this.latest;
      for (const { builder } of stream?.choices.values() ?? []) {
        builder.hasEnded ||= isObject(value.usage);
        builder.addUsage(event);
        builder.reply.stop ??= readStop(field(event.items('choices')[0], 'finish_reason'));
      }
    } else if (isChoiceDelta(value)) this.readChunk(event, [event]);
    else if (isStreamEvent(value)) this.readBareDelta(event);
    else return false;
    return true;
  }

  onOtherMessage(): void {
    this.requests++;
  }

  close(): void {
    for (const builder of this.builders) builder.close();
    this.builders = [];
    this.byId.clear();
    this.latest = undefined;
  }

  private readChunk(chunk: JsonNode, choices: JsonNode[]): void {
    const stream = this.streamFor(chunk, choices[0] ?? chunk);
    for (const node of choices) {
      const choice = this.choiceOf(stream, numberAt(node, 'index') ?? 0, chunk);
      const delta = node.object('delta');
      if (delta) readDelta(choice, delta, chunk);
      if (chunk.present('usage') ?? chunk.present('x_groq')) choice.builder.addUsage(chunk);
      const { reply } = choice.builder;
      // Gateways send a normal finish reason again with the usage. It must not replace an abnormal one.
      if (!reply.stop || reply.stop.kind === 'finished')
        reply.stop = readStop(field(node, 'finish_reason')) ?? reply.stop;
    }
    const error = field(chunk, 'error') && readProviderError(chunk);
    if (error) this.emit(error);
  }

  /** A delta without its chunk never has a finish reason, so the stream is not reported as incomplete. */
  private readBareDelta(event: JsonNode): void {
    const stream = this.latest?.requests === this.requests ? this.latest : this.start(undefined);
    const choice = this.choiceOf(stream, 0, event);
    choice.builder.hasEnded = true;
    if (event.has('function')) readCallDelta(choice, event, event);
    else readDelta(choice, event, event);
  }

  private streamFor(chunk: JsonNode, choice: JsonNode): Stream {
    const id = stringAt(chunk, 'id');
    const stream = (id === undefined ? undefined : this.byId.get(id)) ?? this.latest;
    this.latest = stream && this.continues(stream, chunk, choice) ? stream : this.start(id);
    this.latest.requests = this.requests;
    return this.latest;
  }

  /** Ids are not reliable: some servers give every chunk its own, and some give every stream the same. */
  private continues(stream: Stream, chunk: JsonNode, choice: JsonNode): boolean {
    const id = stringAt(chunk, 'id');
    const [hasEnded, isInterrupted] = [isFinished(stream), stream.requests !== this.requests];
    if (!hasEnded && !isInterrupted && id === stream.id) return true;
    const isSameId = id !== undefined && id === stream.id;
    const known = stream.choices.get(numberAt(choice, 'index') ?? 0);
    if (isSameId && !isInterrupted && !known) return true;

    const delta = choice.object('delta') ?? choice;
    const calls = callsIn(delta).map(readCall);
    const hasRole = stringAt(delta, 'role') !== undefined;
    const isBlank = calls.length === 0 && !stringAt(delta, 'content') && !reasoningIn(delta)?.value;
    if (isBlank)
      return !hasRole || (!isInterrupted && Boolean(field(choice, 'finish_reason') ?? field(chunk, 'usage')));
    // Some servers finish after each call. If a call's id repeats, the stream was printed twice.
    if (hasEnded) return isSameId && !isInterrupted && !calls.some((call) => known?.calls.withId(call.id));
    if (isSameId || !hasRole) return true;
    return calls.length > 0 ? calls.every(({ name }) => name === UNNAMED) : !isInterrupted;
  }

  private start(id: string | undefined): Stream {
    this.latest = { id, choices: new Map(), requests: this.requests };
    if (id !== undefined) this.byId.set(id, this.latest);
    return this.latest;
  }

  private choiceOf({ id, choices }: Stream, index: number, chunk: JsonNode): Choice {
    return getOrCreate(choices, index, () => {
      const details = { id, model: stringAt(chunk, 'model'), choice: index || undefined };
      const builder = new ReplyBuilder('openai-chat', chunk, this.emit, details);
      this.builders.push(builder);
      return { builder, calls: new IndexedCalls(builder) };
    });
  }
}

function readDelta(choice: Choice, delta: JsonNode, chunk: JsonNode): void {
  const { builder } = choice;
  builder.appendText('reasoning', 'reasoning', reasoningIn(delta), chunk);
  for (const part of listOf(field(delta, 'content'))) {
    for (const thought of part.items('thinking'))
      builder.appendText('reasoning', 'reasoning', thought.get('text'), chunk);
    builder.appendText('content', 'assistant', typeof part.value === 'string' ? part : part.get('text'), chunk);
  }
  const refusal = readRefusal(field(delta, 'refusal'));
  const { stop } = builder.reply;
  if (refusal)
    builder.reply.stop = stop?.kind === 'refused' ? { ...stop, reason: stop.reason + refusal.reason } : refusal;
  for (const call of callsIn(delta)) readCallDelta(choice, call, chunk);
}

function readCallDelta({ calls }: Choice, node: JsonNode, chunk: JsonNode): void {
  const call = readCall(node);
  const fragment = argumentsIn(bodyOf(node));
  if (call.id !== undefined || call.name !== UNNAMED || fragment?.value)
    calls.add(call, numberAt(node, 'index'), fragment, chunk);
}
