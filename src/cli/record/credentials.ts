import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

// A credential can have any name, so only the headers and parameters that are listed here are recorded.
const RECORDED_HEADER =
  /^(?:content-type|retry-after|anthropic-(?:version|beta)|openai-beta|mcp-(?:protocol-version|method|name|param-.+))$/;
const RECORDED_PARAMETERS = new Set(['alt', 'api-version', 'beta']);
const CREDENTIAL_NAME = /auth|key|token|secret|cookie/i;
/** A shorter key is a placeholder, such as "ollama", which may also be an ordinary word in the traffic. */
const MIN_CREDENTIAL_LENGTH = 16;

export function recordedHeaders(headers: IncomingHttpHeaders): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => RECORDED_HEADER.test(name));
  return Object.fromEntries(kept.map(([name, value]) => [name, String(value)]));
}

export function recordedUrl({ origin, pathname, searchParams }: URL): string {
  const query = new URLSearchParams([...searchParams].filter(([name]) => RECORDED_PARAMETERS.has(name)));
  return `${origin}${pathname}${query.size > 0 ? `?${query.toString()}` : ''}`;
}

/** The MCP session that a message's headers or URL name. The id gives access to the session, so this is its hash. */
export function recordedSession(headers: IncomingHttpHeaders, url = ''): string | undefined {
  const id = headers['mcp-session-id'] ?? /[?&]session_?id=([^&#\s]+)/i.exec(url)?.[1];
  return id === undefined ? undefined : createHash('sha256').update(String(id)).digest('hex').slice(0, 8);
}

/** Removes a request's credentials from a text. A server may quote the key that it rejects. */
export function credentialRemover(headers: IncomingHttpHeaders, url: URL): (text: string) => string {
  const credentials = [...Object.entries(headers), ...url.searchParams]
    .filter(([name]) => CREDENTIAL_NAME.test(name) && !RECORDED_HEADER.test(name))
    .map(([, value]) => String(value).replace(/^(?:bearer|basic) /i, ''))
    .filter(({ length }) => length >= MIN_CREDENTIAL_LENGTH);
  return (text) => credentials.reduce((rest, credential) => rest.replaceAll(credential, '[redacted]'), text);
}
