import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { objectArguments } from '../common/arguments';
import { field, firstField, hasType, numberAt, stringAt, type ShapeTest } from '../common/fields';
import { callStep, resultStep, textSteps } from '../common/steps';
import type { Step } from '../events';

const isItemEvent = hasType('item.started', 'item.updated', 'item.completed');
const isTurnEvent = hasType('thread.started', 'turn.started', 'turn.completed', 'turn.failed');

/** An event of `codex exec --json`. */
export const isExecEvent: ShapeTest = (value) => isTurnEvent(value) || (value.item !== undefined && isItemEvent(value));

/** Whether an event or an item says that its tool failed. */
export function isFailure(item: JsonNode): boolean {
  const result = field(item, 'result');
  return (
    field(item, 'success')?.value === false ||
    /^(?:failed|declined)$/.test(stringAt(item, 'status') ?? '') ||
    (numberAt(item, 'exit_code') ?? 0) !== 0 ||
    result?.has('Err') === true ||
    field(result?.get('Ok') ?? result, 'isError')?.value === true
  );
}

/** Reads a completed item of `codex exec --json`, which is both call and result. */
export function readExecItem(item: JsonNode): Step[] {
  const [type, id] = [stringAt(item, 'type'), stringAt(item, 'id')];
  if (type === 'agent_message') return textSteps('assistant', field(item, 'text'));
  if (type === 'reasoning') return textSteps('reasoning', field(item, 'text'));
  const output = field(item, 'error', 'message') ?? field(item, 'result', 'content');
  const result = resultStep(item, id, undefined, output ?? field(item, 'aggregated_output'), isFailure(item));
  if (type === 'mcp_tool_call')
    return [callStep(item, id, stringAt(item, 'tool'), objectArguments(field(item, 'arguments'), item)), result];
  // The event has the command or the changes, and not the arguments that the model wrote.
  const input = firstField(item, 'command', 'changes');
  return input ? [callStep(item, id, type, Payload.inline(input), 'freeform'), result] : [];
}
