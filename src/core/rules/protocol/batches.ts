import { getOrCreate } from '../../collections';
import type { RpcMessage } from '../../formats/mcp/mcp-events';
import { isAtLeast, isBefore, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonNode } from '../../json/node';
import { defineRules } from '../rule';
import { checkMessages, messagesOf, type MessageCheck } from './messages';

export const batches = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { 'mcp/batch': { severity: 'warning' } },
  check(run) {
    const messages = messagesOf(run);
    const arrays = new Map<JsonNode | undefined, RpcMessage[]>();
    for (const { message } of messages) {
      const { parent } = message.node;
      if (parent && !parent.parent && Array.isArray(parent.value)) getOrCreate(arrays, parent, () => []).push(message);
    }
    const checkBatch: MessageCheck<'mcp/batch'> = ({ message }) => {
      const { node, revision } = message;
      const batch = arrays.get(node.parent);
      if (batch?.[0] !== message) return undefined;
      // An array with all the messages, or with responses, is probably a saved log.
      if (batch.length === messages.length || batch.some(({ kind }) => kind === 'response')) return undefined;
      const isForbidden = isAtLeast(revision, REVISIONS.structuredContent) || isBefore(revision, REVISIONS.batches);
      if (!isForbidden && !batch.some(({ method }) => method === 'initialize')) return undefined;
      const predicate = `is sent in a batch${isForbidden ? `, which MCP ${revision} does not allow` : ' with initialize, which must be sent alone'}. Send the messages one by one.`;
      return { rule: 'mcp/batch', predicate, place: node.parent };
    };
    return arrays.size > 0 ? checkMessages(run, [checkBatch]) : [];
  },
});
