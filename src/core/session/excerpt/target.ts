import { stringify } from '../../json/exact';
import type { Analysis } from '../../rules/analysis';
import type { Check } from '../../rules/checks';
import type { Finding } from '../../rules/finding';
import type { Answer, Call } from '../../run/run';
import { conversationRow, RUN_ROW } from '../row-id';

/** The call or Structured Output answer that an excerpt must reproduce. */
export type ExcerptTarget = Call | Answer;

export const isCall = (target: ExcerptTarget): target is Call => 'arguments' in target;

/** In the order of the call list's rows. */
export const targetsOf = ({ calls, textCalls, answers, builtinCalls }: Analysis): ExcerptTarget[] => [
  ...calls,
  ...answers,
  ...builtinCalls,
  ...textCalls,
];

/** A comparable summary of the target's check states, rule ids and severities. It ignores message texts. */
export function verdictSignature({ checks, answerChecks, findingsOf }: Analysis, target: ExcerptTarget): string {
  const results = isCall(target) ? (Object.values(checks.get(target) ?? {}) as Check[]) : [answerChecks.get(target)];
  const findings = findingsOf.get(target) ?? [];
  return stringify([results.map((check) => check?.state), findings.map(({ rule, severity }) => [rule, severity])]);
}

const identityOf = (target: ExcerptTarget): string =>
  stringify(isCall(target) && [target.name, target.id, !target.model, !target.server, !target.model?.step.fragments]);
const payloadOf = (target: ExcerptTarget): Call['arguments'] => (isCall(target) ? target.arguments : target.text);

/** What an excerpt is about, as one analysis has it. */
export interface Subject {
  analysis: Analysis;
  /** Undefined if the excerpt is about findings that have no call, such as an error message. */
  target?: ExcerptTarget;
  findings: Finding[];
}

const isProblem = ({ severity }: Finding): boolean => severity !== 'note';
const messageOf = ({ rule, severity, message, pointer }: Finding): string =>
  stringify([rule, severity, message, pointer]);

/** The call or answer of a row, or else its errors and warnings. Undefined if it has neither. */
export function subjectOfRow(analysis: Analysis, row: number): Subject | undefined {
  const target = targetsOf(analysis)[row];
  const findings = analysis.findingsOf.get(target) ?? [];
  if (target) return { analysis, target, findings };
  const isInRow = ({ conversation }: Finding): boolean =>
    row === (conversation === undefined || analysis.conversations.length < 2 ? RUN_ROW : conversationRow(conversation));
  const problems = findings.filter((finding) => isProblem(finding) && isInRow(finding));
  return problems.length > 0 ? { analysis, findings: problems } : undefined;
}

/** Returns a function that finds the subject in another analysis, with the same value, verdicts and messages. */
export function createSubjectFinder(subject: Subject): (analysis: Analysis) => Subject | undefined {
  const { target } = subject;
  if (!target) {
    const messages = new Set(subject.findings.map(messageOf));
    return (analysis) => {
      const findings = analysis.findingsOf.get(undefined)?.filter((finding) => messages.has(messageOf(finding))) ?? [];
      return new Set(findings.map(messageOf)).size === messages.size ? { analysis, findings } : undefined;
    };
  }
  const resultsOf = (analysis: Analysis, item: ExcerptTarget): string =>
    verdictSignature(analysis, item) + stringify(analysis.findingsOf.get(item)?.map(messageOf));
  const [identity, results] = [identityOf(target), resultsOf(subject.analysis, target)];
  return (analysis) => {
    const match = targetsOf(analysis).find(
      (other) =>
        identityOf(other) === identity &&
        payloadOf(other).equals(payloadOf(target)) &&
        resultsOf(analysis, other) === results,
    );
    return match && { analysis, target: match, findings: analysis.findingsOf.get(match) ?? [] };
  };
}

/** The errors and warnings that are not about the subject. */
export function otherFindings({ analysis, findings }: Subject): Finding[] {
  const own = new Set(findings);
  return analysis.findings.filter((finding) => isProblem(finding) && !own.has(finding));
}
