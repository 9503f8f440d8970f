import { byRule, describeViolations, severityOf } from '../../core/rules/definitions/target-rules';
import type { Severity } from '../../core/rules/finding';
import type { TargetIssue } from '../../core/schema/targets/target';

/** One rule of a target that is broken. */
export interface TargetProblem {
  severity: Severity;
  message: string;
  evidence: string;
}

const EFFECTS = { refused: 'Refused', ignored: 'Silently ignored', discouraged: 'Known to cause trouble' };

export function targetProblems(breaches: readonly TargetIssue[]): TargetProblem[] {
  return byRule(breaches).map((group) => {
    const { rule } = group[0]!;
    return {
      severity: severityOf(rule),
      message: describeViolations(group).replace(/^(?:the|it)/, (word) => word[0]!.toUpperCase() + word.slice(1)),
      evidence: `${EFFECTS[rule.effect ?? 'refused']} · ${rule.confidence} confidence · ${rule.source}, ${rule.date}`,
    };
  });
}
