import type { Analyzer } from '../../analyzer';
import { diffValues } from '../../diff';
import { compareRuns } from '../../diff/choose';
import type { Diff, DiffEntry } from '../../diff/entry';
import { readValue } from '../../diff/read-value';
import { changesIn, type ReportedChange } from '../../diff/report';
import { describeDiff, explainEntry, firstDivergence, pairLabel, TREND_LABELS } from '../../diff/summary';
import { stringify, type Exact } from '../../json/exact';
import { shorten } from '../../text';
import type { Session } from '../session';
import { code, firstItems, messageBlock, type PaneReport } from './parts';

function describeChange({ part, pointer, before, after, from }: ReportedChange): string {
  const side = (value: Exact | undefined): string => (value === undefined ? 'absent' : code(stringify(value)));
  const change = from === undefined ? `${side(before)} → ${side(after)}` : `moved from index ${from}`;
  return `- ${code(part + pointer)}: ${change}`;
}

function entryBlocks(entry: DiffEntry): string[] {
  const { name, status, trend, a, b, parts } = entry;
  const positions = Object.entries({ A: a, B: b }).flatMap(([side, index]) =>
    index === undefined ? [] : `call ${index + 1} in ${side}`,
  );
  const facts = [status, ...(trend ? [TREND_LABELS[trend]] : []), ...positions];
  return [
    `${code(name)}: ${facts.join(', ')}`,
    ...firstItems(explainEntry(entry), 'reason', (reason) => messageBlock(reason)),
    ...firstItems(changesIn(parts), 'change', describeChange),
  ];
}

const overviewBlocks = (title: string, diff: Diff): string[] => [
  `### ${title}`,
  describeDiff(diff),
  ...firstItems(diff.caveats, 'note', (caveat) => messageBlock(caveat)),
];

function valuesReport({ diff: settings }: Session): PaneReport | undefined {
  const { valueA, valueB } = settings;
  if (valueA.trim() === '' || valueB.trim() === '') return undefined;
  const diff = diffValues(readValue({ name: 'A', text: valueA }), readValue({ name: 'B', text: valueB }), settings);
  const changes = changesIn(diff.entries.flatMap(({ parts }) => parts));
  return {
    subject: 'the diff of two values',
    blocks: [...overviewBlocks('Diff of two values', diff), ...firstItems(changes, 'change', describeChange)],
  };
}

/** The comparison in Diff, with the changes of its selected entry. */
export async function diffReport(session: Session, analyzer: Analyzer): Promise<PaneReport | undefined> {
  const { runs, diff: settings, view } = session;
  if (settings.compares === 'values') return valuesReport(session);
  const [runA, runB] = [runs[settings.runA], runs[settings.runB]];
  if (!runA?.sources.length || !runB?.sources.length) return undefined;
  const a = await analyzer.analyze(runA.sources);
  const b = runB === runA ? a : await analyzer.analyze(runB.sources);
  const whole = await compareRuns(a, b, settings);
  const pair = whole.pairs?.[view.diff?.pair ?? 0];
  const opened = pair
    ? await compareRuns(a, b, { ...settings, conversationA: pair.a ?? -1, conversationB: pair.b ?? -1 })
    : whole;
  const entry = opened.entries[view.diff?.entry ?? -1] ?? opened.entries[firstDivergence(opened)];
  const position = [pair && pairLabel(pair), entry?.name].flatMap((name) => (name ? `, at ${shorten(name)}` : []));
  return {
    subject: `the diff of ${shorten(runA.name)} and ${shorten(runB.name)}${position.join('')}`,
    blocks: [
      ...overviewBlocks(`Diff of ${code(runA.name)} (A) and ${code(runB.name)} (B)`, whole),
      ...(pair ? [`Conversation ${code(pairLabel(pair))}: ${describeDiff(opened)}`] : []),
      ...(entry ? entryBlocks(entry) : []),
    ],
  };
}
