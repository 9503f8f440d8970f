import { isObject } from '../../json/value';
import { schemaAt } from '../common/definitions';
import { field, hasShape, type ShapeTest } from '../common/fields';
import { wireFormat } from '../common/wire';
import { readItem, readTool } from '../openai-chat/messages';
import { ollamaRequestRules } from './request-rules';
import { OllamaStream } from './stream';

const isCall: ShapeTest = (value) =>
  value.type === undefined && hasShape(value.function, (body) => isObject(body.arguments));
const isMessage: ShapeTest = (value) =>
  hasShape(value.tool_calls, isCall) || (value.role === 'tool' && typeof value.tool_name === 'string');

/** Messages and definitions are the same as in OpenAI Chat, except that arguments are an object. */
export const ollama = wireFormat({
  id: 'ollama',
  label: 'Ollama',
  traits: { provider: 'ollama', isInputSchemaOptional: true, acceptsUnpaired: true },
  requestRules: ollamaRequestRules,
  isRequest: (value) =>
    Array.isArray(value.messages) &&
    ((value.options ?? value.think ?? value.keep_alive ?? value.format) !== undefined ||
      hasShape(value.messages, isMessage)),
  readRequest: (node) => ({
    history: field(node, 'messages'),
    definitions: field(node, 'tools'),
    answerSchema: schemaAt(node.object('format')),
  }),
  readTool: (node) => readTool('ollama', node),
  isItem: (value) => isMessage(value) || isCall(value),
  readItem,
  openStream: (emit) => new OllamaStream('ollama', emit),
});
