import type { JsonNode } from '../../json/node';
import { readToolChoice, schemaAt } from '../common/definitions';
import { field, hasType, hasShape, stringAt, type ShapeTest } from '../common/fields';
import { textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { wireFormat } from '../common/wire';
import type { Tool } from '../events';
import { isToolMessage } from '../openai-chat/messages';
import { readBlock, readMessage, readTool, toolsInBlock } from './blocks';
import { anthropicRequestRules } from './request-rules';
import { AnthropicStream } from './stream';

const isToolBlock = hasType('tool_use', 'tool_result', 'server_tool_use', 'mcp_tool_use', 'mcp_tool_result');
const isToolsBlock = hasType('mcp_tool_listing', 'tool_addition');

const isItem: ShapeTest = (value) => isToolBlock(value) || hasShape(value.content, isToolBlock);
/** Python's MCP SDK also prints `input_schema`, together with fields that only MCP has. */
const isTool: ShapeTest = (value) =>
  value.input_schema !== undefined && typeof value.name === 'string' && !('output_schema' in value && 'meta' in value);
const isVersioned: ShapeTest = ({ type }) => typeof type === 'string' && /_\d{8}$/.test(type);
const isToolset: ShapeTest = ({ type }) => typeof type === 'string' && type.includes('toolset');

const isRequest: ShapeTest = (value) => {
  const { messages, tools } = value;
  if (!Array.isArray(messages)) return (value.model ?? value.tool_choice) !== undefined && hasShape(tools, isTool);
  if (hasShape(messages, isItem)) return true;
  const hasOwnKey =
    value.system ?? value.anthropic_version ?? value.mcp_servers ?? value.output_config ?? value.output_format;
  const hasOwnTool = hasShape(tools, (tool) => isTool(tool) || isVersioned(tool));
  const hasChatTool = hasShape(tools, (tool) => tool.function !== undefined);
  return (hasOwnTool || (hasOwnKey !== undefined && !hasChatTool)) && !hasShape(messages, isToolMessage);
};

function toolsIn(message: JsonNode): Tool[] {
  return hasShape(message.get('content')?.value, isToolsBlock) ? message.items('content').flatMap(toolsInBlock) : [];
}

export const anthropic = wireFormat({
  id: 'anthropic',
  label: 'Anthropic',
  traits: { provider: 'anthropic', usedByOthers: 'rarely', needsResultIds: true, needsUniqueIds: true },
  credentials: ['mcp_servers/*/authorization_token'],
  requestRules: anthropicRequestRules,
  isRequest,
  readRequest(node) {
    const [definitions, choice] = [field(node, 'tools'), field(node, 'tool_choice')];
    const singleCallFlag = field(choice, 'disable_parallel_tool_use');
    const format = field(node, 'output_config', 'format');
    return {
      history: field(node, 'messages'),
      definitions,
      system: textSteps('system', field(node, 'system')),
      hasUnlistedTools: field(node, 'mcp_servers') !== undefined || hasShape(definitions?.value, isToolset),
      toolChoice: readToolChoice(choice, singleCallFlag?.value === true ? singleCallFlag : undefined),
      answerSchema:
        schemaAt(field(format, 'schema'), 'output_config.format') ??
        schemaAt(field(node, 'output_format', 'schema'), 'output_format'),
    };
  },
  isResponse: (value) => Array.isArray(value.content) && value.stop_reason !== undefined,
  readResponse(node) {
    const tools = toolsIn(node);
    const [id, model] = [stringAt(node, 'id'), stringAt(node, 'model')];
    const stop = readStop(field(node, 'stop_reason'));
    return [{ node, id, model, steps: readMessage(node), stop, tools: tools.length > 0 ? tools : undefined }];
  },
  isTool,
  readTool,
  isItem,
  readItem: (node) => (node.has('role') || !node.has('type') ? readMessage(node) : readBlock(node)),
  toolsIn,
  openStream: (emit) => new AnthropicStream('anthropic', emit),
});
