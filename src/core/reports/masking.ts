import { getOrCreate, groupBy } from '../collections';
import type { Span } from '../json/passage';
import { LIMITS } from '../limits';
import { sizeOf, type Source } from '../read/types';
import type { Analysis } from '../rules/analysis';
import type { Traffic } from '../run/run';
import { excerptsAround } from '../session/masks/excerpts';
import { secretsInLargeRun } from '../session/masks/large-run';
import type { KnownSecret, Secrets } from '../session/masks/secrets';
import { createTextMasker, secretsIn } from '../session/masks/text-masker';
import type { ReportedFault, SummaryReport } from '../summary/report';
import { quotedSpans } from './quoted-spans';
import type { CallResult, RunResults } from './results';

export type TextMasker = (text: string) => string;

/** The start of the file, where headers and settings are, and the text around each offset. */
function excerptsOf({ name, text, fileLine }: Source, offsets: number[]): Source[] {
  const startsFile = (fileLine?.(1) ?? 1) === 1;
  const places = (startsFile ? [0, ...offsets] : offsets).map((offset) => ({ start: offset, end: offset }));
  return excerptsAround(text, places, LIMITS.secretContextCharacters).map((excerpt) => ({ name, text: excerpt }));
}

/** What a report quotes from a run: places in its sources, and texts whose place is not known. */
interface Quotes {
  spans?: (Span | undefined)[];
  texts: string[];
}

interface SearchOptions {
  /** Texts to search that are not in the run as written. */
  texts?: string[];
  /** Texts that the user wants masked. */
  added?: readonly string[];
  /** What the sources contain, so that a large run is not read again. */
  traffic?: Traffic;
}

/** The page asks again for each call that it replays. */
const foundIn = new WeakMap<readonly Source[], KnownSecret[]>();

/** The secrets of a run and of its quotes. A large run gets the full search only near what is quoted. */
export function secretsOfQuotes(
  sources: readonly Source[],
  findQuotes: () => Quotes,
  { texts = [], added = [], traffic }: SearchOptions = {},
): Secrets {
  const extra = texts.map((text) => ({ name: '', text }));
  if (sizeOf(sources) <= LIMITS.secretScanCharacters) return secretsIn([...sources, ...extra], added);
  const known = getOrCreate(foundIn, sources, () => secretsInLargeRun(sources, traffic));
  return secretsIn([...quotedContext(sources, findQuotes()), ...extra], added, known);
}

/** For a part of a large run. */
export function secretsNear(sources: readonly Source[], quotes: Quotes): Secrets {
  return secretsIn(quotedContext(sources, quotes));
}

function quotedContext(sources: readonly Source[], { spans = [], texts }: Quotes): Source[] {
  const spansOf = groupBy(spans, (span) => span?.source);
  const offsetsIn = (index: number): number[] => spansOf.get(index)?.map((span) => span?.start ?? 0) ?? [];
  return [
    ...sources.flatMap((source, index) => excerptsOf(source, offsetsIn(index))),
    ...texts.map((text) => ({ name: '', text })),
  ];
}

/** Reports repeat their texts, so each is masked once. The search for secrets starts with the first text. */
export function maskerFor(findSecrets: () => Secrets): TextMasker {
  let mask: TextMasker | undefined;
  const masked = new Map<string, string>();
  return (text) => getOrCreate(masked, text, () => (mask ??= createTextMasker(findSecrets()))(text));
}

/** The last key of the pointer is written too, because it may show that the value is a secret. */
export function listedValues({ faults }: SummaryReport): string[] {
  return faults.flatMap(({ pointer = '', values }) => {
    const key = JSON.stringify(pointer.slice(pointer.lastIndexOf('/') + 1));
    return values.slice(0, LIMITS.listedFaultValues).map(({ value }) => `${key}: ${value}`);
  });
}

export function secretsInResults(analysis: Analysis, summary: SummaryReport): Secrets {
  const findQuotes = (): Quotes => ({ spans: quotedSpans(analysis), texts: listedValues(summary) });
  return secretsOfQuotes(analysis.sources, findQuotes, { traffic: analysis });
}

/** A call that has a verdict has the name of a definition and a wire id, and neither is a secret. */
function maskCall(call: CallResult, mask: TextMasker): CallResult {
  if (call.verdict === 'valid' || call.verdict === 'invalid') return call;
  return { ...call, tool: mask(call.tool), id: call.id && mask(call.id) };
}

function maskFault(fault: ReportedFault, mask: TextMasker): ReportedFault {
  return {
    ...fault,
    tool: fault.tool && mask(fault.tool),
    pointer: fault.pointer && mask(fault.pointer),
    values: fault.values.slice(0, LIMITS.listedFaultValues).map(({ value, count }) => ({ value: mask(value), count })),
    examples: fault.examples.map((example) => ({
      ...example,
      message: mask(example.message),
      conversation: example.conversation && mask(example.conversation),
    })),
  };
}

function maskSummary(summary: SummaryReport, mask: TextMasker): SummaryReport {
  return {
    ...summary,
    tools: summary.tools.map((tool) => ({ ...tool, name: mask(tool.name) })),
    groups: summary.groups?.map((group) => ({ ...group, name: mask(group.name) })),
    faults: summary.faults.map((fault) => maskFault(fault, mask)),
    stopReasons: summary.stopReasons.map(({ reason, count }) => ({ reason: mask(reason), count })),
  };
}

/** Masks every text that comes from the input. File names stay, because CI finds the files by them. */
export function maskResults(results: RunResults, mask: TextMasker): RunResults {
  const { sources, totals, conversations, calls, findings, summary } = results;
  const isFileAndLine = (label: string, source?: string): boolean => label.startsWith(`${source}:`);
  return {
    totals,
    sources: sources.map((source) =>
      source.isUnreadable ? { ...source, description: mask(source.description) } : source,
    ),
    conversations: conversations.map(({ label, source, line }) => ({
      label: isFileAndLine(label, source) ? label : mask(label),
      source,
      line,
    })),
    calls: calls.map((call) => maskCall(call, mask)),
    findings: findings.map((finding) => ({
      ...finding,
      message: mask(finding.message),
      tool: finding.tool && mask(finding.tool),
      pointer: finding.pointer && mask(finding.pointer),
    })),
    summary: maskSummary(summary, mask),
  };
}
