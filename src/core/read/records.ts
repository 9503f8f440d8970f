import { fromBase64 } from '../base64';
import type { JsonNode } from '../json/node';
import { impliedPassage, type Passage } from '../json/passage';
import type { Envelope, ReadIssue } from './types';

/** A request or response body in an export, as a value or as text. */
interface ExportBody {
  content: JsonNode | Passage | undefined;
  envelope: Envelope;
}

export interface ExportEntry {
  syntax: string;
  bodies: ExportBody[];
  /** Problems that the entry itself shows. */
  issues?: ReadIssue[];
}

const NOT_TRAFFIC = /html|javascript|css|image|font|audio|video|wasm/;

/** Headers as an object, or as the list of names and values in a HAR file. */
export function headersOf(node: JsonNode | undefined): Map<string, string> | undefined {
  const pairs = node?.children().flatMap((header): [string, string][] => {
    const value = header.string('value') ?? header.content()?.text;
    return value === undefined ? [] : [[(header.string('name') ?? String(header.key)).toLowerCase(), value]];
  });
  return pairs && new Map(pairs);
}

export function statusOf(node: JsonNode | undefined): number | undefined {
  return typeof node?.value === 'number' && node.value >= 100 && node.value < 600 ? node.value : undefined;
}

function harBody(body: JsonNode | undefined): Passage | undefined {
  const text = body?.get('text');
  if (!body || typeof text?.value !== 'string' || NOT_TRAFFIC.test(body.string('mimeType') ?? '')) return undefined;
  if (body.string('encoding') !== 'base64') return text.content();
  const base64 = text.value.replace(/[\s=]/g, '');
  if (/[^\w+/]|_/.test(base64) || base64.length % 4 === 1) return undefined;
  return impliedPassage(new TextDecoder().decode(fromBase64(base64)), text);
}

function httpBody(content: ExportBody['content'], headers: JsonNode | undefined, envelope: Envelope): ExportBody {
  return { content, envelope: { ...envelope, headers: headersOf(headers) } };
}

function readHarEntry(request: JsonNode, response: JsonNode): ExportBody[] {
  const url = request.string('url');
  const status = statusOf(response.get('status'));
  return [
    httpBody(harBody(request.get('postData')), request.get('headers'), { sender: 'client', url }),
    httpBody(harBody(response.get('content')), response.get('headers'), { sender: 'server', url, status }),
  ];
}

function readInspectorFetch(node: JsonNode): ExportBody[] {
  const url = node.string('url');
  const status = statusOf(node.get('responseStatus'));
  return [
    httpBody(node.get('requestBody'), node.get('requestHeaders'), { sender: 'client', url }),
    httpBody(node.get('responseBody'), node.get('responseHeaders'), { sender: 'server', url, status }),
  ];
}

function readInspectorMessage(node: JsonNode): ExportBody[] {
  const origin = node.string('origin');
  const sender = origin === 'client' || origin === 'server' ? origin : undefined;
  const other = sender && (sender === 'client' ? 'server' : 'client');
  return [
    { content: node.get('message'), envelope: { sender } },
    { content: node.get('response'), envelope: { sender: other } },
  ];
}

/** The bodies in one entry of a HAR file or of an export of the MCP Inspector. */
export function readExportEntry(node: JsonNode): ExportEntry | undefined {
  if (!node.has('url') && !node.has('request') && !node.has('direction')) return undefined;
  const [request, response] = [node.object('request'), node.object('response')];
  if (request?.has('url') && response?.object('content')?.has('mimeType')) {
    return { syntax: 'HAR', bodies: readHarEntry(request, response) };
  }
  const syntax = 'an Inspector export';
  if (node.has('requestHeaders') && node.has('url')) return { syntax, bodies: readInspectorFetch(node) };
  const isMessage = /^(?:request|response|notification)$/.test(node.string('direction') ?? '');
  return isMessage && node.object('message') ? { syntax, bodies: readInspectorMessage(node) } : undefined;
}

/** Builds an envelope from the URL, status and headers of any other log record. */
export function recordEnvelope(node: JsonNode, outer: Envelope): Envelope {
  const url = node.string('url');
  const status = statusOf(node.get('status') ?? node.get('status_code') ?? node.get('statusCode'));
  const channel = node.string('server') ?? node.string('server_name') ?? node.string('serverName');
  const sessionId = node.string('session_id') ?? node.string('sessionId');
  if ((url ?? status ?? channel ?? sessionId) === undefined) return outer;
  const headers = headersOf(node.object('headers')) ?? outer.headers;
  return {
    ...outer,
    url: url ?? outer.url,
    status: status ?? outer.status,
    headers,
    channel: channel ?? outer.channel,
    sessionId: sessionId ?? outer.sessionId,
  };
}
