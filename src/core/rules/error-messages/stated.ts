import type { StatedProblem } from '../../error-messages/types';
import { quote } from '../../text';
import type { Problem } from '../rule';

export const STATED_RULES = {
  'mcp/request-failed': { severity: 'warning' },
  'definition/refused': { severity: 'error' },
  'results/tool-error': { severity: 'warning' },
  'mcp/envelope': { severity: 'error' },
  'conversation/broken-markup': { severity: 'error' },
  'conversation/wrong-result-id': { severity: 'error' },
} as const;

type StatedRule = keyof typeof STATED_RULES;

const EXPLANATIONS: Record<StatedProblem, { rule: StatedRule; cause: string; advice: string }> = {
  session: {
    rule: 'mcp/request-failed',
    cause: "The MCP server does not know the client's session",
    advice:
      'The session expired, the server restarted, another server process got the request, or the client left out initialize or the Mcp-Session-Id header. Reconnect, so that the client sends initialize again. With several processes, use sticky sessions or a stateless server.',
  },
  'connection-closed': {
    rule: 'mcp/request-failed',
    cause: "The MCP server's process or connection ended before it answered",
    advice:
      "Run the server's command in a terminal, or read its stderr, to see why. At the start, the usual causes are a wrong command or package name and a missing environment variable.",
  },
  'initialized-notification': {
    rule: 'mcp/request-failed',
    cause: 'The MCP server answered initialize, but the connection ended at notifications/initialized',
    advice: 'Over HTTP, the server must answer a notification with status 202 and no body.',
  },
  timeout: {
    rule: 'mcp/request-failed',
    cause: 'The MCP server did not answer within the time limit of the client',
    advice:
      "For a slow tool, raise the client's timeout or send progress notifications. At the start, check that the server is not still installing, and uses the transport that the client expects.",
  },
  'command-not-found': {
    rule: 'mcp/request-failed',
    cause: "The client could not start the MCP server, because it did not find the server's command",
    advice:
      "Give the command's absolute path, because a desktop client does not use the PATH of your shell. Check that the working directory exists.",
  },
  'protocol-version': {
    rule: 'mcp/request-failed',
    cause: 'The client and the MCP server have no protocol version in common',
    advice: 'Update the older one. A server must answer initialize with a version that it supports, not with an error.',
  },
  'unopened-call': {
    rule: 'conversation/broken-markup',
    cause: 'The text has a part of the markup of a call, but not the opening tag that its syntax requires',
    advice:
      "A server's parser cannot read that as a call. If the paste is complete, check that the chat template matches the model.",
  },
  'zod-version': {
    rule: 'mcp/request-failed',
    cause: "The MCP server's SDK cannot read a tool's Zod schema",
    advice:
      'Usually the server and its SDK use different major versions of Zod, or a plain JSON Schema is in the place of a Zod schema. Fix that in the server.',
  },
  'no-tools-capability': {
    rule: 'mcp/request-failed',
    cause: 'The MCP server has not enabled its tools capability, so it rejects requests about tools',
    advice: 'Declare the tools capability when the server is created.',
  },
  'tool-exception': {
    rule: 'results/tool-error',
    cause: 'The tool was called, and its own code raised an exception',
    advice: "The server's log has the traceback.",
  },
  'accept-header': {
    rule: 'mcp/request-failed',
    cause: "The client's Accept header lacks a type that Streamable HTTP requires",
    advice:
      'Send "Accept: application/json, text/event-stream". Check that the client is set to Streamable HTTP, and that no proxy changes the header.',
  },
  envelope: {
    rule: 'mcp/envelope',
    cause: 'A message is JSON, but is not a JSON-RPC message of MCP',
    advice:
      'A request has "jsonrpc": "2.0", id, method and params at its top level, and a response has result or error. A stdio server must not print other JSON, such as a log record, or answer a notification. Paste the message to have it checked.',
  },
  'unsupported-schema': {
    rule: 'definition/refused',
    cause: "A tool's schema uses a part of JSON Schema that the model's provider does not accept",
    advice: "Paste the server's tools/list result to see which part. Until it is fixed, disable the tool.",
  },
  'call-without-id': {
    rule: 'conversation/wrong-result-id',
    cause: "A tool call has no id, so the host cannot build the call's result",
    advice:
      'The model server left the id out, or the host lost it when it joined the stream. Try without streaming, or give each call an id before it runs.',
  },
};

/** Explains a problem that an error's words prove, and that is not about a value. */
export function explainStated(problem: StatedProblem, words: string): Problem<StatedRule> {
  const { rule, cause, advice } = EXPLANATIONS[problem];
  return { rule, message: `${cause}: ${quote(words, 200)}. ${advice}` };
}
