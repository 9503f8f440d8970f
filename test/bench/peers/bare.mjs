import { Ajv2020 } from 'ajv/dist/2020.js';

function documentsIn(text) {
  const lines = text.split('\n').map((line) => (line.startsWith('data: ') ? line.slice(6) : line));
  return lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
}

/** The minimal check of the generated inputs: `JSON.parse`, then Ajv. Returns how many values fail. */
export function bareCheck(text) {
  const ajv = new Ajv2020({ allErrors: true, strict: false });
  const [tools, calls, results] = [new Map(), new Map(), new Map()];
  for (const { id, tools: offered, messages, choices, params, result } of documentsIn(text)) {
    for (const tool of offered ?? result?.tools ?? []) tools.set((tool.function ?? tool).name, tool.function ?? tool);
    for (const message of messages ?? [])
      for (const call of message.tool_calls ?? []) calls.set(call.id, call.function);
    for (const piece of choices?.[0].delta.tool_calls ?? []) {
      if (piece.id) calls.set(piece.index, piece.function);
      else calls.get(piece.index).arguments += piece.function.arguments;
    }
    if (params) calls.set(id, params);
    if (result?.structuredContent) results.set(id, result.structuredContent);
  }
  let failing = 0;
  for (const [id, { name, arguments: sent }] of calls) {
    const { parameters, inputSchema, outputSchema } = tools.get(name);
    if (!ajv.compile(parameters ?? inputSchema)(typeof sent === 'string' ? JSON.parse(sent) : sent)) failing++;
    if (outputSchema && !ajv.compile(outputSchema)(results.get(id))) failing++;
  }
  return failing;
}
