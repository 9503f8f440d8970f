import { getOrCreate } from '../collections';
import type { JsonNode } from '../json/node';
import type { Analysis } from '../rules/analysis';
import { outputVerdictOf, verdictOf } from '../rules/checks';
import type { Call } from '../run/run';
import { align, type Sequence } from './align';
import type { Comparer } from './compare';
import { hashText, mix } from './fingerprint';
import { endOf, resultSides, unlessMirrored } from './results';
import type { Scope } from './scope';
import { compareParts, payloadNode, tally, toNode, type Sides, type Subject } from './subject';

const GOOD = new Set<string | undefined>(['valid', 'success', 'none']);
const BAD = new Set<string | undefined>(['invalid', 'unparsable', 'missing', 'tool error', 'protocol error', 'error']);
const COMPARED = ['verdict', 'inputSchema', 'output', 'outcome'] as const;

/** What is known of a call. What was not checked is undefined: it neither differs from a verdict nor mends one. */
type Verdicts = Record<(typeof COMPARED)[number] | 'json' | 'findings', string | undefined>;

/** A call in one of the two runs. */
interface Entry {
  call: Call;
  /** The tool's name as both runs know it. */
  name: string;
  sent: JsonNode;
  verdicts: Verdicts;
}

function verdictsOf({ checks, findingsOf }: Analysis, call: Call): Verdicts {
  const own = checks.get(call)!;
  const known = (verdict: string): string | undefined => (verdict === 'unchecked' ? undefined : verdict);
  const words = { passed: 'valid', failed: 'invalid', unchecked: undefined };
  const verdict = known(verdictOf(call, own));
  const hasError = findingsOf.get(call)?.[0]?.severity === 'error';
  return {
    json: words[own.json.state],
    verdict,
    inputSchema: call.modelTool?.input && words[own.inputSchema.state],
    output: known(outputVerdictOf(own)),
    outcome: endOf(call),
    findings: hasError ? 'error' : verdict && 'none',
  };
}

function entriesOf(analysis: Analysis, other: Analysis): Entry[] {
  const theirs = new Set(other.calls.map(({ name }) => name));
  return analysis.calls.map((call) => {
    const served = call.server?.invocation.name ?? call.serverTool?.name;
    const name = served !== undefined && !theirs.has(call.name) && theirs.has(served) ? served : call.name;
    return { call, name, sent: payloadNode(call.arguments)!, verdicts: verdictsOf(analysis, call) };
  });
}

function sequenceOf(entries: Entry[], { fingerprints }: Comparer, scope: Scope): Sequence {
  const kind = (index: number): number => hashText(entries[index]!.name);
  const scopeOf = (name: string, part: string): Scope => scope.at(name).at(part);
  return {
    prints: entries.map(({ name, sent }, i) => mix(kind(i), fingerprints.of(sent.exact, scopeOf(name, 'arguments')))),
    details: () =>
      entries.map(({ call, name }) =>
        fingerprints.of(resultSides(call, undefined)[0]![1]?.exact ?? null, scopeOf(name, 'result')),
      ),
    kind,
    traits: (index) => fingerprints.traits(entries[index]!.sent.exact, scopeOf(entries[index]!.name, 'arguments')),
  };
}

function trendOf(before: Verdicts | undefined, after: Verdicts | undefined): Subject['trend'] {
  const failures = (verdicts?: Verdicts): (keyof Verdicts)[] =>
    verdicts ? (Object.keys(verdicts) as (keyof Verdicts)[]).filter((name) => BAD.has(verdicts[name])) : [];
  const [old, now] = [failures(before), failures(after)];
  if (now.length > 0) return old.length === 0 ? 'newly-failing' : undefined;
  const checks = old.length > 1 ? old.filter((name) => name !== 'findings') : old;
  return checks.some((name) => GOOD.has(after?.[name])) ? 'fixed' : undefined;
}

const words = new Map<string, JsonNode>();
const wordNode = (word: string): JsonNode => getOrCreate(words, word, () => toNode(word)!);

function sidesOf(a: Entry | undefined, b: Entry | undefined): Sides[] {
  const sent: Sides = ['arguments', a?.sent, b?.sent];
  const results = resultSides(a?.call, b?.call);
  if (!a || !b) return [sent, ...results];
  const verdicts = COMPARED.flatMap((name): Sides[] => {
    const [before, after] = [a.verdicts[name], b.verdicts[name]];
    return before && after && before !== after ? [[name, wordNode(before), wordNode(after)]] : [];
  });
  const [x, y] = [a, b].map(({ call }) => payloadNode(call.server?.invocation.arguments));
  return [sent, ...(x && y ? unlessMirrored(['sentToServer', x, y], sent) : []), ...verdicts, ...results];
}

/** One subject for each call of either run. Calls are aligned by tool and arguments, never by id. */
export function diffCalls(a: Analysis, b: Analysis, comparer: Comparer, scope: Scope): Subject[] {
  const [left, right] = [entriesOf(a, b), entriesOf(b, a)];
  return align(sequenceOf(left, comparer, scope), sequenceOf(right, comparer, scope)).map((slot) => {
    const [before, after] = [left[slot.a ?? left.length], right[slot.b ?? right.length]];
    const { name } = (after ?? before)!;
    const parts = compareParts(comparer, scope, name, sidesOf(before, after));
    const paired = tally(parts, 'changes') > 0 ? 'changed' : slot.isMoved ? 'moved' : 'same';
    const status = !before ? 'added' : !after ? 'removed' : paired;
    const trend = trendOf(before?.verdicts, after?.verdicts);
    const findings = trend && (trend === 'fixed' ? a.findingsOf.get(before!.call) : b.findingsOf.get(after!.call));
    return { kind: 'call', name, status, parts, ...slot, trend, failure: findings?.[0]?.message };
  });
}
