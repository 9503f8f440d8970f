import type { Analyzer } from '../core/analyzer';
import { diffRuns, diffValues, hasTraffic } from '../core/diff';
import { eachChange, type Delta } from '../core/diff/delta';
import { readValue } from '../core/diff/read-value';
import { toDiffReport } from '../core/diff/report';
import type { Diff, DiffEntry } from '../core/diff/entry';
import {
  describeDiff,
  describeDivergence,
  describeStatuses,
  differs,
  diffTotals,
  previewValue,
  explainEntry,
  TREND_LABELS,
} from '../core/diff/summary';
import { diffExcerpt, longTexts } from '../core/diff/text';
import { stringify } from '../core/json/exact';
import { JsonNode } from '../core/json/node';
import { childPointer } from '../core/json/pointer';
import { isSyntaxError } from '../core/json/scan';
import { InputError } from '../core/limits';
import type { Source } from '../core/read/types';
import { count } from '../core/text';
import type { DiffOptions, JobResult } from './job';
import { colorize, printable } from './terminal';

const PREVIEW_LENGTH = 100;
const TEXT_CONTEXT = 30;
const TEXT_ROOM = 2000;
const SIGNS = {
  same: ' ',
  changed: colorize('yellow', '~'),
  moved: colorize('cyan', '↕'),
  added: colorize('green', '+'),
  removed: colorize('red', '-'),
};

export async function diff(analyzer: Analyzer, [a, b]: Source[], options: DiffOptions): Promise<JobResult> {
  const result = await compare(analyzer, a!, b!, options);
  const output = options.asJson ? printable(stringify(toDiffReport(result))) : readable(result);
  return { output, status: diffTotals(result).changes > 0 ? 1 : 0 };
}

async function compare(analyzer: Analyzer, a: Source, b: Source, options: DiffOptions): Promise<Diff> {
  if (!options.asValues) {
    const runs = [await analyzer.analyze([a]), await analyzer.analyze([b])] as const;
    if (runs.every(hasTraffic)) return diffRuns(...runs, options);
    const traffic = runs.find(hasTraffic)?.sources[0];
    if (traffic && isSyntaxError(JsonNode.parse(traffic.text))) {
      const other = runs.find((run) => !hasTraffic(run))!.sources[0]!;
      throw new InputError(
        `${traffic.name} is a run and ${other.name} is not: it holds no tools, calls or results. To compare both as JSON, add --values.`,
      );
    }
  }
  return diffValues(readValue(a), readValue(b), options);
}

function describeChange(change: Delta): string {
  const { kind, before, after } = change;
  const shown = (node: JsonNode): string => printable(previewValue(node, PREVIEW_LENGTH));
  const texts = longTexts(change);
  if (texts) {
    return diffExcerpt(...texts, TEXT_CONTEXT, TEXT_ROOM)
      .map((piece) => {
        const text = printable(piece.text.replaceAll('\n', '\\n'));
        return piece.kind === 'same'
          ? text
          : piece.kind === 'added'
            ? colorize('green', `{+${text}+}`)
            : colorize('red', `[-${text}-]`);
      })
      .join('');
  }
  if (kind === 'changed') return `${colorize('red', shown(before!))} → ${colorize('green', shown(after!))}`;
  if (kind === 'added') return colorize('green', `added ${shown(after!)}`);
  return kind === 'removed' ? colorize('red', `removed ${shown(before!)}`) : '';
}

function changeLines({ kind, parts }: DiffEntry): string[] {
  const lines: string[] = [];
  for (const { name, delta } of parts) {
    eachChange(delta, (change, path) => {
      const pointer = printable(path.reduce<string>(childPointer, ''));
      const place = kind === 'call' ? `${name} ${pointer}`.trim() : pointer;
      const move = change.move === 'shown' && colorize('cyan', `moved from index ${change.before!.key}`);
      lines.push([place && colorize('dim', place), move, describeChange(change)].filter(Boolean).join('  '));
    });
  }
  return lines;
}

function subjectLines(subject: DiffEntry): string[] {
  const { kind, name, status, parts, a, b, isMoved, trend, impact } = subject;
  const { before, after } = parts[0]!.delta;
  const isPaired = status !== 'added' && status !== 'removed';
  const details = isPaired || (kind !== 'call' && kind !== 'tool') ? changeLines(subject) : [];
  const heading = [
    `${SIGNS[status]} ${kind === 'call' ? `${(b ?? a)! + 1}. ` : ''}${colorize('bold', printable(name))}`,
    kind === 'call' &&
      status !== 'changed' &&
      colorize('dim', printable(previewValue((after ?? before)!, PREVIEW_LENGTH))),
    parts[0]!.name === 'mcpDefinition' && colorize('dim', 'MCP'),
    !isPaired && details.length === 0 && status,
    isMoved && `moved: it is call ${a! + 1} of A`,
    trend && colorize(trend === 'fixed' ? 'green' : 'red', TREND_LABELS[trend]),
    impact && colorize(impact.verdict === 'safe' ? 'green' : 'red', impact.verdict),
  ];
  const reasons = explainEntry(subject).map(printable);
  return [heading.filter(Boolean).join('  '), ...[...reasons, ...details].map((line) => `    ${line}`)];
}

function section(title: string, subjects: DiffEntry[]): string[] {
  if (subjects.length === 0) return [];
  return [
    `${colorize('bold', title)}: ${describeStatuses(subjects)}`,
    ...subjects.filter(differs).flatMap(subjectLines),
  ];
}

function readable(result: Diff): string {
  const { compares, entries, caveats } = result;
  const having = (wanted: DiffEntry['kind']): DiffEntry[] => entries.filter(({ kind }) => kind === wanted);
  const { changes, hidden } = diffTotals(result);
  const body =
    compares === 'values'
      ? [changeLines(entries[0]!)]
      : [
          [printable(describeDivergence(result) ?? '')].filter(Boolean),
          section('Setup', having('setup')),
          section('Tools', having('tool')),
          section('Calls', having('call')),
          section('Ending', having('ending')),
        ];
  return [
    caveats.map((caveat) => `${colorize('yellow', 'warning')}: ${printable(caveat)}`),
    ...(changes > 0 ? body : []),
    [describeDiff(result) + (hidden > 0 ? ` · ${count(hidden, 'hidden', 'hidden')}` : '')],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
