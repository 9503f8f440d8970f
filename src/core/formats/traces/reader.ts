import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { JsonObject } from '../../json/value';
import { LIMITS } from '../../limits';
import { unknownArguments } from '../common/arguments';
import { parseIfJsonText } from '../common/definitions';
import { field, stringAt } from '../common/fields';
import { callStep, resultStep } from '../common/steps';
import type { CallStep, Draft, FormatId, ModelReply, ResultStep } from '../events';
import type { ReaderHost, RecordReader } from '../format';
import { fieldsOf } from '../langchain/messages';
import { hasCall, mainMessage, replyOf, requestOf } from './model-span';
import type { Span } from './span';

/** How one tracing product exports its spans. */
export interface TraceShape {
  format: FormatId;
  /** The product's word for a span. */
  kind: string;
  isSpan(value: JsonObject): boolean;
  readSpan(node: JsonNode, host: ReaderHost, parent?: Span): Span;
  childrenOf(node: JsonNode): JsonNode[];
}

interface OpenCall {
  call: CallStep;
  reply: Draft<ModelReply>;
}

/** LangChain logs a tool's output as a message, which has the id of the call. */
function resultOf({ output, error, callId, location }: Span): ResultStep | undefined {
  const value = parseIfJsonText(output);
  const fields = value && fieldsOf(value);
  const messageId = stringAt(fields, 'tool_call_id');
  const content = error ?? (messageId === undefined ? output : field(fields, 'content'));
  const isError = error !== undefined || (messageId !== undefined && stringAt(fields, 'status') === 'error');
  return content && resultStep(location.path.node, messageId ?? callId, undefined, content, isError || undefined);
}

/** A span's name may have a prefix, as in "execute_tool tide". */
function findCall(open: OpenCall[], { name = '', input }: Span, id: string | undefined): OpenCall | undefined {
  const named = open.filter(({ call }) => name === call.name || name.endsWith(` ${call.name}`));
  return (
    open.find(({ call }) => id !== undefined && call.id === id) ??
    named.findLast(({ call }) => input && call.arguments.equals(Payload.of(input))) ??
    named[0]
  );
}

/** Collects the spans of a source, because exports list them in any order, and reads them when the source ends. */
export class TraceReader implements RecordReader {
  /** By trace id and span id. An export may have a span twice. */
  private readonly traces = new Map<string | undefined, Map<unknown, Span>>();

  constructor(
    private readonly shape: TraceShape,
    private readonly host: ReaderHost,
  ) {}

  read(node: JsonNode, value: JsonObject): string | undefined {
    if (!this.shape.isSpan(value)) return undefined;
    this.collect(node);
    return this.shape.kind;
  }

  flush(): void {
    for (const spans of this.traces.values())
      this.readTrace([...spans.values()].sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order)));
    this.traces.clear();
  }

  private collect(node: JsonNode, parent?: Span): void {
    const span = this.shape.readSpan(node, this.host, parent);
    const spans = getOrCreate(this.traces, span.traceId, () => new Map<unknown, Span>());
    const key = `${span.kind} ${span.id ?? spans.size}`;
    if (span.output || !spans.get(key)?.input) spans.set(key, span);
    for (const child of this.shape.childrenOf(node)) this.collect(child, span);
  }

  private readTrace(spans: Span[]): void {
    const hasModelSpan = spans.some(({ kind, input, output }) => kind === 'model' && (input ?? output));
    if (!hasModelSpan && spans.some((span) => span.kind === 'parent' && this.readParent(span))) return;
    const open: OpenCall[] = [];
    for (const span of spans) {
      if (span.kind === 'model') open.push(...this.readModelSpan(span));
      else if (span.kind === 'tool') this.readToolSpan(span, open);
      open.splice(0, open.length - LIMITS.resultCandidates);
    }
  }

  /** Returns whether it has calls. */
  private readParent({ input, output, location }: Span): boolean {
    const messages = [output, input].flatMap((node) => mainMessage(this.host.eventsIn(node)) ?? []);
    const history = messages.find(hasCall);
    if (history) this.host.emitAt(history, location);
    return history !== undefined;
  }

  private readModelSpan(span: Span): OpenCall[] {
    const { host, shape } = this;
    const [request, reply] = [requestOf(span, shape.format, host), replyOf(span, shape.format, host)];
    const errors = host.eventsIn(span.error).filter(({ type }) => type === 'provider-error');
    const response = errors[0] ?? reply;
    if (request) host.emitAt(request, span.location);
    if (response) host.emitAt(response, span.location);
    return reply?.steps.filter((step) => step.type === 'call').map((call) => ({ call, reply })) ?? [];
  }

  /** Adds the result to the reply that has its call. Without such a reply, the span is the only record of the call. */
  private readToolSpan(span: Span, open: OpenCall[]): void {
    const result = resultOf(span);
    const found = findCall(open, span, result?.id ?? span.callId);
    if (found) {
      const { call, reply } = found;
      open.splice(open.indexOf(found), 1);
      if (result) reply.steps = [...reply.steps, { ...result, id: call.id, name: call.name }];
      return;
    }
    const { node } = span.location.path;
    const call = callStep(
      node,
      result?.id ?? span.callId,
      span.name,
      span.input ? Payload.of(span.input) : unknownArguments(node),
    );
    // The input of a tool that takes one string is not JSON.
    if (call.arguments.syntaxError) call.kind = 'freeform';
    const steps = result ? [call, result] : [call];
    this.host.emitAt({ type: 'reply', format: this.shape.format, node, steps, isExcerpt: true }, span.location);
  }
}
