import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { defineTool, isStrict, schemaAt, parseIfJsonText } from '../common/definitions';
import { field, listOf, hasShape, rawField, stringAt, type ShapeTest } from '../common/fields';
import { textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { wireFormat } from '../common/wire';
import type { Tool, ToolChoice } from '../events';
import { readBlock, readMessage } from './blocks';
import { bedrockRequestRules } from './request-rules';
import { BedrockStream } from './stream';

const hasUseId: ShapeTest = (value) => rawField(value, 'toolUseId') !== undefined;
const isToolBlock: ShapeTest = (value) =>
  hasShape(rawField(value, 'toolUse') ?? rawField(value, 'toolResult'), hasUseId);
const isBareCall: ShapeTest = (value) =>
  typeof value.toolUseId === 'string' && typeof value.name === 'string' && isObject(value.input);
const isItem: ShapeTest = (value) => isToolBlock(value) || isBareCall(value) || hasShape(value.content, isToolBlock);
const isTool: ShapeTest = (value) => isObject(rawField(value, 'toolSpec'));
const hasTools: ShapeTest = ({ tools }) => hasShape(tools, isTool);

const isRequest: ShapeTest = (value) =>
  hasShape(rawField(value, 'toolConfig'), hasTools) ||
  (Array.isArray(value.messages) &&
    ((value.modelId ?? value.inferenceConfig ?? value.outputConfig) !== undefined || hasShape(value.messages, isItem)));

function readTool(node: JsonNode): Tool[] {
  const system = field(node, 'systemTool');
  if (system) return defineTool('bedrock', node, system, { kind: 'builtin' });
  const spec = field(node, 'toolSpec');
  if (!spec) return [];
  const input = schemaAt(parseIfJsonText(field(spec, 'inputSchema', 'json')), 'inputSchema.json');
  return defineTool('bedrock', node, spec, { input, strict: isStrict(spec) });
}

function toolChoice(node: JsonNode | undefined): ToolChoice | undefined {
  if (!node) return undefined;
  const name = stringAt(field(node, 'tool'), 'name');
  if (name !== undefined) return { mode: 'required', names: [name], node };
  return { mode: field(node, 'any') ? 'required' : 'auto', node };
}

export const bedrock = wireFormat({
  id: 'bedrock',
  label: 'Bedrock Converse',
  traits: { provider: 'bedrock', needsResultIds: true },
  requestRules: bedrockRequestRules,
  isRequest,
  readRequest: (node) => ({
    history: field(node, 'messages'),
    definitions: field(node, 'toolConfig', 'tools'),
    system: textSteps('system', field(node, 'system')),
    hasUnlistedTools: field(node, 'additionalModelRequestFields', 'tools') !== undefined,
    toolChoice: toolChoice(field(node, 'toolConfig', 'toolChoice')),
    answerSchema: schemaAt(
      parseIfJsonText(field(node, 'outputConfig', 'textFormat', 'structure', 'jsonSchema', 'schema')),
      'outputConfig.textFormat',
    ),
  }),
  isResponse: ({ output }) => isObject(output) && hasShape(output.message, ({ content }) => Array.isArray(content)),
  readResponse: (node) => [
    {
      node,
      steps: listOf(field(node, 'output', 'message')).flatMap(readMessage),
      stop: readStop(field(node, 'stopReason')),
    },
  ],
  isTool,
  readTool,
  isItem,
  readItem: (node) => (node.has('content') ? readMessage(node) : readBlock(node)),
  openStream: (emit) => new BedrockStream('bedrock', emit),
});
