import { holdsTraffic } from '../../core/diff';
import { jsonPatch } from '../../core/diff/patch';
import { toDiffReport } from '../../core/diff/report';
import { stringify } from '../../core/json/exact';
import { formatJson } from '../../core/json/format';
import { readRun } from '../../core/run';
import { diffOf, type Inputs } from './held-diff';
import { inspect, lineView, type Inspection, type LineView } from './lines';
import { outlineOf } from './outline';
import { sidesOf } from './side-by-side';
import { overviewOf, subjectView, type DiffOverview, type SubjectView } from './subjects';

/** A subject, and which of its folds are open. */
export interface Focus {
  subject: number;
  opened: number[];
}

export interface OutlineView {
  heading: SubjectView;
  lineCount: number;
  /** The lines that are differences. */
  stops: Uint32Array;
  lines: Map<number, LineView>;
}

export async function overview(...inputs: Inputs): Promise<DiffOverview> {
  return overviewOf(await diffOf(...inputs));
}

export async function subjectViews(indexes: number[], ...inputs: Inputs): Promise<Map<number, SubjectView>> {
  const { subjects } = await diffOf(...inputs);
  return new Map(indexes.flatMap((index) => (subjects[index] ? [[index, subjectView(subjects[index])]] : [])));
}

/** A subject with its lines from `start` to `end`. Only those in view are sent. */
export async function outline(
  { subject, opened }: Focus,
  [start, end]: [number, number],
  ...inputs: Inputs
): Promise<OutlineView | undefined> {
  const shown = (await diffOf(...inputs)).subjects[subject];
  if (!shown) return undefined;
  const { lines, stops } = outlineOf(shown, opened);
  const views = lines.slice(start, end).map((line, offset) => [start + offset, lineView(line)] as const);
  return { heading: subjectView(shown), lineCount: lines.length, stops, lines: new Map(views) };
}

export async function inspection(focus: Focus, line: number, ...inputs: Inputs): Promise<Inspection | undefined> {
  const shown = (await diffOf(...inputs)).subjects[focus.subject];
  const selected = shown && outlineOf(shown, focus.opened).lines[line];
  return selected && inspect(selected);
}

export async function sides(subject: number, ...inputs: Inputs): Promise<ReturnType<typeof sidesOf>> {
  const shown = (await diffOf(...inputs)).subjects[subject];
  return shown && sidesOf(shown);
}

/** The same JSON that `callbench diff --json` prints. */
export async function report(...inputs: Inputs): Promise<string> {
  return stringify(toDiffReport(await diffOf(...inputs)));
}

/** For two plain values. */
export async function patch(...inputs: Inputs): Promise<string> {
  const { before, after } = (await diffOf(...inputs)).subjects[0]!.parts[0]!.delta;
  return formatJson(stringify(jsonPatch(before!, after!)));
}

export function isTraffic(text: string): boolean {
  return holdsTraffic(readRun([{ name: 'Paste', text }]));
}
