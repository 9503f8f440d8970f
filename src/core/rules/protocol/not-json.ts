import { groupBy } from '../../collections';
import { defineRules } from '../rule';
import { describeMessage } from './messages';

const rule = 'mcp/not-json';

/** The other protocol rules skip such a message, because a part of its value is unknown. */
export const notJson = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { [rule]: { severity: 'error' } },
  *check({ messages, calls }) {
    const invalid = messages.filter(({ node }) => node.document.nonFinite);
    if (invalid.length === 0) return;
    const callsByRequest = groupBy(calls, ({ server }) => server?.invocation.message);
    for (const sent of invalid) {
      const place = sent.node.document.nonFinite;
      const rejectedCalls = callsByRequest.get(sent.request ?? sent);
      const message = `${describeMessage(sent)} has ${place?.text}, which JSON does not have, so the official TypeScript SDKs cannot parse the message. Send null or a string. In Python, json.dumps(…, allow_nan=False) finds such values.`;
      yield { rule, message, place, call: rejectedCalls?.[0], rejectedCalls };
    }
  },
});
