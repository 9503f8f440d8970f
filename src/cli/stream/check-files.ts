import { getOrCreate } from '../../core/collections';
import { InputError, LIMITS } from '../../core/limits';
import { exitStatus } from '../../core/reports/fail-on';
import { assertRuleIds } from '../../core/reports/ignore-rules';
import type { SourceResult } from '../../core/reports/results';
import { describeReadAs } from '../../core/rules/describe-source';
import { assertKnownGrouping } from '../../core/summary/groups';
import type { CheckJob, OutputFormat } from '../job';
import { chunksOf, LongLineError, type Segment, type StreamedFile } from './chunks';
import { ConversationGroups } from './groups';
import { MergedParts, type StoredPart } from './merged';
import type { PartAnswer, Section } from './part';
import { Pool } from './pool';
import { ProgressLine } from './progress';
import { Spool } from './spool';

/** If one line is a larger part of the input, more threads do not help. */
const MAX_LINE_SHARE = 0.1;

type FileContents = Pick<PartAnswer, 'readAs' | 'syntaxes' | 'description'>;

/** Leaves out the line offsets, which no thread needs. */
const segmentsOf = ({ file, start, end, firstLine }: Segment): Segment[] => [{ file, start, end, firstLine }];

function store(spool: Spool, segments: Segment[], { results, quotes, secrets, sections }: PartAnswer): StoredPart {
  const stored: StoredPart = {
    segments,
    results: spool.add(results),
    quotes: spool.add(quotes),
    secrets: spool.add(secrets),
    sections: {},
  };
  for (const [section, bytes] of Object.entries(sections)) stored.sections[section as Section] = spool.add(bytes);
  return stored;
}

function addContents(contents: Map<number, FileContents>, file: number, answer: PartAnswer): void {
  const { description } = answer;
  const { readAs, syntaxes } = getOrCreate(contents, file, () => ({
    readAs: new Map(),
    syntaxes: new Set(),
    description,
  }));
  for (const [kind, amount] of answer.readAs) readAs.set(kind, (readAs.get(kind) ?? 0) + amount);
  for (const syntax of answer.syntaxes) syntaxes.add(syntax);
}

function sourceResult(name: string, contents: FileContents | undefined): SourceResult {
  if (contents?.readAs.size) return { name, description: describeReadAs(contents), isUnreadable: false };
  return { name, description: contents?.description ?? '', isUnreadable: true };
}

/**
 * Checks each chunk as a run of its own, and then checks again the conversations that lie in several chunks.
 * Returns undefined if there are such conversations or a very long line, and the input is small enough to be read at once.
 */
async function checkParts(
  job: CheckJob,
  files: StreamedFile[],
  pool: Pool,
  spool: Spool,
): Promise<MergedParts | undefined> {
  const [progress, groups] = [new ProgressLine(), new ConversationGroups()];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const canGiveUp = size <= LIMITS.runCharacters;
  const [chunks, contents, groupings] = [[] as StoredPart[], new Map<number, FileContents>(), new Set<string>()];
  let bytesDone = 0;
  try {
    await pool.run(
      chunksOf(files, canGiveUp ? MAX_LINE_SHARE * size : undefined),
      (chunk) => ({ kind: 'check' as const, segments: segmentsOf(chunk), isChunk: true }),
      (chunk, answer) => {
        if (answer.ties) groups.add(chunk, answer.ties);
        chunks.push(store(spool, segmentsOf(chunk), answer));
        addContents(contents, chunk.file, answer);
        for (const name of answer.groupings ?? []) groupings.add(name);
        progress.show('Checking', (bytesDone += chunk.end - chunk.start) / size);
        return !(canGiveUp && groups.hasTies);
      },
    );
    if (canGiveUp && groups.hasTies) return undefined;
    if (job.groupBy !== undefined) assertKnownGrouping(job.groupBy, [...groupings]);
    const plan = groups.plan(files);
    const repeated = plan.filter((part) => typeof part !== 'number');
    const rechecked = new Map<Segment[], StoredPart>();
    await pool.run(
      repeated.values(),
      (segments) => ({ kind: 'check' as const, segments, isChunk: false }),
      (segments, answer) => {
        rechecked.set(segments, store(spool, segments, answer));
        progress.show('Joining conversations', rechecked.size / repeated.length);
      },
    );
    const parts = plan.flatMap((part) => (typeof part === 'number' ? chunks[part] : rechecked.get(part)) ?? []);
    const sources = files.map(({ name }, index) => sourceResult(name, contents.get(index)));
    return new MergedParts(spool, parts, sources, job.groupBy);
  } catch (error) {
    if (canGiveUp && error instanceof LongLineError) return undefined;
    throw error;
  } finally {
    progress.clear();
  }
}

export async function checkFiles(
  job: CheckJob & { format: Exclude<OutputFormat, 'html'> },
  files: StreamedFile[],
): Promise<number | undefined> {
  assertRuleIds(job.ignoredRules);
  const [spool, pool] = [new Spool(), new Pool(job, files)];
  try {
    const merged = await checkParts(job, files, pool, spool);
    if (!merged) return undefined;
    const { results } = merged;
    const { format, failOn } = job;
    if (format === 'json') {
      // The threads' memory is freed before the report needs its own.
      pool.close();
      await merged.writeJson();
    } else {
      const { writeMasked } = await import('./masking');
      process.stdout.write(`${await writeMasked(merged, { format, failOn }, pool)}\n`);
    }
    const unreadable = results.sources.filter(({ isUnreadable }) => isUnreadable);
    if (unreadable.length > 0)
      throw new InputError(unreadable.map(({ name, description }) => `${name}: ${description}`).join(' '));
    return exitStatus(results.totals, failOn);
  } finally {
    pool.close();
    spool.close();
  }
}
