import { once } from 'node:events';
import type { IncomingMessage, RequestListener, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../core/limits';

const HOST = '127.0.0.1';

/** Listens on the loopback address and returns the origin. Without `port`, any free port may replace the default. */
export async function listen(server: Server, port: string | undefined, defaultPort = 0): Promise<string> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
    throw new InputError(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  try {
    await once(server.listen(Number(port ?? defaultPort), HOST), 'listening');
  } catch (error) {
    if (port !== undefined) throw error;
    await once(server.listen(0, HOST), 'listening');
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}`;
}

function isLocal({ headers: { host, origin }, socket, url }: IncomingMessage): boolean {
  const hosts = [HOST, 'localhost'].map((name) => `${name}:${socket.localPort}`);
  const isOwnOrigin = origin === undefined || hosts.some((own) => origin === `http://${own}`);
  return hosts.includes(host?.toLowerCase() ?? '') && isOwnOrigin && url?.startsWith('/') === true;
}

/** Any web page can send a request to the loopback address, also under its own host name. This rejects those. */
export function loopbackOnly(listener: RequestListener): RequestListener {
  return (request, response) => {
    if (isLocal(request)) listener(request, response);
    else response.writeHead(403).end('Callbench rejects a request with a foreign Host or Origin.\n');
  };
}
