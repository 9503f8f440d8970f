import { describeCall } from '../explain/wording';
import { defineRules } from '../rule';

export const missingResponses = defineRules({
  phase: 'result',
  needs: 'mcp',
  rules: { 'results/no-response': { severity: 'note' } },
  *check({ calls }) {
    // After the last response, the paste may simply have ended.
    const lastAnswered = calls.findLastIndex(({ server }) => server?.result);
    for (const call of calls.slice(0, Math.max(0, lastAnswered))) {
      if (!call.server || call.server.result) continue;
      const message = `${describeCall(call)} has no response, although a later call has one. It may have hung, or be left out of the paste.`;
      yield { rule: 'results/no-response', message, call, place: call.server.invocation.node };
    }
  },
});
