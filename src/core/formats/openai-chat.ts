import type { JsonNode } from '../json/node';
import { impliedPassage, join, type Passage } from '../json/passage';
import { Payload } from '../json/payload';
import type { Envelope } from '../read/reading';
import type { CallStep, ModelReply, ModelRequest, Schema, Step, Stop, Tool } from './events';
import type { Format } from './format';

const format = 'openai-chat';
const STOPS = new Map<string, Stop['kind']>([
  ['length', 'limit'],
  ['model_length', 'limit'],
  ['content_filter', 'cut'],
]);
const NOT_SETTINGS = new Set(['model', 'messages', 'tools', 'functions', 'response_format']);

function readTool(node: JsonNode): Tool[] {
  const body = node.object('function') ?? node.object('custom') ?? node;
  const name = body.string('name');
  if (name === undefined) return [];
  const parameters = body.present('parameters');
  return [
    {
      format,
      mount: 'model',
      kind: body.key === 'custom' ? 'freeform' : 'function',
      name,
      description: body.string('description'),
      input: parameters && { node: parameters, field: 'parameters' },
      strict: body.get('strict')?.value === true,
      node,
    },
  ];
}

function readCall(node: JsonNode): CallStep[] {
  const body = node.object('function') ?? node.object('custom') ?? node;
  const name = body.string('name');
  if (name === undefined) return [];
  const sent = body.present('arguments') ?? body.present('input');
  const kind = body.key === 'custom' ? 'freeform' : 'function';
  const id = node.string('id') || undefined;
  return [{ type: 'call', kind, id, name, arguments: sent ? Payload.of(sent) : Payload.empty(node), node }];
}

function textOf(message: JsonNode): Passage | undefined {
  const parts = message.items('content').flatMap((part) => part.get('text')?.content() ?? []);
  return parts.length > 0 ? join(parts) : message.get('content')?.content();
}

function readMessage(node: JsonNode): Step[] {
  const role = node.string('role');
  const text = textOf(node);
  if (role === 'tool' || role === 'function') {
    const content = text && Payload.text(text);
    return [{ type: 'result', id: node.string('tool_call_id') || undefined, name: node.string('name'), content, node }];
  }
  if (role === 'user') return [{ type: 'text', role, text: text ?? impliedPassage('', node), node }];
  const legacy = node.object('function_call');
  const calls = (legacy ? [legacy] : node.items('tool_calls')).flatMap(readCall);
  if (!text?.text) return calls;
  return [
    { type: 'text', role: role === 'system' || role === 'developer' ? 'system' : 'assistant', text, node },
    ...calls,
  ];
}

function answerSchema(request: JsonNode): Schema | undefined {
  const node = request.get('response_format')?.get('json_schema')?.present('schema');
  return node && { node, field: 'response_format' };
}

function readRequest(node: JsonNode, envelope: Envelope): ModelRequest {
  const tools = node.present('tools') ?? node.present('functions');
  return {
    type: 'request',
    format,
    node,
    envelope,
    isWhole: node.has('model') && node.has('messages'),
    model: node.string('model'),
    tools: tools?.items().flatMap(readTool),
    steps: node.items('messages').flatMap(readMessage),
    answerSchema: answerSchema(node),
    settings: new Map(node.children().flatMap((one) => (NOT_SETTINGS.has(`${one.key}`) ? [] : [[`${one.key}`, one]]))),
  };
}

function readChoice(response: JsonNode, choice: JsonNode): ModelReply {
  const reason = choice.string('finish_reason');
  const field = 'finish_reason';
  return {
    type: 'reply',
    format,
    node: choice,
    id: response.string('id'),
    choice: Number(choice.key) || undefined,
    model: response.string('model'),
    steps: readMessage(choice.get('message')!),
    stop: reason ? { kind: STOPS.get(reason) ?? 'finished', field, reason, node: choice.get(field)! } : undefined,
  };
}

const isCall = (node: JsonNode): boolean => node.object('function')?.has('arguments') === true;
const isTool = (node: JsonNode): boolean => node.object('function')?.has('name') === true && !isCall(node);

export const openAiChat: Format = {
  id: format,
  label: 'OpenAI Chat',
  open: (emit) => ({
    read(node, envelope) {
      const choices = node.items('choices').filter((choice) => choice.object('message'));
      for (const choice of choices) emit(readChoice(node, choice));
      if (choices.length > 0) return 'response';
      if (node.items('messages').length > 0 || node.items('tools').some(isTool)) {
        emit(readRequest(node, envelope));
        return 'request';
      }
      const items = Array.isArray(node.value) ? node.items() : [node];
      if (items.some(isTool)) {
        const tools = items.flatMap(readTool);
        emit({ type: 'request', format, node, envelope, isWhole: false, tools, steps: [], settings: new Map() });
        return 'tools';
      }
      const steps = items.flatMap((item) =>
        isCall(item) ? readCall(item) : item.has('role') ? readMessage(item) : [],
      );
      if (steps.length === 0) return undefined;
      emit({ type: 'reply', format, node, steps });
      return 'calls';
    },
  }),
};
