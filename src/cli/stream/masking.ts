import { listedValues, maskerFor } from '../../core/reports/masking';
import { MIN_SEARCH_LENGTH } from '../../core/session/masks/search';
import type { KnownSecret } from '../../core/session/masks/secrets';
import { secretsIn } from '../../core/session/masks/text-masker';
import { unescapeAll } from '../../core/session/masks/unescaped-text';
import { shownTexts, writeResults, type WriteOptions } from '../write-results';
import type { MergedParts } from './merged';
import type { SecretsTask } from './part';
import type { Pool } from './pool';

// Each part lists its secrets that have a name or a position. The full search is slow, so the threads run it when the
// report is known, on the parts that it quotes.

/** Searches the first part of each file, and the first part that has each text. */
function* secretsTasks(merged: MergedParts, shown: ReadonlySet<string>): Generator<SecretsTask> {
  const [unseen, seenFiles] = [new Set(shown), new Set<number>()];
  for (const part of merged.parts) {
    const quotes = merged.quotesOf(part);
    const texts = quotes.texts.filter((text) => unseen.delete(text));
    const newFiles = part.segments.filter(({ file }) => !seenFiles.has(file));
    for (const { file } of newFiles) seenFiles.add(file);
    if (texts.length > 0 || newFiles.length > 0)
      yield { kind: 'secrets', segments: part.segments, texts, spans: quotes.spans };
  }
  yield { kind: 'secrets', segments: [], texts: [...unseen, ...listedValues(merged.results.summary)], spans: [] };
}

/** A log can have a token on every line, so this keeps only the secrets whose start or end is in the report. */
function shownSecrets(merged: MergedParts, shown: ReadonlySet<string>): KnownSecret[] {
  const substrings = new Set<string>();
  for (const text of [...shown].map(unescapeAll))
    for (let at = MIN_SEARCH_LENGTH; at <= text.length; at++) substrings.add(text.slice(at - MIN_SEARCH_LENGTH, at));
  const isShown = (text: string): boolean =>
    substrings.has(text.slice(0, MIN_SEARCH_LENGTH)) || substrings.has(text.slice(-MIN_SEARCH_LENGTH));
  return merged.parts.flatMap((part) => merged.secretsOf(part).filter(({ spellings }) => spellings.some(isShown)));
}

export async function writeMasked(merged: MergedParts, options: WriteOptions, pool: Pool): Promise<string> {
  const shown = shownTexts(merged.results, options);
  const found = [shownSecrets(merged, shown)];
  await pool.run(
    secretsTasks(merged, shown),
    (task) => task,
    (_, secrets) => void found.push(secrets),
  );
  return writeResults(
    merged.results,
    options,
    maskerFor(() => secretsIn([], [], found.flat())),
  );
}
