import * as http from 'node:http';
import * as https from 'node:https';
import { pipeline } from 'node:stream/promises';
import type { RecordFields } from '../../core/read/record-format';
import { listen, loopbackOnly } from '../loopback';
import { printable } from '../terminal';
import type { WriteRecord } from './body';
import { credentialRemover, recordedHeaders, recordedSession, recordedUrl } from './credentials';
import type { RecordFile } from './record-file';
import { readableEncodings, tap } from './tap';
import { writeChunk } from './write-chunk';

/** These describe one connection, so a proxy does not forward them. */
const CONNECTION_HEADERS = /^(?:host|connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/;

function forwardedHeaders({ headers }: http.IncomingMessage): http.IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !CONNECTION_HEADERS.test(name)));
}

/** Takes only the path and the query from the request, so that no request can choose another host. */
function targetOf(upstream: URL, requested: string): URL {
  const target = new URL(upstream);
  const [path = '', query] = requested.split(/\?(.*)/s);
  target.pathname = path;
  target.search = [query, upstream.search.slice(1)].filter(Boolean).join('&');
  return target;
}

/** Forwards one request and its response, and records both under `id`. */
function forward(
  request: http.IncomingMessage,
  response: http.ServerResponse,
  target: URL,
  file: RecordFile,
  id: string,
): void {
  const start = performance.now();
  const { method } = request;
  const removeCredentials = credentialRemover(request.headers, target);
  const session = recordedSession(request.headers, target.search);
  const writer = (from: RecordFields['from'], headers: http.IncomingHttpHeaders, status?: number): WriteRecord => {
    const session_id = session ?? recordedSession(headers);
    const common = {
      from,
      request_id: id,
      session_id,
      method,
      url: recordedUrl(target),
      status,
      headers: recordedHeaders(headers),
    };
    return (content, fields) => {
      const duration_ms = from === 'server' ? Math.round(performance.now() - start) : undefined;
      file.append({ ...common, duration_ms, ...fields }, removeCredentials(content));
    };
  };

  const headers = forwardedHeaders(request);
  const accepted = headers['accept-encoding'];
  if (accepted) headers['accept-encoding'] = readableEncodings(String(accepted));
  const outgoing = (target.protocol === 'https:' ? https : http).request(target, { method, headers });
  outgoing.on('response', (incoming) => {
    const { statusCode = 502, statusMessage } = incoming;
    response.writeHead(statusCode, statusMessage, forwardedHeaders(incoming)).flushHeaders();
    // If the upstream fails midway, the pipeline closes the client's connection, so the client sees the failure too.
    pipeline(tap(incoming, writer('server', incoming.headers, statusCode)), response).catch(() => {});
  });
  const sent = sendBody(tap(request, writer('client', request.headers)), outgoing);
  outgoing.on('error', (error: NodeJS.ErrnoException) => {
    void sent.then(() => {
      if (response.headersSent || response.destroyed) return;
      const message = `callbench record got no response from ${target.origin}: ${error.message || error.code}`;
      const body = JSON.stringify({ error: { type: 'proxy_error', message } });
      writer('server', {}, 502)(body);
      process.stderr.write(`${printable(message)}\n`);
      response.writeHead(502, { 'content-type': 'application/json' }).end(body);
    });
  });
  response.on('close', () => response.writableFinished || outgoing.destroy());
}

/** Reads the body to its end even if the upstream fails, so that the request is recorded and can be answered. */
async function sendBody(chunks: AsyncIterable<Buffer>, outgoing: http.ClientRequest): Promise<void> {
  try {
    for await (const chunk of chunks) await writeChunk(outgoing, chunk);
    outgoing.end();
  } catch {
    outgoing.destroy();
  }
}

/** Starts a proxy on the loopback address to one upstream, and prints the URL to use in its place. */
export async function recordHttp(
  file: RecordFile,
  id: string,
  upstream: URL,
  port: string | undefined,
): Promise<number> {
  let requests = 0;
  const server = http.createServer(
    loopbackOnly((request, response) =>
      forward(request, response, targetOf(upstream, request.url ?? '/'), file, `${id}-${++requests}`),
    ),
  );
  const origin = await listen(server, port);
  process.stdout.write(`Recording. Set the base URL to ${origin}${upstream.pathname.replace(/^\/$/, '')}\n`);
  // Closing the connections ends the open streams, which writes what has arrived of them.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.close().closeAllConnections());
  return 0;
}
