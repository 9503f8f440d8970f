import { getOrCreate } from '../../core/collections';
import type { Span } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import { CHECK_NAMES, NO_LISTING, type Check } from '../../core/rules/checks';
import { clientRejectionOf } from '../../core/rules/client-rejections';
import type { Finding } from '../../core/rules/finding';
import type { RecipeId } from '../../core/rules/recipes';
import { checkedCalls, type Call, type Traffic } from '../../core/run/run';

export type CheckName = (typeof CHECK_NAMES)[number];

/** `rejected`: the check did not fail, but an official MCP client fails on the call. */
export type CheckState = Check['state'] | 'rejected';

export interface CheckView {
  name: CheckName;
  /** The name of the schema on the wire, such as `input_schema`. */
  field?: string;
  state: CheckState;
  /** Why it was not checked or is rejected, and the place of the cause, if any. */
  reason?: string;
  span?: Span;
  recipe?: RecipeId;
}

interface Coverage {
  /** The checks of the hops that the traffic has. The others would be "not checked" for every call. */
  checks: CheckName[];
  /** Whether any call has its MCP definition. */
  hasListing: boolean;
}

const cache = new WeakMap<Traffic, Coverage>();

export function coverageOf(traffic: Traffic): Coverage {
  return getOrCreate(cache, traffic, () => {
    const calls = checkedCalls(traffic);
    const hasListing = calls.some(({ serverTool }) => serverTool);
    const hasMcp = hasListing || calls.some(({ server }) => server);
    const applies: Record<CheckName, boolean> = {
      json: true,
      parameters: !hasMcp || calls.some(({ model }) => model),
      inputSchema: hasMcp,
      outputSchema: hasMcp || traffic.answers.length > 0 || calls.some(({ modelTool }) => modelTool?.output),
    };
    return { checks: CHECK_NAMES.filter((name) => applies[name]), hasListing };
  });
}

export function viewCheck(name: CheckName, field: string | undefined, check: Check): CheckView {
  return check.state === 'unchecked'
    ? { name, field, state: check.state, reason: check.reason, span: check.rule?.span(), recipe: check.recipe }
    : { name, field, state: check.state };
}

/** A rejection is shown in place of the last check, because the client gives the caller no result. */
export function rejectionShownFor(analysis: Analysis, call: Call): Finding | undefined {
  return analysis.checks.get(call)?.outputSchema.state === 'failed' ? undefined : clientRejectionOf(analysis, call);
}

export function viewCallChecks(analysis: Analysis, call: Call): CheckView[] {
  const checks = analysis.checks.get(call);
  if (!checks) return [];
  const fields = {
    json: undefined,
    parameters: call.modelTool?.input?.field,
    inputSchema: 'inputSchema',
    outputSchema: (call.serverTool?.output ?? call.modelTool?.output)?.field ?? 'outputSchema',
  };
  const rejection = rejectionShownFor(analysis, call);
  return coverageOf(analysis.conversations[call.conversation] ?? analysis).checks.map((name) => {
    const field = fields[name];
    if (name === 'outputSchema' && rejection) {
      // The call's own findings are already listed.
      const reason = rejection.call === call ? undefined : rejection.message;
      return { name, field, state: 'rejected', reason, span: rejection.place?.span() };
    }
    // If no call has a listing, the list asks for it once.
    const isAskedOnce = checks[name] === NO_LISTING && !coverageOf(analysis).hasListing;
    return isAskedOnce ? { name, field, state: 'unchecked' } : viewCheck(name, field, checks[name]);
  });
}
