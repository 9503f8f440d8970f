import { encodeHeader, requiredHeaders } from '../formats/mcp/headers';
import { JsonNode } from '../json/node';
import { credentialWords, describeVariables, urlWord, type Destination } from './destination';
import { toolsCallMessage, type ReplayRequest, type ReplayText } from './request';
import { continuedLines, shellWord } from './shell';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** To curl, `Name:` removes a header and `Name;` sends it empty. */
const headerOption = (name: string, value: string): string =>
  `-H ${shellWord(value === '' ? `${name};` : `${name}: ${value}`)}`;

const curlLines = (destination: Destination): string[] => [
  `curl -sS --globoff ${urlWord(destination)}`,
  headerOption('Content-Type', 'application/json'),
  headerOption('Accept', 'application/json, text/event-stream'),
  ...credentialWords(destination).map((word) => `-H ${word}`),
];

function statelessCommand(request: ReplayRequest): string {
  const message = toolsCallMessage(request);
  const node = JsonNode.parse(message);
  const headers = (node instanceof JsonNode ? requiredHeaders(node, request.inputSchema) : [])
    .filter(([name]) => HEADER_NAME.test(name))
    .map(([name, value]) => headerOption(name, encodeHeader(value)));
  return continuedLines([...curlLines(request.destination), ...headers, `-d ${shellWord(message)}`]);
}

/** It starts a new session, because the recorded session id is a credential and has usually expired. */
function sessionCommands(request: ReplayRequest): string {
  const { destination } = request;
  const body = (message: object): string => `-d ${shellWord(JSON.stringify({ jsonrpc: '2.0', ...message }))}`;
  const clientInfo = { name: 'curl', version: '1' };
  const params = { protocolVersion: destination.revision, capabilities: {}, clientInfo };
  const inSession = `mcp_post -H "$mcp_session" ${headerOption('MCP-Protocol-Version', destination.revision)}`;
  return [
    `mcp_post() { ${continuedLines(curlLines(destination))} "$@"; }`,
    continuedLines([
      `mcp_session=$(mcp_post -i ${body({ id: 1, method: 'initialize', params })}`,
      String.raw`| grep -i '^mcp-session-id:' | tr -d '\r')`,
    ]),
    continuedLines([inSession, `-o /dev/null ${body({ method: 'notifications/initialized' })}`]),
    continuedLines([inSession, `-d ${shellWord(toolsCallMessage(request))}`]),
  ].join('\n');
}

/** Commands for the Streamable HTTP transport. */
export function curlCommand(request: ReplayRequest): ReplayText {
  const { destination } = request;
  if (destination.command) return { notes: ['curl needs a URL. For a stdio server, use the Inspector.'] };
  const text = destination.isStateless ? statelessCommand(request) : sessionCommands(request);
  return { text, notes: describeVariables(destination) };
}
