import { once } from 'node:events';
import { deserialize } from 'node:v8';
import { stringify } from '../../core/json/exact';
import type { ReportedFinding } from '../../core/report';
import type { RunResults, SourceResult } from '../../core/reports/results';
import type { Totals } from '../../core/rules/totals';
import type { KnownSecret } from '../../core/session/masks/secrets';
import { emptySummary, mergeSummary } from '../../core/summary';
import { toSummaryReport } from '../../core/summary/report';
import { printable } from '../../core/text';
import type { Segment } from './chunks';
import { addOffsets, shifted, writeItems, type Offsets } from './json-items';
import type { PartQuotes, PartResults, Section } from './part';
import type { Spool, SpoolEntry } from './spool';

/** A part's answer in the spool. */
export interface StoredPart {
  segments: Segment[];
  results: SpoolEntry;
  quotes: SpoolEntry;
  secrets: SpoolEntry;
  sections: Partial<Record<Section, SpoolEntry>>;
}

async function write(output: string | Uint8Array): Promise<void> {
  if (process.stdout.destroyed || process.stdout.write(output)) return;
  // A reader that closes the pipe early ends the wait with an error, which the command ignores.
  await once(process.stdout, 'drain').catch(() => {});
}

/** The results of all parts as those of one run. */
export class MergedParts {
  readonly results: RunResults;
  private readonly toolNames = new Set<string>();
  private readonly general = new Map<string, ReportedFinding>();
  private readonly placed: [StoredPart, Offsets][] = [];

  constructor(
    private readonly spool: Spool,
    readonly parts: readonly StoredPart[],
    sources: SourceResult[],
    groupBy: string | undefined,
  ) {
    const totals: Totals = {
      conversations: 0,
      calls: 0,
      answers: 0,
      errors: 0,
      warnings: 0,
      failed: 0,
      unchecked: 0,
      unreadable: 0,
    };
    const lists: Pick<RunResults, 'conversations' | 'calls' | 'findings'> = {
      conversations: [],
      calls: [],
      findings: [],
    };
    const summary = emptySummary(groupBy);
    let textCalls = 0;
    for (const stored of parts) {
      const part = deserialize(spool.read(stored.results)) as PartResults;
      const offsets = { conversation: totals.conversations, call: totals.calls - textCalls, textCall: textCalls };
      this.placed.push([stored, offsets]);
      textCalls += part.textCallCount;
      for (const key of Object.keys(part.totals) as (keyof Totals)[]) totals[key] += part.totals[key];
      for (const finding of part.general) this.addGeneral(finding, totals);
      for (const label of part.conversations) lists.conversations.push(label);
      for (const call of part.calls) lists.calls.push(shifted(call, offsets));
      for (const finding of part.findings) lists.findings.push(shifted(finding, offsets));
      for (const name of part.toolNames) this.toolNames.add(name);
      mergeSummary(summary, part.summary);
    }
    totals.unreadable = sources.filter(({ isUnreadable }) => isUnreadable).length;
    const findings = [...this.general.values(), ...lists.findings];
    this.results = { ...lists, sources, totals, findings, summary: toSummaryReport(summary) };
  }

  quotesOf({ quotes }: StoredPart): PartQuotes {
    return deserialize(this.spool.read(quotes)) as PartQuotes;
  }

  secretsOf({ secrets }: StoredPart): KnownSecret[] {
    return deserialize(this.spool.read(secrets)) as KnownSecret[];
  }

  /** Writes the JSON report one part at a time. */
  async writeJson(): Promise<void> {
    const tools = [...this.toolNames].map((name) => ({ name }));
    await write(`{"version":1,"tools":${printable(stringify(tools))}`);
    for (const name of ['conversations', 'calls', 'textCalls'] as const) await this.writeList(name, [name]);
    await this.writeList('findings', ['error', 'warning', 'note', 'onCalls', 'others']);
    await write(`,"summary":${printable(stringify(this.results.summary))}}\n`);
  }

  private addGeneral(finding: ReportedFinding, totals: Totals): void {
    const key = JSON.stringify(finding);
    const isRepeated = this.general.has(key);
    this.general.set(key, finding);
    if (isRepeated && finding.severity !== 'note') totals[`${finding.severity}s`]--;
  }

  private *itemsOf(section: Section): Generator<Uint8Array> {
    yield writeItems([...this.general.values()].filter(({ severity }) => severity === section));
    for (const [{ sections }, offsets] of this.placed) {
      const entry = sections[section];
      if (entry) yield addOffsets(this.spool.read(entry), offsets);
    }
  }

  private async writeList(name: string, sections: readonly Section[]): Promise<void> {
    await write(`,"${name}":[`);
    let isFirst = true;
    for (const section of sections) {
      for (const items of this.itemsOf(section)) {
        if (items.length === 0) continue;
        await write(items.subarray(Number(isFirst)));
        isFirst = false;
      }
    }
    await write(']');
  }
}
