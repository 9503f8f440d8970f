import { deltaKey, type Delta } from '../../core/diff/delta';
import { patternFor } from '../../core/diff/scope';
import { previewValue } from '../../core/diff/summary';
import { diffExcerpt, longTexts, type DiffSegment } from '../../core/diff/text';
import { formatJson } from '../../core/json/format';
import type { JsonNode } from '../../core/json/node';
import { childPointer } from '../../core/json/pointer';
import type { Key } from '../../core/json/value';
import { count, shorten } from '../../core/text';
import type { OutlineLine } from './outline';

const PREVIEW_LENGTH = 160;
/** Equal text kept around a change, and text in all: on one line, and in the inspector. */
const EXCERPTS = { line: [24, 240], inspector: [1500, 100_000] } as const;
/** Past this a value is shown as it was written. */
const FORMATTED_UP_TO = 1_000_000;

export interface LineView extends Pick<OutlineLine, 'depth' | 'fold'> {
  label: string;
  kind: Delta['kind'] | 'moved';
  segments: DiffSegment[];
  /** The pieces are words of one text, not whole values. */
  isText?: boolean;
  note: string;
}

/** One line's value in full, and the filters that would hide it. */
export interface Inspection {
  location: string;
  ignore?: string;
  unordered?: string;
  /** A word-level diff. Otherwise there are `blocks`. */
  segments?: DiffSegment[];
  blocks: { label: string; text: string; isPlain: boolean }[];
}

const isArray = (delta: Delta | undefined): boolean =>
  typeof (delta?.children && deltaKey(delta.children[0]!)) === 'number';

function piecesOf(delta: Delta): DiffSegment[] {
  const { kind, before, after } = delta;
  const texts = longTexts(delta);
  if (texts) {
    return diffExcerpt(...texts, ...EXCERPTS.line).map((piece) => ({
      ...piece,
      text: piece.text.replaceAll('\n', '↵'),
    }));
  }
  if (kind === 'nested') return [];
  if (kind !== 'changed') {
    return [{ kind: kind === 'ignored' ? 'same' : kind, text: previewValue((after ?? before)!, PREVIEW_LENGTH) }];
  }
  return [
    { kind: 'removed', text: previewValue(before!, PREVIEW_LENGTH / 2) },
    { kind: 'same', text: ' → ' },
    { kind: 'added', text: previewValue(after!, PREVIEW_LENGTH / 2) },
  ];
}

function noteOn({ kind, move, before }: Delta): string {
  if (move) return `moved from ${before!.key}${move === 'hidden' ? ', ignored' : ''}`;
  if (kind === 'ignored') return 'ignored';
  return kind === 'nested' && typeof before!.value === 'string' ? 'JSON in a string' : '';
}

export function lineView({ depth, label, delta, fold }: OutlineLine): LineView {
  if (!delta) {
    const words = count(fold!.size, typeof label === 'number' ? 'unchanged item' : 'unchanged key');
    return { depth, fold, label: words, kind: 'same', segments: [], note: '' };
  }
  return {
    depth,
    label: shorten(String(label) || '""'),
    kind: delta.move === 'shown' ? 'moved' : delta.kind,
    segments: piecesOf(delta),
    isText: longTexts(delta) !== undefined,
    note: noteOn(delta),
  };
}

function block(label: string, node: JsonNode | undefined, asText: boolean): Inspection['blocks'] {
  if (!node) return [];
  if (asText && typeof node.value === 'string' && node.value.includes('\n')) {
    return [{ label, text: node.value, isPlain: true }];
  }
  const { text } = node;
  return [{ label, text: text.length > FORMATTED_UP_TO ? text : formatJson(text), isPlain: false }];
}

export function inspectLine(selected: OutlineLine): Inspection {
  const trail: OutlineLine[] = [];
  for (let line = selected.delta ? selected : selected.parent; line; line = line.parent) trail.unshift(line);
  const pathTo = (depth: number): Key[] => trail.slice(0, depth + 1).flatMap(({ steps }) => steps);
  const array = trail.findLast((line) => isArray(line.delta));
  const delta = trail.at(-1)!.delta!;
  const { kind, before, after } = delta;
  const texts = longTexts(delta);
  const pointer = trail.slice(1).reduce((above, { label }) => childPointer(above, label), '');
  return {
    location: `${trail[0]!.label} ${pointer}`,
    ignore: (selected.delta && kind !== 'ignored' && patternFor(pathTo(trail.length))) || undefined,
    unordered: array && patternFor([...pathTo(array.depth), '']).slice(0, -1),
    segments: texts && diffExcerpt(...texts, ...EXCERPTS.inspector),
    blocks: texts
      ? []
      : kind === 'same'
        ? block('In both', after, true)
        : [...block(after ? 'A' : 'Only in A', before, !after), ...block(before ? 'B' : 'Only in B', after, !before)],
  };
}
