import type { JsonNode } from '../../core/json/node';
import type { Range } from '../../core/json/passage';
import { toEdit, type Edit } from '../../core/panes/edit';
import type { PaneFinding } from '../../core/panes/findings';
import type { Severity } from '../../core/rules/finding';
import type { Mark } from '../marks';

/** Each costs a look-up in the text, and more help nobody. */
const MOST_FINDINGS = 1000;
const LONGEST_UNDERLINE = 200;

export interface FindingView {
  rule: string;
  severity: Severity;
  message: string;
  range?: Range;
  /** The broken keyword, by schema slot. */
  rules: (Range & { slot: number })[];
  mayHaveFix: boolean;
}

export interface FindingsView {
  findings: FindingView[];
  findingCount: number;
  marks: Mark[];
}

/** Underlining a whole object would hide the faults inside it, so a long one is marked by its opening bracket. */
function narrowed(text: string, { start, end }: Range): Range {
  const isLong = end - start > LONGEST_UNDERLINE || text.slice(start, end).includes('\n');
  return { start, end: isLong && /[{[]/.test(text.charAt(start)) ? start + 1 : end };
}

function rangeOfRule(rule: JsonNode): Range {
  const key = rule.keySpan();
  return rule.text.includes('\n') ? key : { start: key.start, end: rule.span().end };
}

export function viewFindings(text: string, all: readonly PaneFinding[]): FindingsView {
  const findings = all.slice(0, MOST_FINDINGS).map(({ rule, severity, message, place, rules = [], fix }) => ({
    rule,
    severity,
    message,
    range: place && narrowed(text, place.span()),
    rules: rules.map(({ slot, node }) => ({ slot, ...rangeOfRule(node) })),
    mayHaveFix: fix !== undefined,
  }));
  const marks = findings.flatMap(({ range, severity, message }) => (range ? { ...range, severity, message } : []));
  return { findings, findingCount: all.length, marks };
}

export async function editFor(text: string, finding: PaneFinding | undefined): Promise<Edit | undefined> {
  const fix = await finding?.fix?.();
  return fix && toEdit(text, finding!.mends!, fix);
}
