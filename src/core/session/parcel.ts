import { equal } from '../json/exact';
import { LIMITS, Refusal } from '../limits';
import { checkPane, type CheckPane } from '../panes/check';
import { readSchemaSlot } from '../panes/schema-slot';
import { readArguments, readResult } from '../panes/value-slot';
import type { Source } from '../read/reading';
import { analyse, type Analysis } from '../rules/analysis';
import { count, list, quote } from '../words';
import { bugReport } from './bug-report';
import { excerptOf } from './excerpt';
import { isCall, subjectsOf, verdictsOf } from './excerpt/subject';
import { writeLink } from './link';
import { maskSession, type Mask, type MaskChoices, type MaskContext } from './masks';
import { emptySession, sessionJson, type Session } from './session';

/** Masks can be longer than short secrets. */
const ROOM_FOR_MASKS = 40;

/** All that can leave the browser, made from one masked session so that no form can hold more than another. */
export interface Parcel {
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
    const link = await writeLink(sessionJson(sessionOf(sources, 0)), address);
    return link !== undefined && link.length <= LIMITS.chatLinkCharacters - (link.includes('#z=') ? ROOM_FOR_MASKS : 0);
  };
  const excerpt = await excerptOf(analysis, row, fits);
  return excerpt && { session: sessionOf(excerpt.sources, excerpt.row), others: excerpt.others };
}

/** Text that cannot be read can still be shared. */
function ifReadable<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: Error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
}

function changeOfVerdicts(before: Analysis, after: Analysis): string | undefined {
  const [old, masked] = [subjectsOf(before), subjectsOf(after)];
  if (old.length !== masked.length) return `it reads as ${count(masked.length, 'call')}, not ${old.length}`;
  const changed = old.flatMap((subject, row) =>
    verdictsOf(before, subject) === verdictsOf(after, masked[row]!)
      ? []
      : [isCall(subject) ? `call ${row + 1} (${quote(subject.name)})` : 'the final answer'],
  );
  if (changed.length > 0) return `the verdict on ${list(changed, 'and', 3)} is different`;
  const general = ({ findingsOf }: Analysis): string => String(findingsOf.get(undefined)?.map(({ rule }) => rule));
  return general(before) === general(after) ? undefined : 'the findings on the run as a whole are different';
}

async function paneVerdicts(pane: CheckPane, { arguments: sent, result, view }: Session): Promise<string> {
  const [value, schemas, side] =
    pane === 'arguments'
      ? [readArguments(sent.value), [sent.parameters, sent.inputSchema], 'input' as const]
      : [readResult(result.value), [result.schema], 'output' as const];
  const slots = schemas.map((text) => readSchemaSlot(text, 'schema', side));
  const { json, verdicts, findings } = await checkPane(pane, value, slots, view.tool);
  return String([json, verdicts.map(({ state }) => state), findings.map(({ rule }) => rule)]);
}

/** Masks a session and packs it. */
export async function pack(
  plain: Session,
  choices: MaskChoices,
  address: string,
  context?: MaskContext,
): Promise<Parcel> {
  const { session, masks } = maskSession(plain, choices, context);
  const json = sessionJson(session);
  const parcel: Parcel = { link: await writeLink(json, address), json, report: undefined, masks, changes: [] };
  for (const [index, { name, sources }] of session.runs.entries()) {
    const unmasked = plain.runs[index]!.sources;
    const isMasked = sources.some(({ text }, at) => text !== unmasked[at]!.text);
    const isShown = index === session.view.run && sources.length > 0;
    const after = isMasked || isShown ? await ifReadable(analyse(sources)) : undefined;
    if (after && isShown) parcel.report = bugReport(after, session.view.call ?? -1, parcel.link);
    const before = after && isMasked ? await ifReadable(analyse(unmasked)) : undefined;
    const change = before && changeOfVerdicts(before, after!);
    if (change) parcel.changes.push(`Masking changes ${name}: ${change}.`);
  }
  for (const pane of ['arguments', 'result'] as const) {
    if (equal(plain[pane], session[pane])) continue;
    const [before, after] = await Promise.all([plain, session].map((one) => ifReadable(paneVerdicts(pane, one))));
    if (before !== after)
      parcel.changes.push(`Masking changes the verdict in the ${pane === 'result' ? 'Result' : 'Arguments'} pane.`);
  }
  return parcel;
}
