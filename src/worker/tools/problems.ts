import { groupByRule, describeIssues, severityOf } from '../../core/rules/definitions/target-rules';
import type { Severity } from '../../core/rules/finding';
import type { TargetIssue } from '../../core/schema/targets/target';
import { capitalize } from '../../core/text';

/** A rule of a target that a tool breaks. */
export interface TargetProblem {
  severity: Severity;
  message: string;
  evidence: string;
}

const EFFECTS = { rejected: 'Rejected', ignored: 'Silently ignored', discouraged: 'Known to cause trouble' };

export function targetProblems(issues: readonly TargetIssue[]): TargetProblem[] {
  return groupByRule(issues).map((group) => {
    const { rule } = group[0];
    return {
      severity: severityOf(rule),
      message: describeIssues(group).replace(/^(?:the|it)/, capitalize),
      evidence: `${EFFECTS[rule.effect ?? 'rejected']} · ${rule.confidence} confidence · ${rule.source}, ${rule.date}`,
    };
  });
}
