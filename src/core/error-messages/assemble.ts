import { impliedByFields } from './implied-subject';
import type { Context, ErrorMessage, Fault, MessageText, Reading } from './types';

export interface LibraryReading extends Reading {
  library: string;
}

type FaultReading = LibraryReading & { fault: Fault };

/** The characters that may be between a wrapper's words and the error that it wraps. */
const DEFAULT_REACH = 200;
/** The characters that may be between two issues of one message. */
const MAX_ISSUE_GAP = 12;
/** The characters that may be between a text that did not parse and the parser's words about it. */
const MAX_PARSER_GAP = 80;

function withoutUndefined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

function contextOf({ tool, subject, schemaName, remark, value, needsContext }: Context): Context {
  return withoutUndefined({ tool, subject, schemaName, remark, value, needsContext });
}

/** The fault of two readings that are parts of one message. */
function joinFaults(first: FaultReading, second: FaultReading): Fault | undefined {
  const [a, b, gap] = [first.fault, second.fault, second.start - first.end];
  if (a.kind === 'invalid-value' && b.kind === a.kind && first.library === second.library && gap <= MAX_ISSUE_GAP)
    return { ...a, issues: [...a.issues, ...b.issues] };
  if (a.kind === 'invalid-json' && b.kind === a.kind && !(a.symptom && b.symptom) && gap <= MAX_PARSER_GAP)
    return a.text && b.text ? undefined : { ...b, ...withoutUndefined(a) };
  return undefined;
}

function withFallbacks(readings: readonly LibraryReading[]): readonly LibraryReading[] {
  return readings.some(({ fault }) => fault) ? readings : readings.map((one) => ({ ...one, fault: one.fallback }));
}

/** Joins the parts of each message, and gives each the context of the wrappers around it. The innermost one wins. */
export function assemble(readings: readonly LibraryReading[], text: MessageText): ErrorMessage[] {
  const faults: FaultReading[] = [];
  let pending: Reading[] = [];
  for (const reading of withFallbacks(readings).toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const { fault, start, end, reach = DEFAULT_REACH } = reading;
    const last = faults.at(-1);
    if (!fault) {
      if (!reading.isAfterFault) pending.push(reading);
      else if (last && start - last.end <= reach) Object.assign(last, contextOf(reading), contextOf(last));
      continue;
    }
    const isInside = last !== undefined && start < last.end;
    // A validator's issue repeats its own words, and a quoted value may contain any text.
    if (isInside && (fault.kind !== 'invalid-json' || last.fault.kind !== fault.kind)) continue;
    const joined = last && (isInside || pending.length === 0) && joinFaults(last, { ...reading, fault });
    if (joined)
      Object.assign(last, contextOf(reading), contextOf(last), { fault: joined, end: Math.max(end, last.end) });
    else if (!isInside) faults.push({ ...reading, fault, ...inheritedContext(reading, pending) });
    pending = [];
  }
  return faults
    .filter(({ subject }) => subject !== 'unrelated')
    .map((reading) => {
      const { library, fault, start, end } = reading;
      const implied = reading.subject ? {} : impliedByFields(fault);
      return { ...contextOf(reading), library, fault, ...implied, place: { span: () => text.span(start, end) } };
    });
}

/** Each wrapper must reach the next one, or the fault. */
function inheritedContext(fault: Reading, wrappers: readonly Reading[]): Context {
  let context = contextOf(fault);
  let { start } = fault;
  for (const wrapper of wrappers.toReversed()) {
    if (start - wrapper.end > (wrapper.reach ?? DEFAULT_REACH)) continue;
    context = { ...contextOf(wrapper), ...context };
    start = wrapper.start;
  }
  return context;
}
