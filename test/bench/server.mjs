import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const BYTES_PER_MS = 10e6 / 8 / 1000;
const LATENCY_MS = 40;
const PACKET = 16 * 1024;
/** As GitHub Pages sends them. Each timing has a fresh profile, so its cache starts empty. */
const HEADERS = { 'content-encoding': 'gzip', 'cache-control': 'max-age=600' };
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/**
 * Serves a folder, gzipped. Paths that start with /slow/ share one link of 10 Mbit/s and 40 ms.
 * The server throttles, because the browser's own throttling does not apply to workers.
 */
export async function serve(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const bodies = new Map(paths.map((path) => [`/${relative(folder, path)}`, gzipSync(readFileSync(path))]));
  let linkFreeAt = 0;
  const server = createServer(async ({ url }, response) => {
    const isSlow = url.startsWith('/slow/');
    const path = url.split('?')[0].replace(/^\/slow/, '');
    const body = bodies.get(path);
    if (isSlow) await sleep(LATENCY_MS);
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain', ...HEADERS });
    if (!isSlow) return response.end(body);
    for (let at = 0; at < body.length; at += PACKET) {
      const packet = body.subarray(at, at + PACKET);
      linkFreeAt = Math.max(linkFreeAt, performance.now()) + packet.length / BYTES_PER_MS;
      await sleep(linkFreeAt - performance.now());
      response.write(packet);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
