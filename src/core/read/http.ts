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
interface HttpHead {
  envelope: Envelope;
  end: number;
}

export function addHeader(headers: Map<string, string>, line: string): boolean {
  const [, name, value = ''] = HEADER.exec(line) ?? [];
  if (name) headers.set(name.toLowerCase(), value.trimEnd());
  return name !== undefined;
}

/** Reads the HTTP head at `start`, if there is one. A response gets `lastUrl`, the URL of its request. */
export function readHead(text: string, start: number, lastUrl: string | undefined): HttpHead | undefined {
  let end = lineEnd(text, start);
  const first = text.slice(start, end);
  const [request, status] = [REQUEST_LINE.exec(first), STATUS_LINE.exec(first)];
  const target = request?.[1] ?? request?.[2];
  if (!target && !status) return undefined;
  const headers = new Map<string, string>();
  for (let next; end < text.length; end = next) {
    const line = text.slice(end + 1, (next = lineEnd(text, end + 1)));
    if (/^\s*(?:data:|event:|[\w-]+:\s*[{[]\s*(?:["'{]|$))/.test(line) || !addHeader(headers, line)) break;
  }
  if (!target) return { end, envelope: { sender: 'server', status: Number(status?.[1]), url: lastUrl, headers } };
  const host = target.startsWith('/') && (headers.get('host') ?? headers.get(':authority'));
  return { end, envelope: { sender: 'client', url: host ? `https://${host}${target}` : target, headers } };
}

/** Removes the chunk sizes from a chunked body. Their values are ignored, because pasting changes line endings. */
export function readChunked(passage: Passage, { envelope, end }: HttpHead): Unwrapped | undefined {
  const { text } = passage;
  if (!envelope.headers?.has('transfer-encoding') || !matchAt(FIRST_CHUNK, text, end)) return undefined;
  const last = matchAt(LAST_CHUNK, text, FIRST_CHUNK.lastIndex - 1) ? LAST_CHUNK.lastIndex : text.length;
  return { body: replaceAll(slice(passage, end, last), CHUNK_SIZE), end: last };
}
