import { getOrCreate } from '../collections';
import type { Call } from '../run/run';
import type { Analysis } from './analysis';
import type { Finding } from './finding';

const cache = new WeakMap<Analysis, Map<Call, Finding>>();

/** The finding that says why an official MCP client fails on this call, whatever the call's checks say. */
export function clientRejectionOf(analysis: Analysis, call: Call): Finding | undefined {
  return getOrCreate(cache, analysis, () => {
    const byCall = new Map<Call, Finding>();
    // Many findings can share one long list.
    const seen = new Set<readonly Call[]>();
    for (const finding of analysis.findings) {
      if (!finding.rejectedCalls || seen.has(finding.rejectedCalls)) continue;
      seen.add(finding.rejectedCalls);
      for (const rejected of finding.rejectedCalls) getOrCreate(byCall, rejected, () => finding);
    }
    return byCall;
  }).get(call);
}
