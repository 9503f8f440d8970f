import { hasArrayItems, newestNode, type Delta } from '../../core/diff/delta';
import { patternFor } from '../../core/diff/scope';
import { previewValue } from '../../core/diff/summary';
import { diffExcerpt, longTexts, type DiffSegment } from '../../core/diff/text';
import { formatJson } from '../../core/json/format';
import type { JsonNode } from '../../core/json/node';
import { childPointer } from '../../core/json/pointer';
import type { Key } from '../../core/json/value';
import { count, shorten } from '../../core/text';
import type { FoldLine, OutlineLine, ValueLine } from './outline';

const PREVIEW_LENGTH = 160;
/** The `context` and `maxLength` of a word diff, on one line and in the inspector. */
const EXCERPTS = { line: [24, 240], inspector: [1500, 100_000] } as const;
/** A longer value is shown without formatting, to save time. */
const MAX_FORMATTED_LENGTH = 1_000_000;

export interface LineView {
  depth: number;
  fold?: FoldLine['fold'];
  label: string;
  kind: Delta['kind'] | 'moved';
  segments: DiffSegment[];
  /** Whether the segments are a word diff, and not complete values. */
  isText?: boolean;
  note: string;
}

/** One line's value in full, and the filters that would hide it. */
export interface Inspection {
  location: string;
  ignored?: string;
  unordered?: string;
  /** A word diff. If it is set, `blocks` is empty. */
  segments?: DiffSegment[];
  blocks: { label: string; text: string; isPlain: boolean }[];
}

function segmentsOf(delta: Delta): DiffSegment[] {
  const { kind, before, after } = delta;
  const texts = longTexts(delta);
  if (texts) {
    const excerpt = diffExcerpt(...texts, ...EXCERPTS.line);
    return excerpt.map((segment) => ({ ...segment, text: segment.text.replaceAll('\n', '↵') }));
  }
  if (kind === 'nested') return [];
  if (kind !== 'changed') {
    return [{ kind: kind === 'ignored' ? 'same' : kind, text: previewValue(newestNode(delta), PREVIEW_LENGTH) }];
  }
  return [
    { kind: 'removed', text: previewValue(before, PREVIEW_LENGTH / 2) },
    { kind: 'same', text: ' → ' },
    { kind: 'added', text: previewValue(after, PREVIEW_LENGTH / 2) },
  ];
}

function noteOf({ kind, move, before }: Delta): string {
  if (move && before) return `moved from ${before.key}${move === 'hidden' ? ', ignored' : ''}`;
  if (kind === 'ignored') return 'ignored';
  return kind === 'nested' && typeof before.value === 'string' ? 'JSON in a string' : '';
}

export function lineView(line: OutlineLine): LineView {
  if ('fold' in line) {
    const { parent, fold } = line;
    const label = count(fold.size, hasArrayItems(parent.delta) ? 'unchanged item' : 'unchanged key');
    return { depth: parent.depth + 1, fold, label, kind: 'same', segments: [], note: '' };
  }
  const { depth, label, delta } = line;
  return {
    depth,
    label: shorten(String(label) || '""'),
    kind: delta.move === 'shown' ? 'moved' : delta.kind,
    segments: segmentsOf(delta),
    isText: longTexts(delta) !== undefined,
    note: noteOf(delta),
  };
}

function jsonBlock(label: string, { text }: JsonNode): Inspection['blocks'][number] {
  return { label, text: text.length > MAX_FORMATTED_LENGTH ? text : formatJson(text), isPlain: false };
}

function blocksOf(delta: Delta): Inspection['blocks'] {
  const { kind, before, after } = delta;
  if (before && after && kind !== 'same') return [jsonBlock('A', before), jsonBlock('B', after)];
  const node = newestNode(delta);
  const label = kind === 'same' ? 'In both' : `Only in ${before ? 'A' : 'B'}`;
  if (typeof node.value === 'string' && node.value.includes('\n')) return [{ label, text: node.value, isPlain: true }];
  return [jsonBlock(label, node)];
}

/** For a fold, this describes the value that contains it. */
export function inspectLine(selected: OutlineLine): Inspection {
  const line = 'fold' in selected ? selected.parent : selected;
  const trail: ValueLine[] = [];
  for (let at: ValueLine | undefined = line; at; at = at.parent) trail.unshift(at);
  const pathTo = ({ depth }: ValueLine): Key[] => trail.slice(0, depth + 1).flatMap(({ steps }) => steps);
  const array = trail.findLast(({ delta }) => hasArrayItems(delta));
  const texts = longTexts(line.delta);
  return {
    location: trail.map(({ parent, label }) => (parent ? childPointer('', label) : `${label} `)).join(''),
    ignored: (line === selected && line.delta.kind !== 'ignored' && patternFor(pathTo(line))) || undefined,
    // The extra empty step makes `patternFor` replace the array's own index with `*` too.
    unordered: array && patternFor([...pathTo(array), '']).slice(0, -1),
    segments: texts && diffExcerpt(...texts, ...EXCERPTS.inspector),
    blocks: texts ? [] : blocksOf(line.delta),
  };
}
