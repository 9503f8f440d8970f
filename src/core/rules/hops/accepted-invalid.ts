import { describeCall } from '../explain/wording';
import { defineRules } from '../rule';

export const acceptedInvalid = defineRules({
  phase: 'hop',
  needs: 'mcp',
  rules: { 'hops/accepted-invalid': { severity: 'note' } },
  *check({ checks }) {
    for (const [call, { inputSchema }] of checks) {
      const result = call.server?.result;
      if (inputSchema.state !== 'failed' || result?.kind !== 'result' || result.isError) continue;
      const message = `The server ran ${describeCall(call)} although its arguments fail inputSchema. It coerces or ignores them, so the success does not show that they were understood.`;
      yield { rule: 'hops/accepted-invalid', message, call, place: result.node };
    }
  },
});
