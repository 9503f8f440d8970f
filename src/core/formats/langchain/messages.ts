import type { JsonNode } from '../../json/node';
import { isObject, type JsonObject } from '../../json/value';
import { textArguments } from '../common/arguments';
import { itemsIn } from '../common/definitions';
import { field, firstField, hasOnly, hasShape, listOf, stringAt, type ShapeTest } from '../common/fields';
import { callStep, messageSteps, readTextBlock, resultStep, roleOf, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import type { CallStep, Role, Step, Stop } from '../events';
import { callsIn, readCall as readRawCall } from '../openai-chat/messages';
import { isStreamEvent } from '../openai-chat/stream';

const KIND = /^(ai|human|system|tool|function)(?:Message(?:Chunk)?)?$/i;

/** A message's own fields, without the wrapper that serialisation adds. */
export function fieldsOf(node: JsonNode): JsonNode {
  return node.object('kwargs') ?? (node.has('content') ? undefined : node.object('data')) ?? node;
}

/** `ai`, `human`, `system`, `tool` or `function`, where the class or the type is printed. */
function kindOf({ __class__, lc, id, type }: JsonObject): string | undefined {
  const name = __class__ ?? (lc !== undefined && Array.isArray(id) ? id.at(-1) : type);
  return typeof name === 'string' ? KIND.exec(name)?.[1]?.toLowerCase() : undefined;
}

export const isCall: ShapeTest = (value) =>
  value.args !== undefined &&
  (value.type === 'tool_call' ||
    value.type === 'invalid_tool_call' ||
    (typeof value.id === 'string' && hasOnly(value, 'name', 'args', 'id')));

export const isMessage: ShapeTest = (value) => {
  // Early versions pass on the provider's deltas unchanged, and the provider's format reads those.
  if (value.tool_calls === undefined && hasShape(value.additional_kwargs, isStreamEvent)) return false;
  if (value.additional_kwargs !== undefined || hasShape(value.tool_calls, ({ args }) => args !== undefined))
    return true;
  if (value.role !== undefined) return false;
  const hasFields =
    value.content !== undefined ||
    isObject(value.kwargs) ||
    hasShape(value.data, ({ content }) => content !== undefined);
  return hasFields && kindOf(value) !== undefined;
};

function readCall(node: JsonNode): CallStep {
  return callStep(node, stringAt(node, 'id'), stringAt(node, 'name'), textArguments(field(node, 'args'), node));
}

/** A message can have a call twice: as LangChain parsed it, and as the provider sent it. */
function callsOf(fields: JsonNode): CallStep[] {
  const parsed = [...itemsIn(field(fields, 'tool_calls')), ...fields.items('invalid_tool_calls')].map((node) =>
    node.has('function') ? readRawCall(node) : readCall(node),
  );
  const extra = fields.object('additional_kwargs');
  const raw = extra ? callsIn(extra).map(readRawCall) : [];
  if (parsed.length === 0) return raw;
  // Prefer the provider's text, because LangChain's parser silently closes truncated JSON.
  const rawById = new Map(
    raw.filter((call) => call.arguments.rawText && !call.arguments.hasGap).map((call) => [call.id, call.arguments]),
  );
  return parsed.map((call) => ({
    ...call,
    arguments: (call.id !== undefined && rawById.get(call.id)) || call.arguments,
  }));
}

function readBlock(block: JsonNode, role: Role): Step[] {
  return [
    ...textSteps('reasoning', firstField(block, 'thinking', 'reasoning', 'summary')),
    ...readTextBlock(block, role),
  ];
}

export function readMessage(node: JsonNode): Step[] {
  if (!isObject(node.value)) return [];
  if (isCall(node.value)) return [readCall(node)];
  const fields = fieldsOf(node);
  const content = field(fields, 'content');
  const id = stringAt(fields, 'tool_call_id');
  const kind = kindOf(node.value) ?? stringAt(node, 'role') ?? (fields.has('tool_calls') ? 'ai' : 'human');
  if (id !== undefined || kind === 'tool' || kind === 'function') {
    const status = stringAt(fields, 'status');
    return [
      resultStep(node, id, stringAt(fields, 'name'), content, status === undefined ? undefined : status === 'error'),
    ];
  }
  const calls = callsOf(fields);
  const inContent = calls.length > 0 ? [] : listOf(content).filter(({ value }) => hasShape(value, isCall));
  return [
    ...textSteps('reasoning', field(fields, 'additional_kwargs', 'reasoning_content')),
    ...messageSteps(node, roleOf(kind), content, readBlock),
    ...calls,
    ...inContent.map(readCall),
  ];
}

export function stopOf(message: JsonNode): Stop | undefined {
  return readStop(
    firstField(field(fieldsOf(message), 'response_metadata'), 'finish_reason', 'stop_reason', 'done_reason'),
  );
}
