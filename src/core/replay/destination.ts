import { HANDSHAKE_REVISIONS, isAtLeast, REVISIONS } from '../formats/mcp/revisions';
import type { TextMasker } from '../reports/masking';
import type { Analysis } from '../rules/analysis';
import type { Call } from '../run/run';
import { printable } from '../text';
import { requiredVariable, shellWord } from './shell';

/** How to reach a call's MCP server. It has no credential and no session id. */
export interface Destination {
  isHttp: boolean;
  /** Undefined if the input has no URL, or one that may contain a credential. */
  url?: string;
  /** The user's own shell words that start a stdio server. */
  command?: string;
  revision: string;
  isStateless: boolean;
  /** The headers that had a credential. Each takes its value from a shell variable. */
  credentials: { header: string; variable: string }[];
}

const HTTP_URL = /^https?:\/\//i;
const CREDENTIAL_HEADER = /^[a-z-]*(?:auth|key|token|secret|cookie)[a-z-]*$/;

/** A key can be in the user part, the query or the path. */
function urlWithoutSecret(text: string, mask: TextMasker): string | undefined {
  if (!URL.canParse(text) || mask(text) !== text) return undefined;
  const { origin, pathname, username, password, search } = new URL(text);
  return username || password || search ? undefined : origin + pathname;
}

/** `typed` is a URL or a command from the user. It replaces the address in the input. */
export function destinationOf(analysis: Analysis, call: Call, typed: string, mask: TextMasker): Destination {
  const listing = analysis.conversations[call.conversation]?.messages.find(
    ({ method, kind }) => method === 'tools/list' && kind === 'request',
  );
  const message = call.server?.invocation.message ?? (call.serverTool && listing);
  const isStateless = isAtLeast(message?.revision, REVISIONS.stateless);
  const handshake = HANDSHAKE_REVISIONS.find((known) => known === message?.revision) ?? REVISIONS.tasks;
  const headers = [...(message?.envelope.headers?.keys() ?? [])].filter((name) => CREDENTIAL_HEADER.test(name));
  const address = typed || (call.server?.invocation.session.address ?? call.serverTool?.server ?? '');
  const isHttp = HTTP_URL.test(address);
  return {
    isHttp,
    url: isHttp ? typed || urlWithoutSecret(address, mask) : undefined,
    command: isHttp ? undefined : typed || undefined,
    revision: isStateless ? REVISIONS.stateless : handshake,
    isStateless,
    credentials: headers.map((header) => ({ header, variable: `MCP_${header.toUpperCase().replaceAll('-', '_')}` })),
  };
}

export const URL_VARIABLE = 'MCP_URL';

/** One shell word for each header with a credential. */
export function credentialWords({ credentials }: Destination): string[] {
  return credentials.map(({ header, variable }) => `"${header}: ${requiredVariable(variable)}"`);
}

export function urlWord({ url }: Destination): string {
  return url === undefined ? `"${requiredVariable(URL_VARIABLE)}"` : shellWord(printable(url));
}

/** Says which variables a command needs. */
export function describeVariables({ url, isHttp, credentials }: Destination): string[] {
  const reason = isHttp ? 'The URL in the input may contain a credential.' : 'The input has no URL.';
  return [
    ...(url === undefined ? [`${reason} Enter it under Server, or set ${URL_VARIABLE}.`] : []),
    ...credentials.map(({ header, variable }) => `Set ${variable} to the value of the ${header} header.`),
  ];
}
