import { createServer, type RequestListener } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { listen } from './loopback';

/** The browser stores sessions per origin, so the port should be the same on every start. */
export const DEFAULT_PORT = 4700;
export const PAGE_FOLDER = fileURLToPath(new URL('../dist', import.meta.url));

/** sirv lists the folder once, so no path outside that list can be served. */
export const servePage = (): RequestListener => sirv(PAGE_FOLDER, { etag: true, maxAge: 0 });

export async function serve(port: string | undefined): Promise<number> {
  process.stdout.write(`Callbench is at ${await listen(createServer(servePage()), port, DEFAULT_PORT)}/\n`);
  return 0;
}
