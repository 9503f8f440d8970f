import { spawn } from 'node:child_process';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { InputError } from '../../core/limits';
import { FEED_PATH, OPEN_PATH } from '../../core/session/local-feed';
import { readInputs } from '../files';
import { listen, loopbackOnly } from '../loopback';
import { DEFAULT_PORT, PAGE_FOLDER, servePage, type ServeOptions } from '../serve';
import { printable } from '../terminal';
import { toSource } from '../to-source';
import { Feed } from './feed';
import { watch } from './watch';

interface OpenOptions extends ServeOptions {
  watch: boolean;
  'no-browser': boolean;
}

const BROWSER_LAUNCHERS: Partial<Record<NodeJS.Platform, [command: string, ...args: string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

function launchBrowser(url: string): void {
  const [command, ...args] = BROWSER_LAUNCHERS[process.platform] ?? ['xdg-open'];
  // A failure needs no message, because the address is printed.
  spawn(command, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

function router(feed: Feed, token: string, serveFile: RequestListener): RequestListener {
  const page = readFileSync(join(PAGE_FOLDER, 'index.html'), 'utf8').replace(
    "connect-src 'none'",
    "connect-src 'self'",
  );
  const expected = Buffer.from(`token=${token}`);
  const isToken = (query: Buffer): boolean => query.length === expected.length && timingSafeEqual(query, expected);
  return (request, response) => {
    const [path, query = ''] = (request.url ?? '').split('?');
    if (path === OPEN_PATH) response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    else if (path !== FEED_PATH) serveFile(request, response);
    else if (isToken(Buffer.from(query))) feed.connect(response);
    else response.writeHead(403).end('The token is missing or wrong.\n');
  };
}

/** `callbench open`: serves the page, and gives the files to the page that has the token. */
export async function open(files: string[], options: OpenOptions): Promise<number> {
  if (files.length === 0 && process.stdin.isTTY) throw new InputError('Name a file to open, or - for standard input.');
  const paths = files.length > 0 ? [...new Set(files)] : ['-'];
  const serveFile = servePage(options);
  const feed = new Feed(options.watch);
  if (options.watch) await watch(paths, feed);
  else feed.update((await readInputs(paths)).map(toSource));

  const token = randomBytes(24).toString('base64url');
  const origin = await listen(createServer(loopbackOnly(router(feed, token, serveFile))), options.port, DEFAULT_PORT);
  const url = `${origin}${OPEN_PATH}#token=${token}`;
  process.stdout.write(`Callbench is at ${url}\n`);
  for (const path of paths)
    if (path !== '-' && !existsSync(path)) process.stderr.write(`Waiting for ${printable(path)} to be created.\n`);
  if (process.stdout.isTTY && !options['no-browser']) launchBrowser(url);
  return 0;
}
