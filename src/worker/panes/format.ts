import { getOrCreate } from '../../core/collections';
import type { Range } from '../../core/json/passage';
import type { TextEdit } from '../../core/panes/edit';
import { formatDocuments, readForFormat, type FormatInput, type Layout } from '../../core/panes/format';
import { Tree, type TreeMatch, type TreeRow } from '../../core/panes/tree';
import type { HeldText } from '../held-texts';
import { editFor, viewFindings, type FindingsView, type FixId } from './findings';

const MOST_DIMMED = 1000;

export interface FormatResponse extends FindingsView {
  description: string;
  documents: number;
  skipped: Range[];
  /** Undefined for the tree, whose rows are asked for as they come into view. */
  output?: string;
}

const readings = new WeakMap<HeldText, FormatInput>();
const trees = { plain: new WeakMap<HeldText, Tree>(), expanded: new WeakMap<HeldText, Tree>() };

const readingOf = (input: HeldText): FormatInput => getOrCreate(readings, input, () => readForFormat(input.heldText));

function treeOf(input: HeldText, expandsNested: boolean): Tree {
  const grow = (): Tree => new Tree(formatDocuments(readingOf(input).roots, 'minified', expandsNested));
  return getOrCreate(trees[expandsNested ? 'expanded' : 'plain'], input, grow);
}

export function format(input: HeldText, view: Layout | 'tree', expandsNested: boolean): FormatResponse {
  const { roots, findings, description, skipped = [] } = readingOf(input);
  return {
    ...viewFindings(input.heldText, findings),
    description,
    documents: roots.length,
    skipped: skipped.slice(0, MOST_DIMMED),
    output: view === 'tree' ? undefined : formatDocuments(roots, view, expandsNested).join('\n'),
  };
}

export function fix(input: HeldText, which: FixId): Promise<TextEdit | undefined> {
  return editFor(input.heldText, readingOf(input).findings, which);
}

export function treeRows(
  input: HeldText,
  expandsNested: boolean,
  positions: number[],
): { size: number; rows: Map<number, TreeRow | undefined> } {
  const tree = treeOf(input, expandsNested);
  return { size: tree.size, rows: new Map(positions.map((position) => [position, tree.row(position)])) };
}

export function setOpen(input: HeldText, expandsNested: boolean, position: number, isOpen: boolean): number {
  return treeOf(input, expandsNested).setOpen(position, isOpen);
}

export function openAll(input: HeldText, expandsNested: boolean): boolean {
  return treeOf(input, expandsNested).openAll();
}

export function closeAll(input: HeldText, expandsNested: boolean): void {
  treeOf(input, expandsNested).closeAll();
}

export function find(input: HeldText, expandsNested: boolean, query: string, nth: number): TreeMatch | undefined {
  return treeOf(input, expandsNested).find(query, nth);
}

export function valueAt(input: HeldText, expandsNested: boolean, position: number): string {
  return treeOf(input, expandsNested).valueAt(position);
}
