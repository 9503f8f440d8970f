import { hasTraffic } from '../../core/diff';
import { jsonPatch } from '../../core/diff/patch';
import { toDiffReport } from '../../core/diff/report';
import { stringify } from '../../core/json/exact';
import { formatJson } from '../../core/json/format';
import { readRun } from '../../core/run';
import { diffOf, type DiffInputs } from './cache';
import { inspectLine, lineView, type Inspection, type LineView } from './lines';
import { outlineOf } from './outline';
import { sideBySideTexts } from './side-by-side';
import { overviewOf, entryView, type DiffOverview, type EntryView } from './overview';

/** A subject, and which of its folds are open. */
export interface DiffFocus {
  entry: number;
  openFolds: number[];
}

export interface OutlineView {
  heading: EntryView;
  lineCount: number;
  /** The lines that are differences. */
  changedLines: Uint32Array;
  lines: Map<number, LineView>;
}

export async function overview(...inputs: DiffInputs): Promise<DiffOverview> {
  return overviewOf(await diffOf(...inputs));
}

export async function subjectViews(indexes: number[], ...inputs: DiffInputs): Promise<Map<number, EntryView>> {
  const { entries } = await diffOf(...inputs);
  return new Map(indexes.flatMap((index) => (entries[index] ? [[index, entryView(entries[index])]] : [])));
}

/** A subject with its lines from `start` to `end`. Only those in view are sent. */
export async function outline(
  { entry, openFolds }: DiffFocus,
  [start, end]: [number, number],
  ...inputs: DiffInputs
): Promise<OutlineView | undefined> {
  const shown = (await diffOf(...inputs)).entries[entry];
  if (!shown) return undefined;
  const { lines, changedLines } = outlineOf(shown, openFolds);
  const views = lines.slice(start, end).map((line, offset) => [start + offset, lineView(line)] as const);
  return { heading: entryView(shown), lineCount: lines.length, changedLines, lines: new Map(views) };
}

export async function inspection(
  focus: DiffFocus,
  line: number,
  ...inputs: DiffInputs
): Promise<Inspection | undefined> {
  const shown = (await diffOf(...inputs)).entries[focus.entry];
  const selected = shown && outlineOf(shown, focus.openFolds).lines[line];
  return selected && inspectLine(selected);
}

export async function sides(subject: number, ...inputs: DiffInputs): Promise<ReturnType<typeof sideBySideTexts>> {
  const shown = (await diffOf(...inputs)).entries[subject];
  return shown && sideBySideTexts(shown);
}

/** The same JSON that `callbench diff --json` prints. */
export async function report(...inputs: DiffInputs): Promise<string> {
  return stringify(toDiffReport(await diffOf(...inputs)));
}

/** For two plain values. */
export async function patch(...inputs: DiffInputs): Promise<string> {
  const { before, after } = (await diffOf(...inputs)).entries[0]!.parts[0]!.delta;
  return formatJson(stringify(jsonPatch(before!, after!)));
}

export function isTraffic(text: string): boolean {
  return hasTraffic(readRun([{ name: 'Paste', text }]));
}
