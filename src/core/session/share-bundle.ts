import type { Analyzer } from '../analyzer';
import { LIMITS } from '../limits';
import type { Source } from '../read/types';
import type { Analysis } from '../rules/analysis';
import { bugReport, type BugReport } from './bug-report';
import { excerptOf, type Excerpt } from './excerpt';
import { writeLink } from './link';
import { maskForSharing, type ShareContext } from './masked-session';
import type { Mask, MaskChoices } from './masks';
import { defaultRunName, emptySession, serializeSession, type Session } from './session';

/** Characters reserved in a link, because a mask can be longer than a short secret. */
const ROOM_FOR_MASKS = 40;

/** The link, file and report. All come from one masked session, so they all hide the same secrets. */
export interface ShareBundle {
  /** Undefined if the session is too large for a link. */
  link: string | undefined;
  json: string;
  /** Undefined when the open pane is empty. */
  report: BugReport | undefined;
  /** The name of the run in view, if a report can be written on it. */
  runName: string | undefined;
  masks: Mask[];
  /** A sentence for each verdict that masking changes. */
  changes: string[];
}

export type ExcerptSession = Pick<Excerpt, 'others' | 'reachedLimit'> & { session: Session };

/** A session with only the excerpt of one row. Undefined if the row has no call, answer, error or warning. */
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

export async function createShareBundle(
  analyzer: Analyzer,
  original: Session,
  choices: MaskChoices,
  address: string,
  context?: ShareContext,
): Promise<ShareBundle> {
  const { session, masks, changes, shown } = await maskForSharing(analyzer, original, choices, context);
  const json = serializeSession(session);
  const link = await writeLink(json, address);
  const report = await bugReport({ analyzer, session, shown }, link);
  const runName = shown && session.runs[session.view.run]?.name;
  return { link, json, report, runName, masks, changes };
}
