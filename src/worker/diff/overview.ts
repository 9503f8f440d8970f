import { deltaKey, isChange, newestNode, type Delta } from '../../core/diff/delta';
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
  /** The index of the entry to select first. */
  first: number;
  /** The indexes of all entries except unchanged tools. */
  listed: Uint32Array;
  differing: Uint32Array;
}

export interface EntryView extends Omit<DiffEntry, 'parts' | 'failure'> {
  reasons: string[];
  preview: string;
}

export function overviewOf(diff: Diff): DiffOverview {
  const { compares, caveats, entries } = diff;
  const indexesOf = (test: (entry: DiffEntry) => boolean): Uint32Array =>
    Uint32Array.from(entries.flatMap((entry, index) => (test(entry) ? index : [])));
  const listed = indexesOf(
    ({ kind, status, parts }) => kind !== 'tool' || status !== 'same' || parts[0].delta.hidden > 0,
  );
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
    differing: indexesOf(differs),
  };
}

function describeFirstChange(delta: Delta, pointer = ''): string {
  const child = !isChange(delta) && delta.children?.find(({ changes }) => changes > 0);
  if (child) return describeFirstChange(child, childPointer(pointer, deltaKey(child)));
  if (delta.move) return `${shorten(pointer)} moved`;
  const values = [delta.before, delta.after].map((node) => (node ? previewValue(node, PREVIEW_LENGTH / 2) : 'absent'));
  return `${shorten(pointer)} ${longTexts(delta) ? 'reworded' : values.join(' → ')}`;
}

/** The first difference of a changed entry, and the value of any other entry. */
function previewOf({ kind, status, parts }: DiffEntry): string {
  if (kind === 'tool') return parts[0].name === 'mcpDefinition' ? 'MCP definition' : 'definition';
  const changed = status === 'changed' && parts.find(({ delta }) => delta.changes > 0);
  if (!changed) return previewValue(newestNode(parts[0].delta), PREVIEW_LENGTH);
  return `${kind === 'call' ? changed.name : ''}${describeFirstChange(changed.delta)}`.trim();
}

export function entryView(entry: DiffEntry): EntryView {
  const { kind, name, status, a, b, isMoved, trend, impact } = entry;
  return { kind, name, status, a, b, isMoved, trend, impact, preview: previewOf(entry), reasons: explainEntry(entry) };
}
