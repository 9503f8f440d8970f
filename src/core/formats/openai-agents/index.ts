import { isObject } from '../../json/value';
import { wireFormat } from '../common/wire';
import type { Format } from '../format';
import { readItem, readTool, withoutRepeatedCalls } from './items';
import { openRunStates } from './run-state';

/** Python's `to_input_list()` gives plain items of the Responses API, which that format reads. */
const items = wireFormat({
  id: 'openai-agents',
  label: 'OpenAI Agents SDK',
  traits: { resultPosition: 'anywhere' },
  isRequest: () => false,
  readTool,
  isItem: ({ type, callId, rawItem, raw_item }) =>
    (callId !== undefined && (type === 'function_call' || type === 'function_call_result')) ||
    isObject(rawItem ?? raw_item),
  readItem,
  toolsIn: (item) => (item.key === 0 ? (item.object('agent')?.items('tools').flatMap(readTool) ?? []) : []),
  postProcess: (steps) => withoutRepeatedCalls(steps),
});

export const openAiAgents: Format = { ...items, openRecords: openRunStates };
