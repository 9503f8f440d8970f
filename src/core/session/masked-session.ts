import type { Analyzer } from '../analyzer';
import { getOrCreate } from '../collections';
import { equal } from '../json/exact';
import { LIMITS } from '../limits';
import { sizeOf, type Source } from '../read/types';
import type { Analysis } from '../rules/analysis';
import { findSecrets, maskSession, type Mask, type MaskChoices } from './masks';
import type { Secrets } from './masks/secrets';
import type { Session } from './session';
import { findVerdictChanges, ifReadable } from './verdict-changes';

export interface MaskedSession {
  session: Session;
  masks: Mask[];
  /** A sentence for each verdict that masking changes. */
  changes: string[];
}

export interface ShareContext {
  /** The session that an excerpt comes from. A secret may be recognisable only in the part that was removed. */
  fullSession?: Session;
  /** The analysis of the unmasked run that is in view, if there is one already. */
  analysis?: Analysis;
}

/** An analyzer that does not repeat the analysis of the same sources. */
function withCache(analyzer: Analyzer, cache: WeakMap<readonly Source[], Promise<Analysis>>): Analyzer {
  return { ...analyzer, analyze: (sources) => getOrCreate(cache, sources, () => analyzer.analyze(sources)) };
}

/** Masks a session. Where `MASKED_n` changes a verdict it uses stand-ins: first in the changed calls, then for all. */
async function maskKeepingVerdicts(analyzer: Analyzer, original: Session, secrets: Secrets): Promise<MaskedSession> {
  // Each attempt costs one analysis, so a large session starts with the masks that are most likely to pass.
  if (sizeOf(original.runs.flatMap(({ sources }) => sources)) > LIMITS.maskLabelCharacters)
    secrets.useStandIns(() => true);
  for (let attempt = 0; ; attempt++) {
    const masked = maskSession(original, secrets);
    const changes = await findVerdictChanges(analyzer, original, masked.session);
    const suspects = new Set(
      attempt === 0 ? changes.flatMap(({ values }) => values.flatMap((text) => secrets.findIn(text))) : [],
    );
    const canRetry =
      changes.length > 0 && (secrets.useStandIns((secret) => suspects.has(secret)) || secrets.useStandIns(() => true));
    if (!canRetry) return { ...masked, changes: changes.map(({ sentence }) => sentence) };
  }
}

/** The session as it can be shared. `shown` is the analysis of its run in view, unless that is empty or unreadable. */
export async function maskForSharing(
  uncached: Analyzer,
  original: Session,
  choices: MaskChoices,
  { fullSession = original, analysis }: ShareContext = {},
): Promise<MaskedSession & { shown: Analysis | undefined }> {
  const analyses = new WeakMap<readonly Source[], Promise<Analysis>>();
  const analyzer = withCache(uncached, analyses);
  const unmasked = original.runs[original.view.run]?.sources ?? [];
  if (analysis) analyses.set(unmasked, Promise.resolve(analysis));

  const masked = await maskKeepingVerdicts(analyzer, original, findSecrets([original, fullSession], choices));
  const sources = masked.session.runs[original.view.run]?.sources ?? [];
  if (sources.length === 0) return { ...masked, shown: undefined };
  return { ...masked, shown: await ifReadable(analyzer.analyze(equal(sources, unmasked) ? unmasked : sources)) };
}
