import { jsonPatch } from '../../core/diff/patch';
import { toDiffReport } from '../../core/diff/report';
import { stringify } from '../../core/json/exact';
import { formatJson } from '../../core/json/format';
import { diffOf, type DiffInputs } from './cache';
import { entryView, type EntryView } from './entry-view';
import { inspectLine, lineView, type Inspection, type LineView } from './lines';
import { outlineOf } from './outline';
import { sideBySideTexts, type SideTexts } from './side-by-side';
import { overviewOf, type DiffOverview } from './overview';

export { conversationOptions, pairViews } from './conversations';
export { isTraffic } from './detect';

/** The selected entry and its open folds. */
export interface DiffFocus {
  entry: number;
  openFolds: number[];
}

export interface OutlineView {
  heading: EntryView;
  lineCount: number;
  /** The indexes of the lines that are differences. */
  changedLines: Uint32Array;
  lines: Map<number, LineView>;
}

export async function overview(...inputs: DiffInputs): Promise<DiffOverview> {
  return overviewOf(await diffOf(...inputs));
}

export async function entryViews(indexes: number[], ...inputs: DiffInputs): Promise<Map<number, EntryView>> {
  const { entries } = await diffOf(...inputs);
  return new Map(indexes.flatMap((index) => (entries[index] ? [[index, entryView(entries[index])]] : [])));
}

/** An entry with only its visible lines, from `start` to `end`. */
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

export async function inspection(at: DiffFocus, line: number, ...inputs: DiffInputs): Promise<Inspection | undefined> {
  const shown = (await diffOf(...inputs)).entries[at.entry];
  const selected = shown && outlineOf(shown, at.openFolds).lines[line];
  return selected && inspectLine(selected);
}

export async function sides(entry: number, ...inputs: DiffInputs): Promise<SideTexts | undefined> {
  const shown = (await diffOf(...inputs)).entries[entry];
  return shown && sideBySideTexts(shown);
}

/** The same JSON that `callbench diff --json` prints. */
export async function report(...inputs: DiffInputs): Promise<string> {
  return stringify(toDiffReport(await diffOf(...inputs)));
}

/** The JSON Patch between two plain values. */
export async function patch(...inputs: DiffInputs): Promise<string> {
  const { roots } = await diffOf(...inputs);
  if (!roots) throw new Error('A JSON Patch needs two plain values.');
  return formatJson(stringify(jsonPatch(...roots)));
}
