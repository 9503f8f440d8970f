import { isObject } from '../../json/value';
import { readToolChoice, schemaAt } from '../common/definitions';
import { field, firstField, hasType, hasShape, listOf, stringAt, type ShapeTest } from '../common/fields';
import { textSteps } from '../common/steps';
import { readStatus } from '../common/stops';
import { wireFormat } from '../common/wire';
import { interactionsRequestRules } from './request-rules';
import { readStep, readTool, toolsIn } from './steps';
import { InteractionsStream } from './stream';

const id = 'gemini-interactions';
const isOwnStep = hasType(
  'user_input',
  'model_output',
  'function_result',
  'mcp_server_tool_call',
  'mcp_server_tool_result',
);
const isMcpServer = hasType('mcp_server');

/** A Responses call has the same type, but a `call_id` and arguments as text. */
const isStep: ShapeTest = (value) =>
  isOwnStep(value) || (value.type === 'function_call' && isObject(value.arguments) && value.call_id === undefined);
const isItem: ShapeTest = (value) => isStep(value) || hasShape(value.content, isStep);

const isRequest: ShapeTest = (value) => {
  const { input, model } = value;
  if (input === undefined || value.object !== undefined || value.output !== undefined) return false;
  if (value.previous_interaction_id ?? value.generation_config ?? value.system_instruction) return true;
  // Gateways serve Gemini models over OpenAI Responses too.
  if (hasShape(input, hasType('function_call_output'))) return false;
  return hasShape(input, isItem) || (typeof model === 'string' && /^(?:models\/)?gemini-/.test(model));
};

export const geminiInteractions = wireFormat({
  id,
  label: 'Gemini Interactions',
  traits: { provider: 'gemini', hasUndocumentedRules: true },
  credentials: ['tools/*/headers/*'],
  requestRules: interactionsRequestRules,
  isRequest,
  readRequest(node) {
    const definitions = field(node, 'tools');
    // Older captures have the schema directly in `response_format`.
    const schemas = listOf(field(node, 'response_format')).flatMap(
      (format) => field(format, 'schema') ?? (format.has('properties') || format.has('items') ? format : []),
    );
    return {
      history: field(node, 'input'),
      definitions,
      system: textSteps('system', field(node, 'system_instruction')),
      hasUnlistedTools: hasShape(definitions?.value, isMcpServer),
      continuesStored: field(node, 'previous_interaction_id') !== undefined,
      previousReplyId: stringAt(node, 'previous_interaction_id'),
      toolChoice: readToolChoice(field(node, 'generation_config', 'tool_choice')),
      answerSchema: schemaAt(schemas[0], 'response_format'),
    };
  },
  isResponse: (value) =>
    value.object === 'interaction' ||
    (typeof value.status === 'string' && hasShape(value.steps ?? value.outputs, isItem)),
  readResponse(node) {
    const items = listOf(firstField(node, 'steps', 'outputs'));
    const [steps, tools] = [items.flatMap((step) => readStep(step, 'assistant')), items.flatMap(toolsIn)];
    return [
      {
        node,
        id: stringAt(node, 'id'),
        model: stringAt(node, 'model'),
        steps,
        tools,
        stop: readStatus(field(node, 'status')),
      },
    ];
  },
  readTool,
  toolsIn,
  isItem,
  readItem: (node) => readStep(node, 'user'),
  openStream: (emit) => new InteractionsStream(id, emit),
});
