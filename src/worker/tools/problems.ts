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

const VERDICTS = { error: 'Rejected', warning: 'May be rejected', note: 'May be silently ignored' };

export function targetProblems(issues: readonly TargetIssue[]): TargetProblem[] {
  return groupByRule(issues).map((group) => {
    const { rule } = group[0];
    const severity = severityOf(rule);
    const verdict = rule.effect === 'discouraged' ? 'Known to cause trouble' : VERDICTS[severity];
    return {
      severity,
      message: `${verdict}: ${describeIssues(group)}`,
      evidence: `${capitalize(rule.confidence)} confidence · ${rule.source}, ${rule.date}`,
    };
  });
}
