import type { Analyzer } from '../analyzer';
import { LIMITS } from '../limits';
import type { Source } from '../read/types';
import type { Analysis } from '../rules/analysis';
import { bugReport } from './bug-report';
import { describeVerdictChanges, ifReadable } from './verdict-changes';
import { excerptOf } from './excerpt';
import { writeLink } from './link';
import { maskSession, type Mask, type MaskChoices, type MaskContext } from './masks';
import { emptySession, serializeSession, type Session } from './session';

/** Masks can be longer than short secrets. */
const ROOM_FOR_MASKS = 40;

/** All that can leave the browser, made from one masked session so that no form can hold more than another. */
export interface ShareBundle {
  /** Undefined when it is too large for one. */
  link: string | undefined;
  json: string;
  /** Undefined when the run shown has no sources. */
  report: string | undefined;
  masks: Mask[];
  /** A sentence for each verdict that masking changes. */
  changes: string[];
}

/** The session of one row alone, and how many other calls it could not do without. */
export async function sessionOfRow(
  analysis: Analysis,
  row: number,
  address: string,
): Promise<{ session: Session; others: number } | undefined> {
  const sessionOf = (sources: Source[], call: number): Session => {
    const empty = emptySession();
    return { ...empty, runs: [{ ...empty.runs[0]!, sources }], view: { ...empty.view, call } };
  };
  const fits = async (sources: Source[]): Promise<boolean> => {
    const link = await writeLink(serializeSession(sessionOf(sources, 0)), address);
    return link !== undefined && link.length <= LIMITS.chatLinkCharacters - (link.includes('#z=') ? ROOM_FOR_MASKS : 0);
  };
  const excerpt = await excerptOf(analysis, row, fits);
  return excerpt && { session: sessionOf(excerpt.sources, excerpt.row), others: excerpt.others };
}

/** Masks a session and packs it. */
export async function createShareBundle(
  analyzer: Analyzer,
  original: Session,
  choices: MaskChoices,
  address: string,
  context?: MaskContext,
): Promise<ShareBundle> {
  const { session, masks } = maskSession(original, choices, context);
  const json = serializeSession(session);
  const link = await writeLink(json, address);
  const { sources } = session.runs[session.view.run]!;
  const shown = sources.length > 0 ? await ifReadable(analyzer.analyze(sources)) : undefined;
  const report = shown && bugReport(shown, session.view.call ?? -1, link);
  return { link, json, report, masks, changes: await describeVerdictChanges(analyzer, original, session, shown) };
}
