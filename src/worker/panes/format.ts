import { getOrCreate } from '../../core/collections';
import type { Range } from '../../core/json/passage';
import type { TextEdit } from '../../core/panes/edit';
import { formatDocuments, readForFormat, type FormatInput, type Layout } from '../../core/panes/format';
import { Tree, type TreeMatch, type TreeRow } from '../../core/panes/tree';
import type { CachedText } from '../text-cache';
import type { FindingsView, FixId } from '../findings';
import { computeEdits, viewEditorFindings } from './editor';

const MAX_DIMMED_RANGES = 1000;

export interface FormatResponse extends FindingsView {
  description: string;
  documents: number;
  skipped: Range[];
  /** Undefined for the tree, whose rows are requested when they become visible. */
  output?: string;
}

const readings = new WeakMap<CachedText, FormatInput>();
const trees = { plain: new WeakMap<CachedText, Tree>(), expanded: new WeakMap<CachedText, Tree>() };

const readingOf = (input: CachedText): FormatInput =>
  getOrCreate(readings, input, () => readForFormat(input.cachedText));

function treeOf(input: CachedText, expandsNested: boolean): Tree {
  const build = (): Tree => new Tree(formatDocuments(readingOf(input).roots, 'minified', expandsNested));
  return getOrCreate(trees[expandsNested ? 'expanded' : 'plain'], input, build);
}

export function format(input: CachedText, view: Layout | 'tree', expandsNested: boolean): FormatResponse {
  const reading = readingOf(input);
  const { roots, description, skipped = [] } = reading;
  return {
    ...viewEditorFindings(input.cachedText, reading),
    description,
    documents: roots.length,
    skipped: skipped.slice(0, MAX_DIMMED_RANGES),
    output: view === 'tree' ? undefined : formatDocuments(roots, view, expandsNested).join('\n'),
  };
}

export function fixes(input: CachedText, id: FixId): Promise<TextEdit[]> {
  return computeEdits(input.cachedText, readingOf(input), id);
}

export function treeRows(
  input: CachedText,
  expandsNested: boolean,
  positions: number[],
): { size: number; rows: Map<number, TreeRow | undefined> } {
  const tree = treeOf(input, expandsNested);
  return { size: tree.size, rows: new Map(positions.map((position) => [position, tree.row(position)])) };
}

export function setOpen(input: CachedText, expandsNested: boolean, position: number, isOpen: boolean): number {
  return treeOf(input, expandsNested).setOpen(position, isOpen);
}

export function openAll(input: CachedText, expandsNested: boolean): boolean {
  return treeOf(input, expandsNested).openAll();
}

export function closeAll(input: CachedText, expandsNested: boolean): void {
  treeOf(input, expandsNested).closeAll();
}

export function find(input: CachedText, expandsNested: boolean, query: string, nth: number): TreeMatch | undefined {
  return treeOf(input, expandsNested).find(query, nth);
}

export function valueAt(input: CachedText, expandsNested: boolean, position: number): string {
  return treeOf(input, expandsNested).valueAt(position);
}
