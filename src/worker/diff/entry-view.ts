import { deltaKey, isChange, newestNode, type Delta } from '../../core/diff/delta';
import type { DiffEntry } from '../../core/diff/entry';
import { explainEntry, previewValue } from '../../core/diff/summary';
import { longTexts } from '../../core/diff/text';
import { childPointer } from '../../core/json/pointer';
import { shorten } from '../../core/text';

const PREVIEW_LENGTH = 120;

export type EntryView = Omit<DiffEntry, 'parts' | 'failure'> & { reasons: string[]; preview: string };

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
