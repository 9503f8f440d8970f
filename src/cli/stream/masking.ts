import { listedValues, maskerFor } from '../../core/reports/masking';
import type { KnownSecret } from '../../core/session/masks/secrets';
import { joinSecrets } from '../../core/session/masks/text-masker';
import { shownTexts, writeResults, type WriteOptions } from '../write-results';
import type { MergedParts } from './merged';
import type { SecretsTask } from './part';
import type { Pool } from './pool';

// A secret is recognised by the text around it, and that search is slow. So a part only records where its messages and
// values are. When the report is known, the threads search the parts that it quotes.

/** Searches the first part of each file, and the first and the last part that has each text. */
function* secretsTasks(merged: MergedParts, shown: ReadonlySet<string>): Generator<SecretsTask> {
  const [unseen, seenFiles] = [new Set(shown), new Set<number>()];
  const lastParts = new Map<string, number>();
  const searched = new Set<number>();
  for (const [index, part] of merged.parts.entries()) {
    const quotes = merged.quotesOf(part);
    const own = quotes.texts.filter((text) => shown.has(text));
    for (const text of own) lastParts.set(text, index);
    const texts = own.filter((text) => unseen.delete(text));
    const newFiles = part.segments.filter(({ file }) => !seenFiles.has(file));
    for (const { file } of newFiles) seenFiles.add(file);
    if (texts.length === 0 && newFiles.length === 0) continue;
    searched.add(index);
    yield { kind: 'secrets', segments: part.segments, texts, spans: quotes.spans };
  }
  for (const index of new Set(lastParts.values())) {
    const part = searched.has(index) ? undefined : merged.parts[index];
    if (part) yield { kind: 'secrets', segments: part.segments, texts: [], spans: merged.quotesOf(part).spans };
  }
  yield { kind: 'secrets', segments: [], texts: [...unseen, ...listedValues(merged.results.summary)], spans: [] };
}

export async function writeMasked(merged: MergedParts, options: WriteOptions, pool: Pool): Promise<string> {
  const found: KnownSecret[][] = [];
  await pool.run(
    secretsTasks(merged, shownTexts(merged.results, options)),
    (task) => task,
    (_, secrets) => void found.push(secrets),
  );
  return writeResults(
    merged.results,
    options,
    maskerFor(() => joinSecrets(found.flat())),
  );
}
