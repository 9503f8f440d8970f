import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { readOpenAiToolChoice, schemaAt } from '../common/definitions';
import { field, firstField, hasShape, numberAt, rawField, stringAt, type ShapeTest } from '../common/fields';
import { readRefusal, readStop } from '../common/stops';
import { wireFormat, type ReplyParts } from '../common/wire';
import type { Schema } from '../events';
import { isCall, isTool, isToolMessage, readItem, readMessage, readTool } from './messages';
import { chatRequestRules } from './request-rules';
import { ChatStream, isStreamEvent } from './stream';

const ROLES = new Set<unknown>(['system', 'developer', 'user', 'assistant', 'tool', 'function']);

const isMessage: ShapeTest = (value) => (ROLES.has(value.role) && value.content !== undefined) || isToolMessage(value);
const hasMessage: ShapeTest = ({ message }) => isObject(message);
const isChoice: ShapeTest = (value) => hasMessage(value) && rawField(value, 'finish_reason') !== undefined;

function answerSchema(request: JsonNode): Schema | undefined {
  const format = field(request, 'response_format') ?? (request.has('json_schema') ? request : undefined);
  const node = firstField(field(format, 'json_schema') ?? format, 'schema', 'schemaDefinition');
  return schemaAt(node, 'response_format') ?? schemaAt(request.object('guided_json'));
}

function readResponse(response: JsonNode): ReplyParts[] {
  const choices = response.has('choices') ? response.items('choices') : [response];
  const messages = choices.map((choice) => choice.object('message')).filter((message) => message !== undefined);
  return messages.map((message, position) => ({
    node: message.parent ?? response,
    id: stringAt(response, 'id'),
    choice: (numberAt(message.parent, 'index') ?? position) || undefined,
    model: stringAt(response, 'model'),
    steps: readMessage(message, 'assistant'),
    stop: readRefusal(field(message, 'refusal')) ?? readStop(field(message.parent, 'finish_reason')),
  }));
}

export const openAiChat = wireFormat({
  id: 'openai-chat',
  label: 'OpenAI Chat',
  traits: {
    provider: 'openai',
    usedByOthers: 'often',
    isInputSchemaOptional: true,
    resultPosition: 'next-message',
    needsResultIds: true,
  },
  credentials: ['api_key', 'extra_headers/*', 'data_sources/*/parameters/authentication/*'],
  requestRules: chatRequestRules,
  isRequest: (value) =>
    (Array.isArray(value.messages) && (typeof value.model === 'string' || hasShape(value.messages, isMessage))) ||
    (hasShape(value.tools ?? value.functions, isTool) &&
      (value.model ?? value.tool_choice ?? value.choices) !== undefined) ||
    hasShape(
      value.response_format ?? value,
      ({ json_schema, type }) => type === 'json_schema' && isObject(json_schema),
    ),
  readRequest: (node) => ({
    history: field(node, 'messages'),
    definitions: firstField(node, 'tools', 'functions'),
    toolChoice: readOpenAiToolChoice(node),
    answerSchema: answerSchema(node),
  }),
  isResponse: (value) => hasShape(value.choices, hasMessage) || isChoice(value),
  readResponse,
  isTool,
  readTool: (node) => readTool('openai-chat', node),
  isItem: (value) => isMessage(value) || isCall(value),
  readItem,
  isStreamEvent,
  openStream: (emit) => new ChatStream(emit),
});
