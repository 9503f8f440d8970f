import type { Exact } from '../json/exact';
import { childPointer } from '../json/pointer';
import { eachChange, newestNode } from './delta';
import { unusedFilters } from './filters';
import type { Impact } from './impact';
import { jsonPatch, type PatchOperation } from './patch';
import type { ComparedPair, Diff, DiffPart, DiffEntry } from './entry';
import type { ComparedRate } from './rates';
import { diffTotals } from './summary';

/** An addition has no `before`, and a removal has no `after`. A move has only `from`. */
export interface ReportedChange {
  part: string;
  pointer: string;
  before?: Exact;
  after?: Exact;
  /** The index that a moved item had in A. */
  from?: number;
  /** An index into `conversations`. */
  conversation?: number;
}

export interface ReportedPair extends Pick<DiffEntry, 'a' | 'b' | 'trend' | 'status'> {
  tool: string;
  moved?: true;
  /** An index into `conversations`. */
  conversation?: number;
  /** Set for a call that only one run has. */
  arguments?: Exact;
  changes: ReportedChange[];
}

export interface ReportedTool extends Pick<DiffEntry, 'name' | 'status'> {
  impact?: Impact['verdict'];
  reasons?: string[];
  changes: ReportedChange[];
}

/** The public format of a diff. Serialize it with `stringify` to keep all digits. */
export interface DiffReport {
  version: 1;
  /** These two are set for runs of many conversations. */
  conversations?: Omit<ComparedPair, 'entries'>[];
  rates?: ComparedRate[];
  calls?: ReportedPair[];
  tools?: ReportedTool[];
  /** For runs: the changes outside calls and tools. */
  changes: ReportedChange[];
  patch?: PatchOperation[];
  hidden: number;
  /** The patterns that hide nothing, if there are any. */
  unusedFilters?: string[];
  /** If nothing differs but the inputs are not equal: in what they differ. */
  leftOut?: string;
  caveats: string[];
}

export function changesIn(parts: DiffPart[]): ReportedChange[] {
  const changes: ReportedChange[] = [];
  for (const { name: part, delta } of parts) {
    eachChange(delta, ({ kind, move, before, after }, path) => {
      const pointer = path.reduce<string>(childPointer, '');
      if (move === 'shown' && before) changes.push({ part, pointer, from: Number(before.key) });
      if (kind === 'added' || kind === 'removed' || kind === 'changed') {
        changes.push({ part, pointer, before: before?.exact, after: after?.exact });
      }
    });
  }
  return changes;
}

function reportCall({ name, status, parts, a, b, isMoved, trend }: DiffEntry): ReportedPair {
  const { delta } = parts[0];
  const isPaired = delta.before && delta.after;
  const details = isPaired ? { changes: changesIn(parts) } : { arguments: newestNode(delta).exact, changes: [] };
  return { tool: name, status, a, b, moved: isMoved || undefined, trend, ...details };
}

function reportTool({ name, status, parts, impact }: DiffEntry): ReportedTool {
  return { name, status, impact: impact?.verdict, reasons: impact?.reasons, changes: changesIn(parts) };
}

export function toDiffReport(diff: Diff): DiffReport {
  const { entries, roots, pairs, rates, leftOut, caveats } = diff;
  const { hidden } = diffTotals(diff);
  const { ignored, unordered } = unusedFilters(diff);
  const unused = [...ignored, ...unordered];
  const ending = { hidden, unusedFilters: unused.length > 0 ? unused : undefined, leftOut, caveats };
  const pairOf = new Map(pairs?.flatMap((pair, index) => pair.entries.map((entry) => [entry, index] as const)));
  const changes = entries
    .filter(({ kind }) => kind !== 'call' && kind !== 'tool')
    .flatMap((entry) => changesIn(entry.parts).map((change) => ({ ...change, conversation: pairOf.get(entry) })));
  if (roots) return { version: 1, changes, patch: jsonPatch(...roots), ...ending };
  const calls = entries
    .filter(({ kind }) => kind === 'call')
    .map((entry) => ({ ...reportCall(entry), conversation: pairOf.get(entry) }));
  const tools = entries.filter(({ kind }) => kind === 'tool').map(reportTool);
  const conversations = pairs?.map(({ a, b, labelA, labelB, pairedBy, status, trend, failure }) => ({
    a,
    b,
    labelA,
    labelB,
    pairedBy,
    status,
    trend,
    failure,
  }));
  return { version: 1, conversations, rates, calls, tools, changes, ...ending };
}
