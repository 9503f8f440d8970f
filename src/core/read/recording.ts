import type { JsonNode } from '../json/node';
import { headersOf, statusOf, type ExportEntry } from './records';
import type { Envelope, ReadIssue } from './types';

export const RECORDING = 'a recording';

const withoutBodies = (...issues: ReadIssue[]): ExportEntry => ({ syntax: RECORDING, bodies: [], issues });

function issueAt(node: JsonNode, kind: ReadIssue['kind']): ReadIssue {
  return { kind, detail: node.content()?.text ?? node.text, syntax: RECORDING, span: node.span() };
}

function isJsonRpc(node: JsonNode): boolean {
  return [node, ...node.items()].some((item) => item.has('jsonrpc') || (item.has('id') && item.has('result')));
}

/** Reads one line that `callbench record` wrote. */
export function readRecording(node: JsonNode): ExportEntry | undefined {
  if (node.get('callbench')?.value !== 1 || !node.has('from')) return undefined;
  const omitted = node.get('omitted');
  if (omitted) return withoutBodies(issueAt(omitted, 'elided'));
  const envelope: Envelope = {
    sender: node.string('from') === 'server' ? 'server' : 'client',
    sessionId: node.string('session_id'),
    requestId: node.string('request_id'),
    url: node.string('url'),
    status: statusOf(node.get('status')),
    headers: headersOf(node.object('headers')),
  };
  const { sender, url, status = 0 } = envelope;
  const content = node.get('body') ?? node.get('text');
  // An MCP client tries GET and DELETE, and a server may reject both.
  if (!content || (status >= 400 && node.string('method') !== 'POST')) return withoutBodies();
  if (url === undefined && sender === 'server' && !isJsonRpc(content)) return withoutBodies(issueAt(content, 'stray'));
  return { syntax: RECORDING, bodies: [{ content: content.content() ?? content, envelope }] };
}
