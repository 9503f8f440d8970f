import type { JsonNode } from '../../json/node';
import { parseIfJsonText } from '../common/definitions';
import { field } from '../common/fields';
import { textSteps } from '../common/steps';
import type { Draft, FormatId, ModelReply, ModelRequest, Role, Step, Tool } from '../events';
import type { WireEvent } from '../wire-event';
import type { ReaderHost } from '../format';
import { readTool } from '../openai-chat/messages';
import type { TraceSpan } from './span';

type Message = ModelRequest | ModelReply;

const hasSteps = (event: WireEvent): event is Message => 'steps' in event && event.steps.length > 0;
export const hasCall = ({ steps }: Message): boolean => steps.some(({ type }) => type === 'call');

/** A value may have several copies of its messages. The one with calls is preferred. */
export function mainMessage(events: WireEvent[]): Message | undefined {
  const messages = events.filter(hasSteps);
  return messages.find(hasCall) ?? messages[0];
}

export function declaredTools(events: WireEvent[]): Tool[] {
  return events.flatMap((event) => (event.type === 'request' ? (event.tools ?? []) : []));
}

/** A prompt or an answer with no message around it. */
function plainText(role: Role, node: JsonNode | undefined): Step[] {
  const value = parseIfJsonText(node);
  return textSteps(role, field(value, 'prompt') ?? value);
}

/** Langfuse's LangChain handler logs each definition as a message with the role `tool`. */
function definitionIn(step: Step): JsonNode | undefined {
  const content = step.type === 'result' && step.id === undefined ? step.node.object('content') : undefined;
  return content?.object('function') || content?.has('input_schema') ? content : undefined;
}

function requestOf(span: TraceSpan, format: FormatId, host: ReaderHost): ModelRequest | undefined {
  const events = host.eventsIn(span.input);
  const message = mainMessage(events);
  const steps = message?.steps ?? plainText('user', span.input);
  const inMessages = steps.flatMap((step) => definitionIn(step) ?? []).flatMap((tool) => readTool(format, tool));
  const tools = [declaredTools(events), span.tools, inMessages].find((list) => list?.length);
  if (steps.length === 0 && !tools) return undefined;
  return {
    format,
    node: span.input ?? span.location.path.node,
    envelope: span.location.envelope,
    settings: new Map(),
    model: span.model,
    ...(message?.type === 'request' && message),
    type: 'request',
    steps: steps.filter((step) => !definitionIn(step)),
    tools,
    isFullBody: false,
    isExcerpt: false,
    // Integrations rewrite the messages and drop the fields that they do not know.
    hasUnlistedTools: true,
    hasGap: true,
  };
}

function replyOf(span: TraceSpan, format: FormatId, host: ReaderHost): Draft<ModelReply> | undefined {
  if (!span.output) return undefined;
  const message = mainMessage(host.eventsIn(span.output));
  const known = message?.type === 'reply' ? message : undefined;
  return {
    format,
    node: span.output,
    ...known,
    type: 'reply',
    steps: [...(span.texts ?? []), ...(message?.steps ?? plainText('assistant', span.output))],
    stop: known?.stop ?? span.stop,
    model: known?.model ?? span.model,
    usage: known?.usage ?? span.usage,
    isExcerpt: false,
  };
}

/** The messages of one call to a model. */
export interface ModelSpan {
  request: ModelRequest | undefined;
  reply: Draft<ModelReply> | undefined;
}

/** Reads the model spans of a trace. An SDK may log a run as a model span too, around those of its requests. */
export function readModelSpans(spans: TraceSpan[], format: FormatId, host: ReaderHost): Map<TraceSpan, ModelSpan> {
  const modelSpans = spans.filter(({ kind, input, output }) => kind === 'model' && (input ?? output));
  const read = new Map(
    modelSpans.map((span) => [span, { request: requestOf(span, format, host), reply: replyOf(span, format, host) }]),
  );
  const makesCall = (span: TraceSpan): boolean => {
    const reply = read.get(span)?.reply;
    return reply !== undefined && hasCall(reply);
  };
  const parentIds = new Set(modelSpans.map(({ parentId }) => parentId));
  const parentIdsOfCalls = new Set(modelSpans.filter(makesCall).map(({ parentId }) => parentId));
  for (const span of modelSpans) {
    const isCopy = makesCall(span) ? parentIdsOfCalls.has(span.id) : parentIds.has(span.id);
    if (isCopy && span.id !== undefined) read.delete(span);
  }
  return read;
}
