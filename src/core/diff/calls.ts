import { getOrCreate } from '../collections';
import type { JsonNode } from '../json/node';
import type { Analysis } from '../rules/analysis';
import { outputVerdictOf, verdictOf } from '../rules/checks';
import type { Call } from '../run/run';
import { align, type AlignedItem, type Sequence } from './align';
import type { Comparer } from './compare';
import { hashText, combineHashes } from './hash';
import { describeResultKind, resultParts, resultValue, unlessDuplicate } from './results';
import type { FilterScope } from './scope';
import { comparePart, countInParts, payloadNode, toNode, type DiffEntry, type PartValues } from './entry';

const PASSING: unknown[] = ['valid', 'success', 'none'];
const FAILING: unknown[] = ['invalid', 'unparsable', 'missing', 'tool error', 'protocol error', 'error'];
const COMPARED_CHECKS = ['verdict', 'inputSchema', 'output', 'outcome'] as const;
const ALL_CHECKS = [...COMPARED_CHECKS, 'json', 'findings'] as const;
const STATE_VERDICTS = { passed: 'valid', failed: 'invalid', unchecked: undefined };

/** A check that did not run is undefined, so that it counts neither as a difference nor as a fix. */
type Verdicts = Record<(typeof ALL_CHECKS)[number], string | undefined>;

interface ComparedCall {
  call: Call;
  /** The MCP tool's name if the other run has only that one, and otherwise the name in the call. */
  name: string;
  args: JsonNode;
  verdicts: Verdicts;
  firstFinding?: string;
}

function verdictsOf({ checks, findingsOf }: Analysis, call: Call): Verdicts {
  const callChecks = checks.get(call)!;
  const ifChecked = (verdict: string): string | undefined => (verdict === 'unchecked' ? undefined : verdict);
  const verdict = ifChecked(verdictOf(call, callChecks));
  const hasError = findingsOf.get(call)?.[0]?.severity === 'error';
  return {
    json: STATE_VERDICTS[callChecks.json.state],
    verdict,
    inputSchema: call.modelTool?.input && STATE_VERDICTS[callChecks.inputSchema.state],
    output: ifChecked(outputVerdictOf(callChecks)),
    outcome: describeResultKind(call),
    findings: hasError ? 'error' : verdict && 'none',
  };
}

function comparedCalls(analysis: Analysis, other: Analysis): ComparedCall[] {
  const otherNames = new Set(other.calls.map(({ name }) => name));
  return analysis.calls.map((call) => {
    const mcpName = call.server?.invocation.name ?? call.serverTool?.name ?? call.name;
    return {
      call,
      name: !otherNames.has(call.name) && otherNames.has(mcpName) ? mcpName : call.name,
      args: payloadNode(call.arguments),
      verdicts: verdictsOf(analysis, call),
      firstFinding: analysis.findingsOf.get(call)?.[0]?.message,
    };
  });
}

function sequenceOf(calls: ComparedCall[], { hasher }: Comparer, scope: FilterScope): Sequence {
  const callHash = ({ name, args }: ComparedCall): number =>
    combineHashes(hashText(name), hasher.of(args.exact, scope.at(name).at('arguments')));
  const resultHash = ({ call, name }: ComparedCall): number =>
    hasher.of(resultValue(call)?.exact ?? null, scope.at(name).at('result'));
  return {
    hashes: calls.map(callHash),
    detailedHashes: () => calls.map((call) => combineHashes(callHash(call), resultHash(call))),
    kind: (index) => hashText(calls[index]!.name),
    features(index) {
      const { name, args } = calls[index]!;
      return hasher.features(args.exact, scope.at(name).at('arguments'));
    },
  };
}

function trendOf(before?: ComparedCall, after?: ComparedCall): Pick<DiffEntry, 'trend' | 'failure'> {
  const failedBefore = ALL_CHECKS.filter((check) => FAILING.includes(before?.verdicts[check]));
  if (ALL_CHECKS.some((check) => FAILING.includes(after?.verdicts[check]))) {
    return failedBefore.length === 0 ? { trend: 'newly-failing', failure: after?.firstFinding } : {};
  }
  // If a check failed in A, that check must pass in B. It is not enough that B has no findings.
  const mustPass = failedBefore.length > 1 ? failedBefore.filter((check) => check !== 'findings') : failedBefore;
  const isFixed = mustPass.some((check) => PASSING.includes(after?.verdicts[check]));
  return isFixed ? { trend: 'fixed', failure: before?.firstFinding } : {};
}

const verdictNodes = new Map<string, JsonNode>();
const verdictNode = (verdict: string): JsonNode => getOrCreate(verdictNodes, verdict, () => toNode(verdict));

/** The parts of a call other than its arguments. */
function otherParts(a: ComparedCall | undefined, b: ComparedCall | undefined): PartValues[] {
  if (!a || !b) return [['result', a && resultValue(a.call), b && resultValue(b.call)]];
  const verdicts = COMPARED_CHECKS.flatMap((check): PartValues[] => {
    const [before, after] = [a.verdicts[check], b.verdicts[check]];
    return before && after && before !== after ? [[check, verdictNode(before), verdictNode(after)]] : [];
  });
  const [sentInA, sentInB] = [a, b].map(({ call: { server } }) => server && payloadNode(server.invocation.arguments));
  const sent = sentInA && sentInB ? unlessDuplicate(['sentToServer', sentInA, sentInB], a.args, b.args) : [];
  return [...sent, ...verdicts, ...resultParts(a.call, b.call)];
}

function callStatus({ a, b, isMoved }: AlignedItem, changes: number): DiffEntry['status'] {
  if (a === undefined) return 'added';
  if (b === undefined) return 'removed';
  if (changes > 0) return 'changed';
  return isMoved ? 'moved' : 'same';
}

/** One entry for each call of either run. Calls are aligned by tool and arguments, because ids differ between runs. */
export function diffCalls(a: Analysis, b: Analysis, comparer: Comparer, scope: FilterScope): DiffEntry[] {
  const [callsA, callsB] = [comparedCalls(a, b), comparedCalls(b, a)];
  return align(sequenceOf(callsA, comparer, scope), sequenceOf(callsB, comparer, scope)).map((item) => {
    const before = item.a === undefined ? undefined : callsA[item.a];
    const after = item.b === undefined ? undefined : callsB[item.b];
    const { name } = (after ?? before)!;
    const others = otherParts(before, after).filter(([, inA, inB]) => inA ?? inB);
    const parts: DiffEntry['parts'] = [
      comparePart(comparer, scope, name, ['arguments', before?.args, after?.args]),
      ...others.map((values) => comparePart(comparer, scope, name, values)),
    ];
    const status = callStatus(item, countInParts(parts, 'changes'));
    return { kind: 'call', name, status, parts, ...item, ...trendOf(before, after) };
  });
}
