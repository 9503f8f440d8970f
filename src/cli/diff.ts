import { stripVTControlCharacters } from 'node:util';
import type { Analyzer } from '../core/analyzer';
import { eachChange, newestNode, oldestNode, type Delta } from '../core/diff/delta';
import { toDiffReport } from '../core/diff/report';
import type { Diff, DiffEntry } from '../core/diff/entry';
import { filterHint, unusedFilters } from '../core/diff/filters';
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
import type { JsonNode } from '../core/json/node';
import { childPointer } from '../core/json/pointer';
import type { Source } from '../core/read/types';
import type { TextMasker } from '../core/reports/masking';
import { count } from '../core/text';
import type { DiffJob, JobResult } from './job';
import { formatPairs, formatRates } from './diff-pairs';
import { colorize, joinParagraphs, printable } from './terminal';

const MAX_PREVIEW_LENGTH = 100;
const TEXT_CONTEXT = 30;
const MAX_TEXT_LENGTH = 2000;
// oxlint-disable-next-line no-control-regex
const COLOR_CODE = /(\x1b\[\d+m)/;
const SIGNS = {
  same: ' ',
  changed: colorize('yellow', '~'),
  moved: colorize('cyan', '↕'),
  added: colorize('green', '+'),
  removed: colorize('red', '-'),
};

const FORMAT_PIECE = {
  same: (text: string) => text,
  added: (text: string) => colorize('green', `{+${text}+}`),
  removed: (text: string) => colorize('red', `[-${text}-]`),
};

export async function diff(analyzer: Analyzer, [a = [], b = a]: Source[][], job: DiffJob): Promise<JobResult> {
  const result = await analyzer.diff(a, b, job);
  const output = job.asJson
    ? printable(stringify(toDiffReport(result)))
    : await formatMaskedDiff(result, a === b ? a : [...a, ...b]);
  return { output, status: diffTotals(result).changes > 0 ? 1 : 0 };
}

async function formatMaskedDiff(result: Diff, sources: Source[]): Promise<string> {
  // Imported on demand, so that a JSON report does not load the code that finds secrets.
  const { maskerFor, secretsOfQuotes } = await import('../core/reports/masking');
  const mask = maskerFor(() =>
    secretsOfQuotes(sources, () => ({ texts: [stripVTControlCharacters(formatDiff(result, (text) => text))] })),
  );
  // A color code would join the word after it, so the text between the codes is masked.
  return formatDiff(result, mask)
    .split(COLOR_CODE)
    .map((part, index) => (index % 2 === 0 ? mask(part) : part))
    .join('');
}

const preview = (node: JsonNode): string => printable(previewValue(node, MAX_PREVIEW_LENGTH));

function describeChange(change: Delta, mask: TextMasker): string {
  const { kind, before, after } = change;
  const texts = longTexts(change);
  if (texts) {
    // The texts are masked first, because the comparison can split a secret.
    return diffExcerpt(mask(texts[0]), mask(texts[1]), TEXT_CONTEXT, MAX_TEXT_LENGTH)
      .map((piece) => FORMAT_PIECE[piece.kind](printable(piece.text.replaceAll('\n', '\\n'))))
      .join('');
  }
  if (kind === 'changed') return `${colorize('red', preview(before))} → ${colorize('green', preview(after))}`;
  if (kind === 'added') return colorize('green', `added ${preview(after)}`);
  return kind === 'removed' ? colorize('red', `removed ${preview(before)}`) : '';
}

function changeLines({ kind, parts }: DiffEntry, mask: TextMasker): string[] {
  const lines: string[] = [];
  for (const { name, delta } of parts) {
    eachChange(delta, (change, path) => {
      const pointer = printable(path.reduce<string>(childPointer, ''));
      const place = kind === 'call' ? `${name} ${pointer}`.trim() : pointer;
      const move = change.move === 'shown' && colorize('cyan', `moved from index ${oldestNode(change).key}`);
      lines.push([place && colorize('dim', place), move, describeChange(change, mask)].filter(Boolean).join('  '));
    });
  }
  return lines;
}

function entryLines(entry: DiffEntry, mask: TextMasker): string[] {
  const { kind, name, status, parts, a, b, isMoved, trend, impact } = entry;
  const index = b ?? a;
  const isPaired = status !== 'added' && status !== 'removed';
  const details = isPaired || (kind !== 'call' && kind !== 'tool') ? changeLines(entry, mask) : [];
  const heading = [
    `${SIGNS[status]} ${index === undefined ? '' : `${index + 1}. `}${colorize('bold', printable(name))}`,
    kind === 'call' && status !== 'changed' && colorize('dim', preview(newestNode(parts[0].delta))),
    parts[0].name === 'mcpDefinition' && colorize('dim', 'MCP'),
    !isPaired && details.length === 0 && status,
    isMoved && a !== undefined && `moved: it is call ${a + 1} of A`,
    trend && colorize(trend === 'fixed' ? 'green' : 'red', TREND_LABELS[trend]),
    impact && colorize(impact.verdict === 'safe' ? 'green' : 'red', impact.verdict),
  ];
  const reasons = explainEntry(entry).map(printable);
  return [heading.filter(Boolean).join('  '), ...[...reasons, ...details].map((line) => `    ${line}`)];
}

function section(title: string, entries: DiffEntry[], mask: TextMasker): string[] {
  if (entries.length === 0) return [];
  return [
    `${colorize('bold', title)}: ${describeStatuses(entries)}`,
    ...entries.filter(differs).flatMap((entry) => entryLines(entry, mask)),
  ];
}

function formatBody(result: Diff, mask: TextMasker): string[][] {
  const { compares, entries, pairs, rates = [] } = result;
  const ofKind = (wanted: DiffEntry['kind']): DiffEntry[] => entries.filter(({ kind }) => kind === wanted);
  if (compares === 'values') return entries.map((entry) => changeLines(entry, mask));
  if (pairs) return [formatPairs(pairs), section('Tools', ofKind('tool'), mask), formatRates(rates)];
  return [
    [printable(describeDivergence(result) ?? '')].filter(Boolean),
    section('Setup', ofKind('setup'), mask),
    section('Tools', ofKind('tool'), mask),
    section('Calls', ofKind('call'), mask),
    section('Ending', ofKind('ending'), mask),
  ];
}

function formatDiff(result: Diff, mask: TextMasker): string {
  const { changes, hidden } = diffTotals(result);
  const { ignored, unordered } = unusedFilters(result);
  const hints = [...ignored, ...unordered].map((pattern) => `${pattern} hides no difference. ${filterHint(result)}`);
  return joinParagraphs([
    [...result.caveats, ...hints].map((caveat) => `${colorize('yellow', 'warning')}: ${printable(caveat)}`),
    ...(changes > 0 ? formatBody(result, mask) : []),
    [printable(describeDiff(result)) + (changes > 0 && hidden > 0 ? ` · ${count(hidden, 'hidden', 'hidden')}` : '')],
  ]);
}
