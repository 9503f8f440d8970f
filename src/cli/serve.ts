import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { InputError } from '../core/limits';

const HOST = '127.0.0.1';
/** The browser stores sessions per origin, so the port should be the same on every start. */
const DEFAULT_PORT = 4700;

export async function serve(port: string | undefined): Promise<number> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
    throw new InputError(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  // sirv lists the folder once, so no path outside that list can be served.
  const server = createServer(sirv(fileURLToPath(new URL('../dist', import.meta.url)), { etag: true, maxAge: 0 }));
  try {
    await once(server.listen(Number(port ?? DEFAULT_PORT), HOST), 'listening');
  } catch (error) {
    if (port !== undefined) throw error;
    await once(server.listen(0, HOST), 'listening');
  }
  process.stdout.write(`Callbench is at http://${HOST}:${(server.address() as AddressInfo).port}/\n`);
  return 0;
}
