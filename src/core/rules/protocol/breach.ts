import type { RpcMessage } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { shorten } from '../../text';
import type { Severity } from '../finding';

/** One message breaking one of MCP's rules. */
export interface Breach {
  rule: string;
  severity: Severity;
  /** What follows the message's name in a sentence. Breaches with an equal one are reported once. */
  predicate: string;
  place?: JsonNode;
}

/** Looks at one message. `response` is its answer, for a request that has one. */
export type MessageRule = (message: RpcMessage, response: RpcMessage | undefined) => Breach | undefined;

/** "The tools/call request of tide (id 4)". */
export function describeMessage({ kind, method, node, request }: RpcMessage): string {
  const id = node.get('id');
  const tool = method === 'tools/call' ? (request?.node ?? node).get('params')?.string('name') : undefined;
  const what = [
    method && shorten(method),
    kind === 'notification' ? 'message' : kind,
    tool && `of ${shorten(tool, 130)}`,
    id && `(id ${shorten(id.text)})`,
  ];
  return `The ${what.filter(Boolean).join(' ')}`;
}

/** How grave a request's breach is, by what the other side made of it. */
export function byAnswer(response: RpcMessage | undefined): Severity {
  return !response ? 'warning' : response.node.present('error') ? 'error' : 'note';
}
