import type { Call } from '../../run/run';
import type { CallChecks, CheckedRun } from '../checks';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';
import { changedArguments } from './arguments';
import { hiddenRules } from './hidden-rule';
import { alteredResult } from './result';
import { defineRules } from '../rule';

function acceptedInvalid(call: Call, { inputSchema }: CallChecks): Finding | undefined {
  const outcome = call.server?.result;
  if (inputSchema.state !== 'failed' || outcome?.kind !== 'result' || outcome.isError) return undefined;
  return {
    rule: 'hops/accepted-invalid',
    severity: 'note',
    message: `The server ran ${describeCall(call)} although its arguments fail inputSchema. It coerces or ignores them, so the success does not show that they were understood.`,
    call,
    place: outcome.node,
  };
}

function isChanged({ model, server, arguments: written }: Call): boolean {
  const sent = server?.invocation.arguments;
  return model !== undefined && sent !== undefined && !written.equals(sent) && !written.hasGap && !sent.hasGap;
}

async function find({ checks }: CheckedRun): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [call, callChecks] of checks) {
    const { model, server } = call;
    const onTheWay = isChanged(call)
      ? await changedArguments(call, server!, callChecks)
      : hiddenRules(call, callChecks);
    for (const finding of onTheWay) findings.push({ ...finding, call, part: 'arguments' });
    const accepted = acceptedInvalid(call, callChecks);
    if (accepted) findings.push(accepted);
    const altered = server?.result && model?.result && alteredResult(call, server.result, model.result);
    if (altered) findings.push({ ...altered, call, part: 'result' });
  }
  return findings;
}

export const hops = defineRules<string>({
  phase: 'hop',
  rules: {
    'hops/hidden-rule': { severity: 'error' },
    'hops/arguments-changed': { severity: 'warning' },
    'hops/number-rounded': { severity: 'error' },
    'hops/accepted-invalid': { severity: 'note' },
    'hops/result-cut': { severity: 'warning' },
    'hops/error-dropped': { severity: 'warning' },
  },
  check: find,
});
