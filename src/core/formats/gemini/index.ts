import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { choiceMode, schemaAt } from '../common/definitions';
import { field, hasOnly, hasShape, listOf, rawField, stringAt, type ShapeTest } from '../common/fields';
import { textSteps } from '../common/steps';
import { wireFormat } from '../common/wire';
import type { ModelRequest, Schema, ToolChoice } from '../events';
import type { RequestRoute } from '../traits';
import { eitherSchema, readContent, readTool, unwrapResults } from './parts';
import { geminiRequestRules } from './request-rules';
import { GeminiStream } from './stream';

/** Legacy Chat has `function_call` too: with `arguments` in a message, and as the tool choice of a request. */
const hasNoArguments: ShapeTest = (call) => call.arguments === undefined;
const isToolPart: ShapeTest = (part) =>
  (hasShape(rawField(part, 'functionCall'), hasNoArguments) && !part.messages && !part.functions) ||
  isObject(rawField(part, 'functionResponse'));
const isBareCall: ShapeTest = (value) =>
  isObject(value.args) && typeof value.name === 'string' && hasOnly(value, 'name', 'args');
const isContent: ShapeTest = ({ parts }) =>
  hasShape(parts, (part) => isToolPart(part) || (typeof part.text === 'string' && part.type === undefined));
const isTool: ShapeTest = (value) =>
  Array.isArray(rawField(value, 'functionDeclarations')) ||
  (typeof value.name === 'string' &&
    (isObject(rawField(value, 'parametersJsonSchema')) || hasShape(value.parameters, ({ type }) => type === 'OBJECT')));

const isRequest: ShapeTest = (value) => {
  if (value.contents === undefined) return hasShape(value.tools, isTool) && isObject(rawField(value, 'toolConfig'));
  return (
    hasShape(value.contents, isContent) ||
    (value.model ?? value.tools ?? value.config ?? rawField(value, 'generationConfig')) !== undefined
  );
};

function toolChoice(node: JsonNode | undefined): ToolChoice | undefined {
  const names = listOf(field(node, 'allowedFunctionNames')).flatMap((name) => name.content()?.text ?? []);
  return (
    node && { mode: choiceMode(stringAt(node, 'mode')) ?? 'auto', names: names.length > 0 ? names : undefined, node }
  );
}

function answerSchema(config: JsonNode): Schema | undefined {
  if (stringAt(config, 'responseMimeType') === 'text/x.enum') return undefined;
  const [formatSchema] = listOf(field(config, 'responseFormat')).flatMap(
    (format) => field(format, 'text', 'schema') ?? [],
  );
  return eitherSchema(config, 'responseJsonSchema', 'responseSchema') ?? schemaAt(formatSchema, 'responseFormat');
}

/** The SDK rewrites `parameters` before it sends them, and Vertex AI may accept more keywords. */
function routeOf({ node, envelope }: ModelRequest): RequestRoute | undefined {
  if (node.object('config')) return 'sdk';
  return envelope.url?.includes('aiplatform') ? 'vertex' : undefined;
}

export const gemini = wireFormat({
  id: 'gemini',
  label: 'Gemini',
  traits: { provider: 'gemini', routeOf, isInputSchemaOptional: true, hasOneResultMessage: true },
  credentials: ['config/httpOptions/headers/*', 'config/http_options/headers/*'],
  requestRules: geminiRequestRules,
  isRequest,
  readRequest(node) {
    // The SDKs have under `config` the fields that the REST body has at the top level.
    const option = (name: string): JsonNode | undefined => field(node, name) ?? field(node, 'config', name);
    const instruction = option('systemInstruction');
    const isCached = option('cachedContent') !== undefined;
    return {
      history: field(node, 'contents'),
      definitions: option('tools'),
      system: textSteps('system', field(instruction, 'parts') ?? instruction),
      hasUnlistedTools: isCached,
      continuesStored: isCached,
      toolChoice: toolChoice(field(option('toolConfig'), 'functionCallingConfig')),
      answerSchema: answerSchema(field(node, 'generationConfig') ?? field(node, 'config') ?? node),
    };
  },
  isTool,
  readTool,
  isItem: (value) => isContent(value) || isToolPart(value) || isBareCall(value),
  readItem: readContent,
  postProcess: unwrapResults,
  openStream: (emit) => new GeminiStream(emit),
});
