import { getOrCreate } from '../../core/collections';
import type { Range } from '../../core/json/passage';
import { LIMITS } from '../../core/limits';
import type { TextEdit } from '../../core/panes/edit';
import { formatDocuments, readForFormat, type FormatInput, type Layout } from '../../core/panes/format';
import { findNext, pageAt, pageIndexOf, type Page } from '../../core/panes/pages';
import { Tree, type TreeMatch, type TreeRow } from '../../core/panes/tree';
import type { CachedText } from '../text-cache';
import type { FindingsView, FixId } from '../findings';
import { computeEdits, viewEditorFindings } from './editor';

const MAX_DIMMED_RANGES = 1000;

export interface FormatResponse extends FindingsView {
  description: string;
  documents: number;
  skipped: Range[];
  /** Undefined for the tree, whose rows are requested when they become visible. Of a long output, the first page. */
  output?: string | Page;
  outputLength?: number;
}

const readings = new WeakMap<CachedText, FormatInput>();
const outputs = new WeakMap<CachedText, { key: string; text: string }>();
const trees = { plain: new WeakMap<CachedText, Tree>(), expanded: new WeakMap<CachedText, Tree>() };

const readingOf = (input: CachedText): FormatInput =>
  getOrCreate(readings, input, () => readForFormat(input.cachedText));

function treeOf(input: CachedText, expandsNested: boolean): Tree {
  const build = (): Tree => new Tree(formatDocuments(readingOf(input).roots, 'minified', expandsNested));
  return getOrCreate(trees[expandsNested ? 'expanded' : 'plain'], input, build);
}

export function output(input: CachedText, layout: Layout, expandsNested: boolean): string {
  const key = `${layout} ${expandsNested}`;
  const known = outputs.get(input);
  if (known?.key === key) return known.text;
  const text = formatDocuments(readingOf(input).roots, layout, expandsNested).join('\n');
  outputs.set(input, { key, text });
  return text;
}

export function outputPage(input: CachedText, layout: Layout, expandsNested: boolean, index: number): Page {
  return pageAt(output(input, layout, expandsNested), index);
}

/** The next occurrence, and the index of its page. */
export function findInOutput(
  input: CachedText,
  layout: Layout,
  expandsNested: boolean,
  needle: string,
  from: number,
): { index: number; focus: Range } | undefined {
  const text = output(input, layout, expandsNested);
  const focus = findNext(text, needle, from);
  return focus && { index: pageIndexOf(text, focus.start), focus };
}

export function format(input: CachedText, view: Layout | 'tree', expandsNested: boolean): FormatResponse {
  const reading = readingOf(input);
  const { roots, description, skipped = [] } = reading;
  const text = view === 'tree' ? undefined : output(input, view, expandsNested);
  return {
    ...viewEditorFindings(input.cachedText, reading),
    description,
    documents: roots.length,
    skipped: skipped.slice(0, MAX_DIMMED_RANGES),
    output: text && text.length > LIMITS.editorCharacters ? pageAt(text, 0) : text,
    outputLength: text?.length,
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
