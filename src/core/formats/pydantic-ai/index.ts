import type { JsonNode } from '../../json/node';
import type { Payload } from '../../json/payload';
import { isObject, type JsonObject } from '../../json/value';
import { defineTool, schemaAt } from '../common/definitions';
import { field, firstField, hasShape, listOf, stringAt, type Shape } from '../common/fields';
import { callStep, resultStep, textArguments, textSteps, unknownArguments } from '../common/steps';
import { readStop } from '../common/stops';
import { wireFormat } from '../common/wire';
import type { Step } from '../events';

const id = 'pydantic-ai';
const KINDS = /^(?:tool(?:call|return)|(?:system|user|retry)prompt|text|thinking)$/;

/** JSON says `"part_kind": "tool-call"` where a repr says `ToolCallPart`. */
function kindOf({ part_kind, __class__ }: JsonObject): string | undefined {
  const name = part_kind ?? __class__;
  return typeof name === 'string' ? KINDS.exec(name.replace(/-|Part$/g, '').toLowerCase())?.[0] : undefined;
}

const isPart: Shape = (value) => (value.tool_name ?? value.content) !== undefined && kindOf(value) !== undefined;
const isMessage: Shape = ({ parts }) => hasShape(parts, isPart);

/** An empty string stands for no arguments, but in the event that starts a streamed part they are yet to come. */
function argumentsOf(part: JsonNode): Payload {
  const args = field(part, 'args');
  const sent = firstField(args, 'args_json', 'args_dict') ?? args;
  if (part.key === 'part' && part.parent!.has('index') && !isObject(sent?.value)) return unknownArguments(part);
  return textArguments(sent?.value === '' ? undefined : sent, part);
}

function readPart(part: JsonNode): Step[] {
  const kind = isObject(part.value) ? kindOf(part.value) : undefined;
  const [callId, name, content] = [stringAt(part, 'tool_call_id'), stringAt(part, 'tool_name'), field(part, 'content')];
  switch (kind) {
    case 'toolcall':
      return [callStep(part, callId, name, argumentsOf(part))];
    case 'toolreturn':
    case 'retryprompt':
      return name ? [resultStep(part, callId, name, content, kind === 'retryprompt')] : textSteps('user', content);
    case 'systemprompt':
      return textSteps('system', content);
    case 'userprompt':
      return textSteps('user', content);
    default:
      return kind ? textSteps(kind === 'text' ? 'assistant' : 'reasoning', content) : [];
  }
}

export const pydanticAi = wireFormat({
  id,
  label: 'Pydantic AI',
  isRequest: ({ messages }) => hasShape(messages, isMessage),
  readRequest: (node) => ({ history: field(node, 'messages'), definitions: field(node, 'tools') }),
  // Gemini's declarations have the same key for their schema.
  isTool: (value) => isObject(value.parameters_json_schema) && (value.__class__ ?? value.kind) !== undefined,
  readTool: (node) => defineTool(id, node, node, { input: schemaAt(field(node, 'parameters_json_schema')) }),
  isItem: (value) => isMessage(value) || isPart(value),
  readItem: (node) => listOf(node.get('parts') ?? node).flatMap(readPart),
  stopOf: (message) => readStop(field(message, 'finish_reason')),
});
