import { isChange, deltaKey } from '../../core/diff/delta';
import type { Diff, DiffEntry } from '../../core/diff/entry';
import {
  describeDiff,
  describeDivergence,
  describeStatuses,
  differs,
  diffTotals,
  firstDivergence,
  previewValue,
  explainEntry,
  type DiffTotals,
} from '../../core/diff/summary';
import { longTexts } from '../../core/diff/text';
import { childPointer } from '../../core/json/pointer';
import { shorten } from '../../core/text';

const PREVIEW_LENGTH = 120;

export interface DiffOverview extends DiffTotals, Pick<Diff, 'compares' | 'caveats'> {
  summary: string;
  divergence?: string;
  tools: string;
  /** The subject to open on. */
  first: number;
  /** The subjects to list: all but the tools that are the same. */
  listed: Uint32Array;
  differing: Uint32Array;
}

export interface EntryView extends Omit<DiffEntry, 'parts' | 'failure'> {
  reasons: string[];
  preview: string;
}

export function overviewOf(diff: Diff): DiffOverview {
  const { compares, caveats, entries } = diff;
  const all = Uint32Array.from(entries.keys());
  const isListed = ({ kind, status, parts }: DiffEntry): boolean =>
    kind !== 'tool' || status !== 'same' || parts[0]!.delta.hidden > 0;
  const listed = all.filter((index) => isListed(entries[index]!));
  const first = firstDivergence(diff);
  return {
    ...diffTotals(diff),
    compares,
    caveats,
    summary: describeDiff(diff),
    divergence: describeDivergence(diff),
    tools: describeStatuses(entries.filter(({ kind }) => kind === 'tool')),
    first: first === -1 ? (listed[0] ?? 0) : first,
    listed,
    differing: all.filter((index) => differs(entries[index]!)),
  };
}

/** The first difference, or without one the value itself. */
function previewOf({ kind, status, parts }: DiffEntry): string {
  const { name, delta: own } = parts[0]!;
  if (kind === 'tool') return name === 'mcpDefinition' ? 'MCP definition' : name;
  if (status !== 'changed') return previewValue((own.after ?? own.before)!, PREVIEW_LENGTH);
  const part = parts.find(({ delta }) => delta.changes > 0)!;
  let { delta } = part;
  let pointer = '';
  while (!isChange(delta)) {
    delta = delta.children!.find(({ changes }) => changes > 0)!;
    pointer = childPointer(pointer, deltaKey(delta));
  }
  const values = [delta.before, delta.after].map((node) => (node ? previewValue(node, PREVIEW_LENGTH / 2) : 'absent'));
  const change = delta.move ? 'moved' : longTexts(delta) ? 'reworded' : values.join(' → ');
  return `${kind === 'call' ? part.name : ''}${shorten(pointer)} ${change}`.trim();
}

export function entryView(subject: DiffEntry): EntryView {
  const { kind, name, status, a, b, isMoved, trend, impact } = subject;
  return {
    kind,
    name,
    status,
    a,
    b,
    isMoved,
    trend,
    impact,
    preview: previewOf(subject),
    reasons: explainEntry(subject),
  };
}
