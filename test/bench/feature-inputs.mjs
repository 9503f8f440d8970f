// Inputs for single features. Each function takes the number of items.
import { datasetRow, evaluationRun } from './conversation-inputs.mjs';
import { chatRun, lines, randomFrom, request, toolsFor } from './inputs.mjs';

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));

export const conversations = (amount, seed = 0) =>
  lines(times(amount, (index) => ({ id: `case-${index}`, ...datasetRow(index, randomFrom(index + seed)) })));

/** Each conversation has a tool and a fault of its own, so the summary has a row for each. */
export const distinctFaults = (amount) =>
  lines(times(amount, (index) => evaluationRun(index * 50 + 49)))
    .split('\n')
    .map((line, index) => line.replaceAll('search_1_', `search_${index}_`))
    .join('\n');

export const longConversation = (calls) => JSON.stringify(chatRun(1, calls));

export const errorMessages = (amount) =>
  times(amount, (index) =>
    [
      `2031-04-09 10:00:00 ERROR Error executing tool search_${index}: 1 validation error for search_${index}Arguments`,
      `limit_${index}`,
      `  Input should be a valid integer [type=int_type, input_value='many ${index}', input_type=str]`,
    ].join('\n'),
  ).join('\n');

export function rawText(calls) {
  const { words } = randomFrom(1);
  const call = (index) => JSON.stringify({ name: 'search_1_0', arguments: { query: words(8), limit: index % 99 } });
  const output = times(calls, (index) => `${words(12)}\n<tool_call>\n${call(index)}\n</tool_call>`);
  return [JSON.stringify(toolsFor(1, 3)), ...output].join('\n');
}

export const withSecrets = (amount) =>
  lines(
    times(amount, (index) => ({
      headers: { authorization: `Bearer sk-${(index * 7919 + 1e9).toString(36)}Qm7Zp2Lx9Vb4Tn8R${index}` },
      ...evaluationRun(index * 50 + 49),
    })),
  );

/** With another seed, each tool has another description and another maximum. */
export const changedTools = (amount, seed) =>
  JSON.stringify(request(toolsFor(seed, amount), [])).replaceAll(`search_${seed}_`, 'search_');
