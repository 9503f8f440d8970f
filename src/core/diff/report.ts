import type { Exact } from '../json/exact';
import { childPointer } from '../json/pointer';
import { eachChange } from './delta';
import type { Impact } from './impact';
import { jsonPatch, type Operation } from './patch';
import type { Diff, Part, Status, Subject } from './subject';
import { diffTotals } from './summary';

/** What was added has no `before`, and what was removed no `after`. A move has neither, and a `from`. */
export interface ReportedChange {
  part: string;
  pointer: string;
  before?: Exact;
  after?: Exact;
  /** The index that a moved item had in A. */
  from?: number;
}

export interface ReportedPair extends Pick<Subject, 'a' | 'b' | 'trend'> {
  tool: string;
  status: Status;
  moved?: true;
  /** Those of a call that only one run has. */
  arguments?: Exact;
  changes: ReportedChange[];
}

export interface ReportedTool {
  name: string;
  status: Status;
  impact?: Impact['verdict'];
  reasons?: string[];
  changes: ReportedChange[];
}

/** The public form of a diff. Write it with `stringify`, which keeps wide numbers. */
export interface DiffReport {
  version: 1;
  calls?: ReportedPair[];
  tools?: ReportedTool[];
  /** For runs, those outside calls and tools. */
  changes: ReportedChange[];
  patch?: Operation[];
  hidden: number;
  caveats: string[];
}

function changesIn(parts: Part[]): ReportedChange[] {
  const changes: ReportedChange[] = [];
  for (const { name: part, delta } of parts) {
    eachChange(delta, ({ kind, move, before, after }, path) => {
      const pointer = path.reduce<string>(childPointer, '');
      if (move === 'shown') changes.push({ part, pointer, from: before!.key as number });
      if (kind === 'added' || kind === 'removed' || kind === 'changed') {
        changes.push({ part, pointer, before: before?.exact, after: after?.exact });
      }
    });
  }
  return changes;
}

function reportCall({ name, status, parts, a, b, isMoved, trend }: Subject): ReportedPair {
  const { before, after } = parts[0]!.delta;
  const own = before && after ? { changes: changesIn(parts) } : { arguments: (before ?? after)!.exact, changes: [] };
  return { tool: name, status, a, b, moved: isMoved || undefined, trend, ...own };
}

function reportTool({ name, status, parts, impact }: Subject): ReportedTool {
  return { name, status, impact: impact?.verdict, reasons: impact?.reasons, changes: changesIn(parts) };
}

export function toDiffReport(diff: Diff): DiffReport {
  const { compares, subjects, caveats } = diff;
  const { hidden } = diffTotals(diff);
  const others = subjects.filter(({ kind }) => kind !== 'call' && kind !== 'tool').flatMap(({ parts }) => parts);
  const changes = changesIn(others);
  if (compares === 'values') {
    const { before, after } = others[0]!.delta;
    return { version: 1, changes, patch: jsonPatch(before!, after!), hidden, caveats };
  }
  const calls = subjects.filter(({ kind }) => kind === 'call').map(reportCall);
  const tools = subjects.filter(({ kind }) => kind === 'tool').map(reportTool);
  return { version: 1, calls, tools, changes, hidden, caveats };
}
