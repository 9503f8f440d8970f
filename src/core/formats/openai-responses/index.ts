import { isObject } from '../../json/value';
import { readOpenAiToolChoice } from '../common/definitions';
import { field, firstField, hasType, stringAt, hasShape, type ShapeTest } from '../common/fields';
import { textSteps } from '../common/steps';
import { wireFormat } from '../common/wire';
import { isToolMessage } from '../openai-chat/messages';
import { readItem, readTool, toolsIn, withoutApprovedCalls } from './items';
import { responsesRequestRules } from './request-rules';
import { answerSchema, describeResponse } from './response';
import { ResponsesStream } from './stream';

const isTypedItem = hasType(
  'function_call',
  'function_call_output',
  'custom_tool_call',
  'custom_tool_call_output',
  'mcp_call',
  'mcp_list_tools',
  'mcp_approval_request',
  'additional_tools',
  'tool_search_output',
);
const isOwnPart = hasType('input_text', 'output_text');
const isFlatTool = hasType('function', 'custom', 'namespace');
const loadsMoreTools = hasType('mcp', 'tool_search');
const isReference = hasType('item_reference', 'compaction');

const isItem: ShapeTest = (value) =>
  isTypedItem(value) || (value.role !== undefined && hasShape(value.content, isOwnPart));
const isTool: ShapeTest = (value) =>
  isFlatTool(value) && typeof value.name === 'string' && value.arguments === undefined;
const isResponse: ShapeTest = ({ object, output, input }) =>
  object === 'response' || (Array.isArray(output) && input === undefined && hasShape(output, isItem));

const hasFormat: ShapeTest = ({ text }) => isObject(text) && hasShape(text.format, hasType('json_schema'));

const isRequest: ShapeTest = (value) => {
  const { input, model, tools } = value;
  if (isResponse(value) || value.messages !== undefined) return false;
  if (typeof input !== 'string' && !Array.isArray(input))
    return hasFormat(value) || (model !== undefined && hasShape(tools, isTool));
  if (hasShape(input, isItem)) return true;
  // A trace has messages of any format under `input`, next to an `output`.
  if (value.output !== undefined || hasShape(input, isToolMessage)) return false;
  return typeof model === 'string' || hasShape(tools, isTool) || hasFormat(value);
};

export const openAiResponses = wireFormat({
  id: 'openai-responses',
  label: 'OpenAI Responses',
  traits: {
    provider: 'openai',
    usedByOthers: 'sometimes',
    endpoint: 'responses',
    isInputSchemaOptional: true,
    resultPosition: 'anywhere',
    needsResultIds: true,
  },
  credentials: ['tools/*/authorization', 'tools/*/headers/*'],
  requestRules: responsesRequestRules,
  isRequest,
  readRequest(node) {
    const [history, definitions] = [field(node, 'input'), field(node, 'tools')];
    const isStored = firstField(node, 'previous_response_id', 'conversation') !== undefined;
    const continuesStored = isStored || hasShape(history?.value, isReference);
    return {
      history,
      definitions,
      system: textSteps('system', field(node, 'instructions')),
      hasUnlistedTools: field(node, 'prompt') !== undefined || hasShape(definitions?.value, loadsMoreTools),
      continuesStored,
      previousReplyId: stringAt(node, 'previous_response_id'),
      toolChoice: readOpenAiToolChoice(node),
      answerSchema: answerSchema(node),
    };
  },
  isResponse,
  readResponse(node) {
    const output = node.items('output');
    return [{ node, steps: withoutApprovedCalls(output.flatMap(readItem)), ...describeResponse(node, output) }];
  },
  isTool,
  readTool,
  isItem,
  readItem,
  toolsIn,
  postProcess: withoutApprovedCalls,
  openStream: (emit) => new ResponsesStream('openai-responses', emit),
});
