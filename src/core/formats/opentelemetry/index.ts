import type { JsonNode } from '../../json/node';
import type { Envelope } from '../../read/types';
import { defineTool, itemsIn, schemaAt, parseIfJsonText } from '../common/definitions';
import { field, firstField, hasType, hasShape, type ShapeTest } from '../common/fields';
import { callStep, resultStep, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { wireFormat } from '../common/wire';
import type { Step, Tool, Usage } from '../events';
import type { Emit, WireEvent } from '../wire-event';
import type { Format, FormatReader, ReaderHost } from '../format';
import type { RecordLocation } from '../origin';
import { TraceCollector } from '../traces/collector';
import { readAiSdkSpan } from './ai-sdk';
import { Attributes, errorOf, traceIdOf } from './attributes';
import { readFlatMessage, readMessage, readPart, recordedArguments } from './messages';

const format = 'opentelemetry';
const SETTINGS = ['temperature', 'top_p', 'top_k', 'max_tokens', 'seed', 'frequency_penalty', 'presence_penalty'];

const isToolPart = hasType('tool_call', 'tool_call_response');
const isOwnPart: ShapeTest = (part) => isToolPart(part) || (part.type === 'text' && typeof part.content === 'string');
const isMessage: ShapeTest = ({ role, parts }) => role !== undefined && hasShape(parts, isOwnPart);

/** Any attribute may be structured, or JSON text, which exporters truncate at a limit. */
function itemsAt(span: Attributes, name: string): JsonNode[] {
  return itemsIn(span.at(name)?.node);
}

function readTool(node: JsonNode): Tool[] {
  const body = node.object('function') ?? node;
  return defineTool(format, node, body, { input: schemaAt(firstField(body, 'parameters', 'input_schema')) });
}

function readFlatTool(tool: Attributes): Tool[] {
  const definition = parseIfJsonText(tool.at('tool.json_schema')?.node);
  if (definition) return readTool(definition);
  const [name, schema] = [tool.at('name')?.node, parseIfJsonText(tool.at('parameters', 'input_schema')?.node)];
  const details = {
    name: tool.string('name'),
    description: tool.string('description'),
    input: schemaAt(schema, 'parameters'),
  };
  // Use the schema as the definition's node, so that two definitions with one name can be distinguished.
  return name ? defineTool(format, schema ?? name, name, details) : [];
}

function emitRequest(span: Attributes, node: JsonNode, envelope: Envelope, emit: Emit): boolean {
  const tools = [
    ...itemsAt(span, 'gen_ai.tool.definitions').flatMap(readTool),
    ...span.list('llm.request.functions', 'llm.tools').flatMap(readFlatTool),
  ];
  const steps = [
    ...itemsAt(span, 'gen_ai.system_instructions').flatMap((part) => [
      ...textSteps('system', part),
      ...readPart(part, 'system'),
    ]),
    ...itemsAt(span, 'pydantic_ai.all_messages').flatMap(readMessage),
    ...itemsAt(span, 'gen_ai.input.messages').flatMap((message) => (message.has('parts') ? readMessage(message) : [])),
    ...span.list('gen_ai.prompt', 'llm.input_messages').flatMap((message) => readFlatMessage(message, node, 'user')),
  ];
  if (tools.length === 0 && steps.length === 0) return false;
  const settings = SETTINGS.flatMap((name) => {
    const value = span.at(`gen_ai.request.${name}`)?.node;
    return value ? [[name, value] as const] : [];
  });
  emit({
    type: 'request',
    format,
    node,
    envelope,
    isFullBody: false,
    model: span.string('gen_ai.request.model', 'llm.model_name'),
    tools: tools.length > 0 ? tools : undefined,
    // Exporters silently drop attributes past a limit, and fields that they do not know.
    hasUnlistedTools: true,
    hasGap: true,
    steps,
    settings: new Map(settings),
  });
  return true;
}

function usageOf(span: Attributes): Usage | undefined {
  const counts = span.at('gen_ai.usage', 'llm.token_count');
  return (
    counts && {
      input: counts.number('input_tokens', 'prompt_tokens', 'prompt'),
      output: counts.number('output_tokens', 'completion_tokens', 'completion'),
      cached: counts.number('cache_read.input_tokens', 'cache_read_input_tokens', 'prompt_details.cache_read'),
    }
  );
}

function emitReplies(span: Attributes, node: JsonNode, emit: Emit): boolean {
  const reasons = itemsAt(span, 'gen_ai.response.finish_reasons');
  const choices = [
    ...itemsAt(span, 'gen_ai.output.messages').map((message) => ({
      steps: message.has('parts') ? readMessage(message) : [],
      reason: field(message, 'finish_reason'),
    })),
    ...span.list('gen_ai.completion', 'llm.output_messages').map((message) => ({
      steps: readFlatMessage(message, node, 'assistant'),
      reason: message.at('finish_reason')?.node,
    })),
  ];
  const [id, model] = [span.string('gen_ai.response.id'), span.string('gen_ai.response.model')];
  for (const [index, { steps, reason }] of choices.entries()) {
    const stop = readStop(reason ?? reasons[index]);
    const usage = index === 0 ? usageOf(span) : undefined;
    emit({ type: 'reply', format, node, id, model, choice: index || undefined, steps, stop, usage });
  }
  return choices.length > 0;
}

/** Reads the span of one tool execution. */
function emitExecution(span: Attributes, node: JsonNode, emit: Emit): boolean {
  const [name, id] = [span.string('gen_ai.tool.name'), span.string('gen_ai.tool.call.id')];
  if (name === undefined) return false;
  const [written, result] = [
    span.at('gen_ai.tool.call.arguments', 'tool_arguments')?.node,
    span.at('gen_ai.tool.call.result', 'tool_response')?.node,
  ];
  const steps: Step[] = [callStep(node, id, name, recordedArguments(written, node))];
  const error = errorOf(span, node);
  const content = result ?? error;
  if (content) steps.push(resultStep(content, id, name, content, error !== undefined));
  emit({ type: 'reply', format, node, steps, isExcerpt: true });
  return true;
}

/** Messages copied out of their attribute. */
const bareMessages = wireFormat({
  id: format,
  label: 'OpenTelemetry',
  isRequest: ({ messages }) => hasShape(messages, isMessage),
  readTool,
  isItem: isMessage,
  readItem: readMessage,
});

/** The span of an agent repeats the messages of the model spans inside it. */
function isAgentSpan(span: Attributes): boolean {
  const operation = span.string('gen_ai.operation.name') ?? '';
  return operation.startsWith('invoke_') || span.at('pydantic_ai.all_messages') !== undefined;
}

class SpanReader implements FormatReader {
  private readonly bare: FormatReader;
  private readonly aiSdkSpans: TraceCollector;
  /** They are emitted when the source ends, and only for a trace that has no model span. */
  private readonly agentEvents: { event: WireEvent; location: RecordLocation; traceId: string | undefined }[] = [];
  private readonly tracesWithModelSpan = new Set<string | undefined>();

  constructor(
    private readonly emit: Emit,
    private readonly host: ReaderHost,
  ) {
    this.bare = bareMessages.open(emit);
    this.aiSdkSpans = new TraceCollector(format, host);
  }

  read(node: JsonNode, envelope: Envelope): string | undefined {
    const span = Attributes.read(node);
    if (!span) return this.bare.read(node, envelope);
    const ai = span.at('gen_ai.input', 'gen_ai.output') ? undefined : span.at('ai');
    if (ai?.at('operationId')) {
      this.aiSdkSpans.add(readAiSdkSpan(ai, node, this.host));
      return 'span';
    }
    const [traceId, isAgent] = [traceIdOf(node), isAgentSpan(span)];
    const defer: Emit = (event) => this.agentEvents.push({ event, location: this.host.locate(node), traceId });
    const emit = isAgent ? defer : this.emit;
    const [hasRequest, hasReply] = [emitRequest(span, node, envelope, emit), emitReplies(span, node, emit)];
    if (hasReply && !isAgent) this.tracesWithModelSpan.add(traceId);
    return emitExecution(span, node, emit) || hasRequest || hasReply ? 'span' : undefined;
  }

  flush(): void {
    this.aiSdkSpans.flush();
    for (const { event, location, traceId } of this.agentEvents.splice(0))
      if (!this.tracesWithModelSpan.has(traceId)) this.host.emitAt(event, location);
  }
}

export const openTelemetry: Format = { ...bareMessages, open: (emit, host) => new SpanReader(emit, host) };
