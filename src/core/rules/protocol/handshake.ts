import { HANDSHAKE_REVISIONS } from '../../formats/mcp/revisions';
import { list, quote } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, type MessageCheck } from './messages';

const rule = 'mcp/handshake';

const knownRevision: MessageCheck<typeof rule> = ({ message: { method, node, request } }) => {
  const place = method === 'initialize' ? node.get('result')?.get('protocolVersion') : undefined;
  if (typeof place?.value !== 'string' || HANDSHAKE_REVISIONS.includes(place.value)) return undefined;
  // The client knows a revision that it offered, even if we do not.
  if (place.value === request?.node.get('params')?.string('protocolVersion')) return undefined;
  const predicate = `has the protocolVersion ${quote(place.value)}, so the official TypeScript and Python clients do not connect. Answer with the client's version, or with ${list(HANDSHAKE_REVISIONS.slice(1), 'or')}.`;
  return { rule, predicate, place, isRejected: true };
};

export const handshakes = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { [rule]: { severity: 'warning' } },
  check(run) {
    let servingTools: Set<number> | undefined;
    const toolsCapability: MessageCheck<typeof rule> = ({ message: { method, node, connection } }) => {
      const place = method === 'initialize' ? node.get('result')?.object('capabilities') : undefined;
      if (!place || place.has('tools')) return undefined;
      servingTools ??= new Set(
        run.messages.flatMap((one) =>
          one.method?.startsWith('tools/') && one.node.has('result') ? one.connection : [],
        ),
      );
      // A server may offer only resources or prompts.
      if (!servingTools.has(connection) && (place.has('resources') || place.has('prompts'))) return undefined;
      const predicate =
        'declares no tools capability, so the official TypeScript client 2.x sees no tools and never asks for them. Add "tools": {} to capabilities.';
      return { rule, predicate, place, isRejected: true };
    };
    return checkMessages(run, [knownRevision, toolsCapability]);
  },
});
