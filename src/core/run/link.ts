import { getOrCreate } from '../collections';
import { stringify } from '../json/exact';
import { byServerName, normalizeName } from './names';
import type { Call } from './run';

interface Sides {
  asked: Call[];
  sent: Call[];
}

/**
 * Makes one call of a model's call and the `tools/call` that carried it out: by name and order,
 * preferring equal arguments. The joined call stands where the first of the two did.
 */
export function linkHops(calls: Call[]): Call[] {
  if (!calls.some(({ model }) => model)) return calls;
  const byName = new Map<string, Sides>();
  for (const call of calls) {
    if (!call.server || call.server.invocation.isRetry) continue;
    getOrCreate(byName, normalizeName(call.name), () => ({ asked: [], sent: [] })).sent.push(call);
  }
  if (byName.size === 0) return calls;
  const sidesOf = new Map<string, Sides | null>();
  for (const call of calls) {
    if (call.model?.step.kind !== 'function') continue;
    getOrCreate(
      sidesOf,
      call.name,
      () => byServerName(byName, call.name) ?? behindPlainPrefix(byName, call) ?? null,
    )?.asked.push(call);
  }

  const carriedOut = new Map<Call, Call>();
  for (const sides of byName.values()) pairUp(sides, carriedOut);
  for (const [sent, asked] of carriedOut) {
    asked.server = sent.server;
    asked.serverTool = sent.serverTool;
  }
  return [...new Set(calls.map((call) => carriedOut.get(call) ?? call))];
}

/** `github_search` may be `search` on the github server, or another tool. Equal arguments settle it. */
function behindPlainPrefix(byName: ReadonlyMap<string, Sides>, call: Call): Sides | undefined {
  if (call.serverTool) return undefined;
  return [...call.name.matchAll(/[_-]/g)]
    .map(({ index }) => call.name.slice(index + 1))
    .filter((name) => !call.model?.toolSet?.tools.has(name))
    .map((name) => byName.get(normalizeName(name)))
    .find((sides) => sides?.sent.some((sent) => sent.arguments.equals(call.arguments)));
}

function pairUp({ asked, sent }: Sides, carriedOut: Map<Call, Call>): void {
  if (asked.length === 0) return;
  const waiting = new Map<string, Call[]>();
  for (const call of asked.toReversed()) getOrCreate(waiting, argumentsKey(call), () => []).push(call);
  const taken = new Set<Call>();
  const changed: Call[] = [];
  const seen = new Set<string>();
  for (const call of sent) {
    const key = argumentsKey(call);
    const twin = waiting.get(key)?.pop();
    if (twin) {
      carriedOut.set(call, twin);
      taken.add(twin);
    } else if (!seen.has(key)) changed.push(call);
    // The same arguments sent again are the host's retry, not another of the model's calls.
    seen.add(key);
  }
  const left = asked.filter((call) => !taken.has(call));
  // With calls to spare, those that did not parse are the ones that were never sent.
  const candidates = left.length > changed.length ? left.filter((call) => call.arguments.node) : left;
  changed.slice(0, candidates.length).forEach((call, index) => carriedOut.set(call, candidates[index]!));
}

function argumentsKey({ arguments: sent }: Call): string {
  return sent.node ? stringify(sent.node.exact, true) : sent.passage.text.trim() || '{}';
}
