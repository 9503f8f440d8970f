import type { CallStep, ModelReply, Schema, Tool } from '../formats/events';
import type { Invocation, McpResult, RpcMessage } from '../formats/mcp/mcp-events';
import { JsonNode } from '../json/node';
import { Payload } from '../json/payload';
import { combineConversations } from '../run/build';
import { emptyTraffic, type Call, type Run, type Traffic } from '../run/run';
import type { SlotValue } from './value-slot';

/** The rules need a message around a value. A pane has none, so this empty object takes its place. */
const EMPTY_OBJECT = JsonNode.parse('{}') as JsonNode;

/** Accepts every value, so that the rules that need no schema still run when the schema slot is empty. */
const ANY_VALUE: Schema = { node: EMPTY_OBJECT, field: 'the request' };

/** It lists no tools and no requests, so the rules for definitions, conversations and the protocol find nothing. */
function runWith(parts: Partial<Traffic>): Run {
  return combineConversations([], [{ ...emptyTraffic(), ...parts }], emptyTraffic());
}

function toolWith(name: string, side: Tool['side'], schemas: Pick<Tool, 'input' | 'output'>): Tool {
  return { format: 'mcp', kind: 'function', name, side, node: EMPTY_OBJECT, ...schemas };
}

/** A run with one call that a model made. */
function argumentsRun(name: string, value: Payload, parameters?: Schema, inputSchema?: Schema): Run {
  const step: CallStep = { type: 'call', kind: 'function', name, arguments: value, node: EMPTY_OBJECT };
  const call: Call = {
    name,
    arguments: value,
    model: { step, exchange: { replies: [] } },
    modelTool: toolWith(name, 'model', { input: parameters }),
    serverTool: toolWith(name, 'server', { input: inputSchema }),
    conversation: 0,
  };
  return runWith({ calls: [call] });
}

/** A run with one call that an MCP server answered. */
function mcpResultRun(name: string, result: McpResult, outputSchema?: Schema): Run {
  const node = EMPTY_OBJECT;
  const request = { name, arguments: Payload.inline(node) };
  const message: RpcMessage = {
    type: 'rpc',
    kind: 'request',
    sender: 'client',
    session: {},
    connection: 0,
    envelope: {},
    node,
  };
  const invocation: Invocation = {
    type: 'invocation',
    ...request,
    session: message.session,
    isRetry: false,
    message,
    node,
  };
  const serverTool = toolWith(name, 'server', { output: outputSchema });
  return runWith({ calls: [{ ...request, server: { invocation, result }, serverTool, conversation: 0 }] });
}

/** A run with one Structured Output answer. */
function answerRun(text: Payload, schema: Schema): Run {
  const reply: ModelReply = { type: 'reply', format: 'openai-chat', steps: [], node: EMPTY_OBJECT };
  return runWith({ answers: [{ text, schema, reply, conversation: 0 }] });
}

/** The run that the rules check in place of a pane's texts. Undefined when there is no value. */
export function buildPaneRun(
  pane: 'arguments' | 'result',
  slotValue: SlotValue,
  schemas: (Schema | undefined)[],
  tool?: string,
): Run | undefined {
  const { value, result, isAnswer } = slotValue;
  const [schema, inputSchema] = schemas;
  const name = tool ?? 'the tool';
  // The message for a failed call starts with the name.
  if (result)
    return mcpResultRun(result.kind === 'result' && !result.isError ? name : (tool ?? 'The call'), result, schema);
  if (!value) return undefined;
  if (pane === 'arguments') return argumentsRun(name, value, schema, inputSchema);
  // A result that is not JSON can only be text that a model wrote.
  if (isAnswer || !value.node) return answerRun(value, schema ?? ANY_VALUE);
  const wrapped: McpResult = { kind: 'result', node: EMPTY_OBJECT, isError: false, text: '', structured: value.node };
  return mcpResultRun(name, wrapped, schema ?? ANY_VALUE);
}
