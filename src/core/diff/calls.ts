import { getOrCreate } from '../collections';
import { equal } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Analysis } from '../rules/analysis';
import { outputVerdictOf, verdictOf } from '../rules/checks';
import { outcomeOf } from '../rules/outcome';
import { checkedCalls, type Call } from '../run/run';
import { align, type AlignedItem, type Sequence } from './align';
import type { Comparer } from './compare';
import { hashText, combineHashes } from './hash';
import { describeResultKind, resultParts, resultValue, unlessDuplicate } from './results';
import type { FilterScope } from './scope';
import { comparePart, countInParts, payloadNode, toNode, type DiffEntry, type PartValues } from './entry';

const PASSING: unknown[] = ['valid', 'ok', 'none'];
const FAILING: unknown[] = ['invalid', 'unparsable', 'missing', 'failed', 'error'];
const COMPARED_CHECKS = ['verdict', 'inputSchema', 'output', 'outcome', 'form'] as const;
const TREND_CHECKS = ['verdict', 'inputSchema', 'output', 'result', 'json', 'findings'] as const;
const STATE_VERDICTS = { passed: 'valid', failed: 'invalid', unchecked: undefined };

/** A check that did not run is undefined, so that it counts neither as a difference nor as a fix. */
type Verdicts = Record<(typeof COMPARED_CHECKS | typeof TREND_CHECKS)[number], string | undefined>;

interface ComparedCall {
  call: Call;
  /** Its index in `checkedCalls`. */
  index: number;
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
  const outcome = outcomeOf(call);
  const hasError = findingsOf.get(call)?.[0]?.severity === 'error';
  return {
    json: STATE_VERDICTS[callChecks.json.state],
    verdict,
    inputSchema: call.modelTool?.input && STATE_VERDICTS[callChecks.inputSchema.state],
    output: ifChecked(outputVerdictOf(callChecks)),
    outcome: describeResultKind(call),
    result: outcome === 'none' ? undefined : outcome,
    form: call.isText ? 'written as text' : 'tool call',
    findings: hasError ? 'error' : verdict && 'none',
  };
}

function comparedCalls(analysis: Analysis, other: Analysis): ComparedCall[] {
  const otherNames = new Set(checkedCalls(other).map(({ name }) => name));
  const calls = checkedCalls(analysis).map((call, index): ComparedCall => {
    const mcpName = call.server?.invocation.name ?? call.serverTool?.name ?? call.name;
    return {
      call,
      index,
      name: !otherNames.has(call.name) && otherNames.has(mcpName) ? mcpName : call.name,
      args: payloadNode(call.arguments),
      verdicts: verdictsOf(analysis, call),
      firstFinding: analysis.findingsOf.get(call)?.[0]?.message,
    };
  });
  if (analysis.textCalls.length === 0) return calls;
  return calls.sort((a, b) => (a.call.origin?.index ?? 0) - (b.call.origin?.index ?? 0));
}

/** A format with no error flag cannot show that a result is a failure. The flag on the same result in the other run does. */
function withFlagOf(own: ComparedCall | undefined, other: ComparedCall | undefined): ComparedCall | undefined {
  if (own?.verdicts.result !== 'ok' || other?.verdicts.result !== 'failed') return own;
  const hasFlag = own.call.server?.result !== undefined || own.call.model?.result?.isError !== undefined;
  if (hasFlag || !resultParts(own.call, other.call).every(([, a, b]) => equal(a?.exact, b?.exact))) return own;
  return { ...own, verdicts: { ...own.verdicts, result: 'failed', outcome: other.verdicts.outcome } };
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
  const failedBefore = TREND_CHECKS.filter((check) => FAILING.includes(before?.verdicts[check]));
  if (TREND_CHECKS.some((check) => FAILING.includes(after?.verdicts[check]))) {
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

function alignCalls(
  callsA: ComparedCall[],
  callsB: ComparedCall[],
  comparer: Comparer,
  scope: FilterScope,
): DiffEntry[] {
  if (callsA.length + callsB.length === 0) return [];
  return align(sequenceOf(callsA, comparer, scope), sequenceOf(callsB, comparer, scope)).map((item) => {
    const inA = item.a === undefined ? undefined : callsA[item.a];
    const inB = item.b === undefined ? undefined : callsB[item.b];
    const [before, after] = [withFlagOf(inA, inB), withFlagOf(inB, inA)];
    const { name } = (after ?? before)!;
    const others = otherParts(before, after).filter(([, first, second]) => first ?? second);
    const parts: DiffEntry['parts'] = [
      comparePart(comparer, scope, name, ['arguments', before?.args, after?.args]),
      ...others.map((values) => comparePart(comparer, scope, name, values)),
    ];
    const status = callStatus(item, countInParts(parts, 'changes'));
    const failsInBoth = before?.verdicts.result === 'failed' && after?.verdicts.result === 'failed';
    return {
      kind: 'call',
      name,
      status,
      parts,
      a: before?.index,
      b: after?.index,
      isMoved: item.isMoved,
      failsInBoth,
      ...trendOf(before, after),
    };
  });
}

/** One entry for each call of either run. Calls are aligned by tool and arguments, because ids differ between runs. */
export function diffCalls(a: Analysis, b: Analysis, comparer: Comparer, scope: FilterScope): DiffEntry[] {
  const [callsA, callsB] = [comparedCalls(a, b), comparedCalls(b, a)];
  // The calls of ignored tools are aligned apart, so that they cannot make another call look moved.
  return [false, true].flatMap((isIgnored) => {
    const isInGroup = ({ name }: ComparedCall): boolean => scope.at(name).isIgnored === isIgnored;
    return alignCalls(callsA.filter(isInGroup), callsB.filter(isInGroup), comparer, scope);
  });
}
