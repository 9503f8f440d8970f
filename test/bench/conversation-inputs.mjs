// Inputs with many small conversations, one on each line.
import { argumentsFor, randomFrom, toolsFor } from './inputs.mjs';

const TOOLS = toolsFor(1, 40);

function callOf(tools, index, random) {
  const { name } = tools[random.below(tools.length)].function;
  const sent = JSON.stringify(argumentsFor(index, random));
  return { id: `call_${index}_${random.below(1e9)}`, type: 'function', function: { name, arguments: sent } };
}

/** A row of a training set: five tools, and one to four calls with their results. */
export function datasetRow(index, random = randomFrom(index)) {
  const tools = TOOLS.slice(index % 35, (index % 35) + 5);
  const turns = Array.from({ length: 1 + (index % 4) }, (_, turn) => {
    const call = callOf(tools, index + turn, random);
    return [
      { role: 'assistant', content: null, tool_calls: [call] },
      { role: 'tool', tool_call_id: call.id, content: JSON.stringify({ text: random.words(40) }) },
    ];
  });
  const [prompt, answer] = [random.words(30), random.words(40)];
  return {
    messages: [{ role: 'user', content: prompt }, ...turns.flat(), { role: 'assistant', content: answer }],
    tools,
  };
}

/** One run of an evaluation: a request with three tools, and a reply with one call. */
export function evaluationRun(index, random = randomFrom(index)) {
  const tools = TOOLS.slice(0, 3);
  const message = { role: 'assistant', tool_calls: [callOf(tools, index, random)] };
  return {
    run: index,
    request: { model: 'gpt-4o', messages: [{ role: 'user', content: random.words(20) }], tools },
    response: {
      id: `chatcmpl-${index}`,
      object: 'chat.completion',
      choices: [{ index: 0, finish_reason: 'tool_calls', message }],
      usage: { prompt_tokens: 100, completion_tokens: 20 },
    },
  };
}
