import { createServer, type RequestListener } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { parsePublicUrl, publicUrlCookie } from '../core/session/public-url';
import { listen } from './loopback';

/** The browser stores sessions per origin, so the port should be the same on every start. */
export const DEFAULT_PORT = 4700;
export const PAGE_FOLDER = fileURLToPath(new URL('../dist', import.meta.url));

export interface ServeOptions {
  port?: string;
  'public-url'?: string;
}

export function servePage({ 'public-url': given }: ServeOptions): RequestListener {
  const publicUrl = given === undefined ? undefined : parsePublicUrl('--public-url', given);
  // Without the option, the cookie of an earlier start is removed.
  const cookie = publicUrl === undefined ? '; Max-Age=0' : encodeURIComponent(publicUrl);
  // sirv lists the folder once, so no path outside that list can be served.
  const serveFile = sirv(PAGE_FOLDER, { etag: true, maxAge: 0 });
  return (request, response) => {
    response.setHeader('set-cookie', `${publicUrlCookie(request.socket.localPort)}=${cookie}; Path=/; SameSite=Strict`);
    serveFile(request, response);
  };
}

export async function serve(options: ServeOptions): Promise<number> {
  const origin = await listen(createServer(servePage(options)), options.port, DEFAULT_PORT);
  process.stdout.write(`Callbench is at ${origin}/\n`);
  return 0;
}
