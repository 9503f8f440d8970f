import { defineReader, endOf, type Interpret } from '../patterns';
import { INSIDE_FAULT, TRACEBACK_REACH, unknownTool } from './readings';

const PROXY_REMARK =
  'If a gateway reports this, the tool may have failed, and the gateway dropped isError from its result.';

/** The SDK puts these words before any exception. If no reader knows the rest, it came from the tool's own code. */
const toolException: Interpret = (match, { lines }) => {
  const [words = ''] = lines.text
    .slice(endOf(match), endOf(match) + 300)
    .trim()
    .split('\n');
  // Pydantic's header starts with a count, and the paste may end anywhere in it.
  const isValidation = /^\d*$|^\d+ v|validation error/.test(words);
  return { tool: match[1], fallback: isValidation ? undefined : { kind: 'stated', problem: 'tool-exception', words } };
};

/** The SDK names the models that it builds after the tool's function. A user's own class starts with a capital. */
export const mcpPython = defineReader('MCP Python SDK', [
  [/Error executing tool ([\w.:/-]{1,200}):/g, toolException],
  [/Tool '([^']{1,200})' raised an unexpected exception/g, ([, tool]) => ({ tool, reach: TRACEBACK_REACH })],
  [/, in convert_result /g, () => ({ subject: 'output', reach: TRACEBACK_REACH })],
  [/Input validation error:/g, () => ({ subject: 'arguments' })],
  [/Output validation error:/g, () => ({ subject: 'output' })],
  [/Invalid structured content returned by tool (\S{1,200}):/g, ([, tool]) => ({ tool, subject: 'output' })],
  [/Invalid schema for tool (\S{1,200}):/g, ([, tool]) => ({ tool, subject: 'definition' })],
  [/errors? for ([a-z_]\w{0,200}?)Arguments\b/g, ([, tool]) => ({ tool, subject: 'arguments', ...INSIDE_FAULT })],
  [/errors? for ([a-z_]\w{0,200}?)(?:Dict)?Output\b/g, ([, tool]) => ({ tool, subject: 'output', ...INSIDE_FAULT })],
  [/errors? for CallToolResult\b/g, () => ({ subject: 'result', ...INSIDE_FAULT })],
  [/errors? for ListToolsResult\b/g, () => ({ subject: 'definition', ...INSIDE_FAULT })],
  [/errors? for CallToolRequest(?:Params)?\b/g, () => ({ subject: 'request', ...INSIDE_FAULT })],
  // An early end more likely comes from an empty line on the server's stdin, or from an empty event.
  [
    /errors? for (?:JSONRPCMessage|union\[JSONRPC\S{1,100}) Invalid JSON: (?!EOF)/g,
    () => ({ subject: 'stdout', ...INSIDE_FAULT }),
  ],
  // Other programs start a sentence with these words too.
  [/Unknown tool: ['"]?([\w:/-]+(?:\.[\w-]+)*)(?![\w:/.,-])/g, ([, tool]) => unknownTool(tool)],
  [
    /outputSchema defined but no structured output returned/g,
    () => ({ subject: 'output', fault: { kind: 'no-structured-content' }, remark: PROXY_REMARK }),
  ],
]);

export const fastMcp = defineReader('FastMCP', [
  [/Error (?:calling|validating) tool '([^']{1,200})'/g, ([, tool]) => ({ tool, reach: TRACEBACK_REACH })],
  [/errors? for call\[(\w{1,200})\]/g, ([, tool]) => ({ tool, subject: 'arguments', ...INSIDE_FAULT })],
  [/Tool '([^']{1,200})' parameter validation failed:/g, ([, tool]) => ({ tool, subject: 'arguments' })],
]);
