import { getOrCreate } from '../collections';
import { stringify } from '../json/exact';
import { LIMITS } from '../limits';
import { byServerName, normalizeName, plainSuffixesOf } from './names';
import { isChangedCall } from './related';
import type { Call } from './run';

/** The calls of one tool name: as models wrote them, and as servers received them. */
interface CallsOfTool {
  written: Call[];
  sent: Call[];
}

/** For each `tools/call`, the model's call that it executes. Both lists are in order of first appearance. */
export function linkHops(modelCalls: readonly Call[], serverCalls: readonly Call[]): Map<Call, Call> {
  const links = new Map<Call, Call>();
  if (modelCalls.length === 0 || serverCalls.length === 0) return links;
  const byName = new Map<string, CallsOfTool>();
  for (const call of serverCalls) {
    if (call.server?.invocation.isRetry) continue;
    getOrCreate(byName, normalizeName(call.name), () => ({ written: [], sent: [] })).sent.push(call);
  }
  const byModelName = new Map<string, CallsOfTool | null>();
  for (const call of modelCalls) {
    if (call.model?.step.kind !== 'function') continue;
    const find = (): CallsOfTool | null => byServerName(byName, call.name) ?? withoutPlainPrefix(byName, call) ?? null;
    getOrCreate(byModelName, call.name, find)?.written.push(call);
  }
  for (const calls of byName.values()) if (calls.written.length > 0) linkCalls(calls, links);
  return links;
}

/** `github_search` may be `search` on the github server, or another tool. Equal arguments decide. */
function withoutPlainPrefix(byName: ReadonlyMap<string, CallsOfTool>, call: Call): CallsOfTool | undefined {
  return plainSuffixesOf(call.name)
    .filter((name) => !call.model?.toolSet?.tools.has(name))
    .map((name) => byName.get(normalizeName(name)))
    .find((calls) => calls?.sent.some((sent) => sent.arguments.equals(call.arguments)));
}

/**
 * Removes and returns the candidate that `sent` executes. In a log of both sides that is one of the latest reply
 * before it. In separate logs it is the first. The list is in reverse order, so that the first is cheap to remove.
 */
function takeCandidate(reversed: Call[], sent: Call, accepts: (call: Call) => boolean): Call | undefined {
  const start = Math.max(0, reversed.length - LIMITS.linkCandidates);
  const candidates = reversed.slice(start).filter(accepts).reverse();
  const isBefore = ({ origin }: Call): boolean =>
    origin !== undefined && origin.source === sent.origin?.source && origin.index < sent.origin.index;
  const latest = candidates.findLast(isBefore);
  const found = candidates.find(({ origin }) => !latest || origin === latest.origin);
  if (found) reversed.splice(reversed.indexOf(found, start), 1);
  return found;
}

function linkCalls({ written, sent }: CallsOfTool, links: Map<Call, Call>): void {
  const byArguments = new Map<string, Call[]>();
  for (const call of written.toReversed()) getOrCreate(byArguments, argumentsKey(call), () => []).push(call);
  const linked = new Set<Call>();
  const changed: Call[] = [];
  const seen = new Set<string>();
  for (const call of sent) {
    const key = argumentsKey(call);
    const same = takeCandidate(byArguments.get(key) ?? [], call, () => true);
    if (same) {
      links.set(call, same);
      linked.add(same);
    } else if (!seen.has(key) || !byArguments.has(key)) changed.push(call);
    // If the model's arguments are sent again, the host is retrying. That is no further call of the model.
    seen.add(key);
  }
  const unlinked = written.filter((call) => !linked.has(call));
  // If some calls were never sent, they are probably those whose arguments do not parse.
  const candidates = (
    unlinked.length > changed.length ? unlinked.filter((call) => call.arguments.node) : unlinked
  ).reverse();
  for (const call of changed) {
    const original = takeCandidate(candidates, call, (candidate) => isChangedCall(candidate, call));
    if (original) links.set(call, original);
  }
}

function argumentsKey({ arguments: payload }: Call): string {
  return payload.node ? stringify(payload.node.exact, true) : payload.passage.text.trim() || '{}';
}
