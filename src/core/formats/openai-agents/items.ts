import type { JsonNode } from '../../json/node';
import { defineTool, schemaAt } from '../common/definitions';
import { field, stringAt } from '../common/fields';
import { resultStep } from '../common/steps';
import type { Step, Tool } from '../events';
import { readItem as readResponsesItem } from '../openai-responses/items';

/** A run item wraps an item of the Responses API. */
export const rawItemOf = (item: JsonNode): JsonNode => field(item, 'rawItem') ?? item;

export function readItem(wrapped: JsonNode): Step[] {
  const item = rawItemOf(wrapped);
  if (item.string('type') !== 'function_call_result') return readResponsesItem(item);
  const isError = item.string('status') === 'incomplete' || undefined;
  return [resultStep(item, stringAt(item, 'callId'), stringAt(item, 'name'), field(item, 'output'), isError)];
}

/** An item that asks for approval repeats its call. */
export function withoutRepeatedCalls(steps: Step[], seenIds = new Set<string>()): Step[] {
  return steps.filter((step) => {
    if (step.type === 'result' && step.id !== undefined) seenIds.delete(step.id);
    return step.type !== 'call' || step.id === undefined || (!seenIds.has(step.id) && seenIds.add(step.id));
  });
}

/** Python prints the agent of each item, with its tools. */
export function readTool(node: JsonNode): Tool[] {
  const input = schemaAt(field(node, 'params_json_schema'));
  return input ? defineTool('openai-agents', node, node, { input }) : [];
}
