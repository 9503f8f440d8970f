import type { JsonNode } from '../../core/json/node';
import type { Range } from '../../core/json/passage';
import { toTextEdit, type TextEdit } from '../../core/panes/edit';
import type { PaneFinding } from '../../core/panes/findings';
import type { Severity } from '../../core/rules/finding';
import type { Mark } from '../marks';

/** Each costs a look-up in the text, and more help nobody. */
const MOST_FINDINGS = 1000;
const MOST_OTHER_PLACES = 1000;
const LONGEST_UNDERLINE = 200;

export interface FindingView {
  rule: string;
  severity: Severity;
  message: string;
  /** Several where equal faults were grouped. */
  places: Range[];
  /** The broken keyword, by schema slot. */
  rules: (Range & { slot: number })[];
  mayHaveFix: boolean;
}

export interface FindingsView {
  findings: FindingView[];
  findingCount: number;
  marks: Mark[];
  mayFixAll: boolean;
}

/** The fix of one finding, by its index, or all fixes at once. */
export type FixId = number | 'all';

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
  let spare = MOST_OTHER_PLACES;
  const findings = all.slice(0, MOST_FINDINGS).map((finding): FindingView => {
    const { rule, severity, message, place, otherPlaces = [], rules = [], fix } = finding;
    const others = otherPlaces.slice(0, spare);
    spare -= others.length;
    return {
      rule,
      severity,
      message,
      places: (place ? [place, ...others] : []).map((one) => narrowed(text, one.span())),
      rules: rules.map(({ slot, node }) => ({ slot, ...rangeOfRule(node) })),
      mayHaveFix: fix !== undefined,
    };
  });
  const marks = findings.flatMap(({ places, severity, message }) =>
    places.map((range) => ({ ...range, severity, message })),
  );
  return { findings, findingCount: all.length, marks, mayFixAll: all.some(({ fixAll }) => fixAll) };
}

export async function editFor(text: string, all: readonly PaneFinding[], which: FixId): Promise<TextEdit | undefined> {
  // The last is of the later schema, which is the stricter where two differ.
  const finding = which === 'all' ? all.findLast(({ fixAll }) => fixAll) : all[which];
  const fix = await (which === 'all' ? finding?.fixAll?.() : finding?.fix?.());
  return fix && toTextEdit(text, finding!.fixTarget!, fix);
}
