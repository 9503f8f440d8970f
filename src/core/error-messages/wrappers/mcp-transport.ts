import { defineReader, type Interpret } from '../patterns';
import type { StatedProblem } from '../types';
import { stated } from './readings';

/** How clients introduce an error of the transport. The code -32603 is left out, because tools fail with it. */
const CLIENT_PREFIX = /MCP error -32(?:00[01]|600|700)|Error POSTing to endpoint/i;
const MAX_PREFIX_LENGTH = 200;

/** For words that any client of a server may write. */
const afterMcp =
  (problem: StatedProblem): Interpret =>
  ({ 0: words, index }, { text }) =>
    /mcp/i.test(text.slice(Math.max(0, index - MAX_PREFIX_LENGTH), index)) ? stated(problem, words) : undefined;

/** For words that other programs use too. */
const afterClientPrefix =
  (problem: StatedProblem): Interpret =>
  ({ 0: words, index }, { text }) =>
    CLIENT_PREFIX.test(text.slice(Math.max(0, index - MAX_PREFIX_LENGTH), index)) ? stated(problem, words) : undefined;

/** Errors with which the servers of all MCP SDKs reject a message before any tool runs. */
export const mcpTransport = defineReader('MCP', [
  [
    /session (?:not found|(?:has (?:been )?)?(?:expired|terminated))|(?:no valid|missing|invalid(?: or \w+)?) session(?: ID)?|Server not initialized/gi,
    afterClientPrefix('session'),
  ],
  [
    /Error POSTing to endpoint \(HTTP 40[04]\): ((?:(?!Error POSTing).){0,200}?\bsession\b[\w ]{0,40})/gi,
    ([, words = '']) => stated('session', words.replace(/^.*"/, '')),
  ],
  [/Mcp-Session-Id header is required|Received request before initialization/g, ([words]) => stated('session', words)],
  [/channel closed, when send initialized notification/g, ([words]) => stated('initialized-notification', words)],
  [/connection closed: initialize response/g, ([words]) => stated('connection-closed', words)],
  [/MCP error -32001: (Request timed out)/g, ([, words = '']) => stated('timeout', words)],
  [/spawn \S{1,200} ENOENT/g, afterMcp('command-not-found')],
  [
    /(?:Unsupported protocol version|protocol version is not supported)\D{0,30}\d{4}-\d\d-\d\d/gi,
    ([words]) => stated('protocol-version', words),
  ],
  [/Connection closed/g, afterClientPrefix('connection-closed')],
  [/MCP error -32601: (tools not supported)/gi, ([, words = '']) => stated('no-tools-capability', words)],
  [
    /Client must accept (?:both application\/json and )?text\/event-stream/g,
    ([words]) => stated('accept-header', words),
  ],
  [
    /data did not match any variant of untagged enum JsonRpcMessage|Invalid JSON-RPC message/g,
    ([words]) => stated('envelope', words),
  ],
]);
