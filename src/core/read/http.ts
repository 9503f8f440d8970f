import { slice, type Passage } from '../json/passage';
import { lineEnd, matchAt } from './cursor';
import type { Envelope } from './types';
import { replaceAll } from './rewrite';
import type { Unwrapped } from './unwrap';

const REQUEST_LINE = /^(?:GET|POST|PUT|PATCH|DELETE) (?:(\S+) HTTP\/[\d.]+|((?:https?:\/)?\/\S*))\s*$/;
const STATUS_LINE = /^HTTP\/[\d.]+ (\d{3})\b[^{]*$/;
const HEADER = /^\s*(:?[\w-]+):[ \t]*(.*)/;
const FIRST_CHUNK = /\s*[\da-f]{1,8}\r?\n/iy;
const CHUNK_SIZE = /(?:^|\r?\n)[\da-f]{1,8}(?:\r?\n|$)/gi;
const LAST_CHUNK = /\n0\r?(?:\n|$)|\n(?=HTTP\/|(?:GET|POST) |```)/g;

/** The start of an HTTP message: its first line and its headers. */
export interface HttpHead {
  envelope: Envelope;
  end: number;
}

export function addHeader(headers: Map<string, string>, line: string): boolean {
  const header = HEADER.exec(line);
  if (header) headers.set(header[1]!.toLowerCase(), header[2]!.trimEnd());
  return header !== null;
}

/** Reads the head that starts with the line at `start`, if one does. A response takes `lastUrl` from its request. */
export function readHead(text: string, start: number, lastUrl: string | undefined): HttpHead | undefined {
  let end = lineEnd(text, start);
  const first = text.slice(start, end);
  const [request, status] = [REQUEST_LINE.exec(first), STATUS_LINE.exec(first)];
  if (!request && !status) return undefined;
  const headers = new Map<string, string>();
  for (let next; end < text.length; end = next) {
    const line = text.slice(end + 1, (next = lineEnd(text, end + 1)));
    if (/^\s*(?:data:|event:|[\w-]+:\s*[{[]\s*(?:["'{]|$))/.test(line) || !addHeader(headers, line)) break;
  }
  if (status) return { end, envelope: { sender: 'server', status: Number(status[1]), url: lastUrl, headers } };
  const target = request![1] ?? request![2]!;
  const host = target.startsWith('/') && (headers.get('host') ?? headers.get(':authority'));
  return { end, envelope: { sender: 'client', url: host ? `https://${host}${target}` : target, headers } };
}

/** The body after a head, if it still has its chunk sizes. They are not counted: a paste changes line ends. */
export function readChunked(passage: Passage, { envelope, end }: HttpHead): Unwrapped | undefined {
  const { text } = passage;
  if (!envelope.headers?.has('transfer-encoding') || !matchAt(FIRST_CHUNK, text, end)) return undefined;
  const last = matchAt(LAST_CHUNK, text, FIRST_CHUNK.lastIndex - 1) ? LAST_CHUNK.lastIndex : text.length;
  return { body: replaceAll(slice(passage, end, last), CHUNK_SIZE), end: last };
}
