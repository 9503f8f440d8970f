import type { CallStep, Invocation, McpResult, ModelReply, RpcMessage, Schema, Tool } from '../formats/events';
import { JsonNode } from '../json/node';
import { Payload } from '../json/payload';
import type { Call, Run } from '../run/run';

/** The rules need a message around a value. A pane has none, so this empty object takes its place. */
const EMPTY_OBJECT = JsonNode.parse('{}') as JsonNode;

/** Accepts every value, so that the rules that need no schema still run when the schema slot is empty. */
const ANY_VALUE: Schema = { node: EMPTY_OBJECT, field: 'the request' };

/** It lists no tools and no requests, so the rules for definitions, conversations and the protocol find nothing. */
function runWith(parts: Partial<Run>): Run {
  return {
    sources: [],
    tools: [],
    calls: [],
    builtinCalls: [],
    answers: [],
    exchanges: [],
    pairingErrors: [],
    unpairedResults: [],
    messages: [],
    ...parts,
  };
}

function toolWith(name: string, side: Tool['side'], schemas: Pick<Tool, 'input' | 'output'>): Tool {
  return { format: 'mcp', kind: 'function', name, side, node: EMPTY_OBJECT, ...schemas };
}

/** A run with one call that a model made. */
export function argumentsRun(name: string, value: Payload, parameters?: Schema, inputSchema?: Schema): Run {
  const step: CallStep = { type: 'call', kind: 'function', name, arguments: value, node: EMPTY_OBJECT };
  const call: Call = {
    name,
    arguments: value,
    model: { step, exchange: { replies: [] } },
    modelTool: toolWith(name, 'model', { input: parameters }),
    serverTool: toolWith(name, 'server', { input: inputSchema }),
  };
  return runWith({ calls: [call] });
}

/** A run with one call that an MCP server answered. */
export function mcpResultRun(name: string, result: McpResult, outputSchema?: Schema): Run {
  const node = EMPTY_OBJECT;
  const request = { name, arguments: Payload.inline(node) };
  const message: RpcMessage = { type: 'rpc', kind: 'request', sender: 'client', connection: 0, envelope: {}, node };
  const invocation: Invocation = { type: 'invocation', ...request, channel: '', isRetry: false, message, node };
  const serverTool = toolWith(name, 'server', { output: outputSchema });
  return runWith({ calls: [{ ...request, server: { invocation, result }, serverTool }] });
}

/** A run with one call that returned this value as its `structuredContent`. */
export function outputRun(name: string, structured: JsonNode, outputSchema = ANY_VALUE): Run {
  return mcpResultRun(name, { kind: 'result', node: EMPTY_OBJECT, isError: false, text: '', structured }, outputSchema);
}

/** A run with one Structured Output answer. */
export function answerRun(text: Payload, schema = ANY_VALUE): Run {
  const reply: ModelReply = { type: 'reply', format: 'openai-chat', steps: [], node: EMPTY_OBJECT };
  return runWith({ answers: [{ text, schema, reply }] });
}
