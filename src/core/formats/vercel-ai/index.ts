import { defineTool, readToolChoice, schemaAt } from '../common/definitions';
import { field, firstField, hasShape, stringAt, type ShapeTest } from '../common/fields';
import { textSteps } from '../common/steps';
import { wireFormat } from '../common/wire';
import type { Format } from '../format';
import { readMessage, readPart } from './parts';
import { openSteps } from './steps';
import { VercelStream } from './stream';

const id = 'vercel-ai';
const STREAM_EVENT =
  /^tool-(?:(?:input|output)-(?:start|delta|available|error|denied)|call-(?:delta|streaming-start))$/;

const isToolPart: ShapeTest = ({ toolCallId, toolName, result, type }) =>
  type === 'tool-invocation' ||
  (typeof toolCallId === 'string' &&
    ((toolName ?? result) !== undefined || (typeof type === 'string' && type.startsWith('tool-'))));
const isMessage: ShapeTest = (value) =>
  value.role !== undefined &&
  (hasShape(value.parts ?? value.content, isToolPart) || hasShape(value.toolInvocations, isToolPart));
const isTool: ShapeTest = ({ type, inputSchema }) => type === 'function' && inputSchema !== undefined;

const wire = wireFormat({
  id,
  label: 'Vercel AI SDK',
  credentials: ['headers/*'],
  isRequest: ({ messages, prompt, tools }) =>
    (messages ?? prompt) !== undefined && (hasShape(messages ?? prompt, isMessage) || hasShape(tools, isTool)),
  readRequest: (node) => ({
    history: firstField(node, 'messages', 'prompt'),
    // If `tools` is an object, it is the SDK's own form, and a dump does not show its schemas.
    definitions: Array.isArray(node.get('tools')?.value) ? node.get('tools') : undefined,
    system: textSteps('system', firstField(node, 'system', 'instructions')),
    toolChoice: readToolChoice(field(node, 'toolChoice')),
    answerSchema: schemaAt(field(node, 'responseFormat', 'schema'), 'responseFormat'),
  }),
  isTool,
  readTool(node) {
    if (stringAt(node, 'type')?.startsWith('provider')) return defineTool(id, node, node, { kind: 'builtin' });
    return defineTool(id, node, node, { input: schemaAt(firstField(node, 'inputSchema', 'parameters')) });
  },
  isItem: (value) => isMessage(value) || isToolPart(value),
  readItem(node) {
    if (typeof node.value === 'string') return textSteps('user', node);
    return node.has('role') ? readMessage(node) : readPart(node);
  },
  isStreamEvent: ({ type }) => typeof type === 'string' && STREAM_EVENT.test(type),
  openStream: (emit) => new VercelStream(id, emit),
});

export const vercelAi: Format = { ...wire, openRecords: openSteps };
