import type { Analyzer } from '../analyzer';
import { getOrCreate } from '../collections';
import { equal } from '../json/exact';
import { LIMITS } from '../limits';
import { sizeOf, type Source } from '../read/types';
import type { Analysis } from '../rules/analysis';
import { bugReport } from './bug-report';
import { excerptOf, type Excerpt } from './excerpt';
import { writeLink } from './link';
import { findSecrets, maskSession, type Mask, type MaskChoices } from './masks';
import type { Secrets } from './masks/secrets';
import { defaultRunName, emptySession, serializeSession, type Session } from './session';
import { findVerdictChanges, ifReadable } from './verdict-changes';

/** Characters reserved in a link, because a mask can be longer than a short secret. */
const ROOM_FOR_MASKS = 40;

/** The link, file and report. All come from one masked session, so they all hide the same secrets. */
export interface ShareBundle {
  /** Undefined if the session is too large for a link. */
  link: string | undefined;
  json: string;
  /** Undefined when the run shown has no sources. */
  report: string | undefined;
  masks: Mask[];
  /** A sentence for each verdict that masking changes. */
  changes: string[];
}

export type ExcerptSession = Pick<Excerpt, 'others' | 'reachedLimit'> & { session: Session };

/** A session with only the excerpt of one row. Undefined if the row is not a call or an answer. */
export async function sessionOfRow(analysis: Analysis, row: number, url: string): Promise<ExcerptSession | undefined> {
  const sessionOf = (sources: Source[], call: number): Session => {
    const empty = emptySession();
    return { ...empty, runs: [{ name: defaultRunName(0), sources }], view: { ...empty.view, call } };
  };
  const fits = async (sources: Source[]): Promise<boolean> => {
    const link = await writeLink(serializeSession(sessionOf(sources, 0)), url);
    return link !== undefined && link.length <= LIMITS.chatLinkCharacters - (link.includes('#z=') ? ROOM_FOR_MASKS : 0);
  };
  const excerpt = await excerptOf(analysis, row, fits);
  if (!excerpt) return undefined;
  const { sources, row: call, ...details } = excerpt;
  return { session: sessionOf(sources, call), ...details };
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
async function maskKeepingVerdicts(
  analyzer: Analyzer,
  original: Session,
  secrets: Secrets,
): Promise<{ session: Session; masks: Mask[]; changes: string[] }> {
  // Each attempt costs one analysis, so a large session starts with the masks that are most likely to pass.
  if (sizeOf(original.runs.flatMap(({ sources }) => sources)) > LIMITS.maskLabelCharacters) secrets.useStandIns(() => true);
  for (let attempt = 0; ; attempt++) {
    const masked = maskSession(original, secrets);
    const changes = await findVerdictChanges(analyzer, original, masked.session);
    const suspects = new Set(attempt === 0 ? changes.flatMap(({ values }) => values.flatMap((text) => secrets.findIn(text))) : []);
    const canRetry = changes.length > 0 && (secrets.useStandIns((secret) => suspects.has(secret)) || secrets.useStandIns(() => true));
    if (!canRetry) return { ...masked, changes: changes.map(({ sentence }) => sentence) };
  }
}

export async function createShareBundle(
  uncached: Analyzer,
  original: Session,
  choices: MaskChoices,
  address: string,
  { fullSession = original, analysis }: ShareContext = {},
): Promise<ShareBundle> {
  const analyses = new WeakMap<readonly Source[], Promise<Analysis>>();
  const analyzer = withCache(uncached, analyses);
  const unmasked = original.runs[original.view.run]?.sources ?? [];
  if (analysis) analyses.set(unmasked, Promise.resolve(analysis));

  const { session, masks, changes } = await maskKeepingVerdicts(analyzer, original, findSecrets([original, fullSession], choices));
  const json = serializeSession(session);
  const link = await writeLink(json, address);
  const sources = session.runs[session.view.run]?.sources ?? [];
  const isChanged = !equal(sources, unmasked);
  const shown = sources.length > 0 ? await ifReadable(analyzer.analyze(isChanged ? sources : unmasked)) : undefined;
  const report = shown && bugReport(shown, session.view.call ?? -1, link);
  return { link, json, report, masks, changes };
}
