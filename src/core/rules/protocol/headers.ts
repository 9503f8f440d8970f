import { decodeHeader, requiredHeaders } from '../../formats/mcp/headers';
import { isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import { quote, shorten } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, severityByResponse, type MessageCheck } from './messages';

const checkHeaders: MessageCheck<'mcp/header'> = ({ message, response, call }) => {
  const { kind, node, envelope, revision } = message;
  if (kind !== 'request' || !envelope.headers?.size || !isAtLeast(revision, REVISIONS.stateless)) return undefined;
  for (const [name, value] of requiredHeaders(node, call?.serverTool?.input?.node)) {
    const given = envelope.headers.get(name.toLowerCase());
    if (given === undefined) {
      const predicate = `lacks the header ${shorten(name)}, which must be ${quote(value)}.`;
      return { rule: 'mcp/header', severity: severityByResponse(response), predicate };
    }
    if (decodeHeader(given) === value) continue;
    const predicate = `has the header ${shorten(name)}: ${quote(decodeHeader(given))}, but its body says ${quote(value)}.`;
    return { rule: 'mcp/header', predicate };
  }
  return undefined;
};

export const headers = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { 'mcp/header': { severity: 'error' } },
  check: (run) => checkMessages(run, [checkHeaders]),
});
