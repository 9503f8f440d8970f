import type { JsonNode } from '../../json/node';
import type { Payload } from '../../json/payload';
import { isObject, type JsonObject } from '../../json/value';
import { textArguments, unknownArguments } from '../common/arguments';
import { defineTool, schemaAt } from '../common/definitions';
import { field, firstField, hasShape, listOf, stringAt, type ShapeTest } from '../common/fields';
import { callStep, resultStep, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import { wireFormat } from '../common/wire';
import type { Step } from '../events';

const id = 'pydantic-ai';
const KINDS = /^(?:tool(?:call|return)|(?:system|user|retry)prompt|text|thinking)$/;

/** JSON has `"part_kind": "tool-call"` where a repr has `ToolCallPart`. */
function kindOf({ part_kind, __class__ }: JsonObject): string | undefined {
  const name = part_kind ?? __class__;
  return typeof name === 'string' ? KINDS.exec(name.replace(/-|Part$/g, '').toLowerCase())?.[0] : undefined;
}

const isPart: ShapeTest = (value) => (value.tool_name ?? value.content) !== undefined && kindOf(value) !== undefined;
const isMessage: ShapeTest = ({ parts }) => hasShape(parts, isPart);

/** An empty string means no arguments. In the start event of a streamed part, it means that they come later. */
function argumentsOf(part: JsonNode): Payload {
  const args = field(part, 'args');
  const written = firstField(args, 'args_json', 'args_dict') ?? args;
  if (part.key === 'part' && part.parent?.has('index') && !isObject(written?.value)) return unknownArguments(part);
  return textArguments(written?.value === '' ? undefined : written, part);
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
  // Gemini's declarations have the same key for their schema.
  isTool: (value) => isObject(value.parameters_json_schema) && (value.__class__ ?? value.kind) !== undefined,
  readTool: (node) => defineTool(id, node, node, { input: schemaAt(field(node, 'parameters_json_schema')) }),
  isItem: (value) => isMessage(value) || isPart(value),
  readItem: (node) => listOf(node.get('parts') ?? node).flatMap(readPart),
  stopOf: (message) => readStop(field(message, 'finish_reason')),
});
