import { groupBy } from '../collections';
import type { ReportedFinding } from '../report';
import { describeTotals } from '../rules/totals';
import { list } from '../text';
import { failureReasons, type FailOn } from './fail-on';
import { element, type Markup } from './markup';
import { callKey, formatLocation, type CallResult, type RunResults } from './results';

interface TestCase {
  name: string;
  classname: string;
  /** The name of the element that says why it did not pass. */
  state?: 'failure' | 'error' | 'skipped';
  type?: string;
  message?: string;
  details?: string;
}

/** One reason why a test case may not pass. `kind` is compared with `--fail-on`. */
interface Problem {
  kind: FailOn | 'note';
  type: string;
  message: string;
  place?: string;
}

function problemsOf(findings: ReportedFinding[] = [], calls: CallResult[] = []): Problem[] {
  const problems = findings.map((finding): Problem => {
    const { severity: kind, rule: type, message } = finding;
    return { kind, type, message, place: formatLocation(finding) };
  });
  for (const { tool, outcome, verdict } of calls) {
    if (outcome === 'failed') problems.push({ kind: 'failed', type: 'failed', message: `${tool} failed at the tool.` });
    if (verdict === 'unchecked')
      problems.push({ kind: 'unchecked', type: 'unchecked', message: `The arguments of ${tool} were not checked.` });
  }
  return problems;
}

function testCase(name: string, classname: string, problems: Problem[], failOn: readonly FailOn[]): TestCase {
  const details = problems
    .map(({ kind, type, message, place }) => `${kind}: ${message}${place === undefined ? '' : `\n  ${place}  ${type}`}`)
    .join('\n');
  const cause =
    problems.find(({ kind }) => kind === 'error') ?? problems.find(({ kind }) => failOn.some((on) => on === kind));
  if (cause) return { name, classname, state: 'failure', type: cause.type, message: cause.message, details };
  return { name, classname, state: problems.some(({ kind }) => kind === 'unchecked') ? 'skipped' : undefined, details };
}

/** For one conversation, a case for each call. For many, a case for each conversation. */
function trafficCases(results: RunResults, failOn: readonly FailOn[]): TestCase[] {
  const { calls, conversations, findings, totals } = results;
  const isByCall = totals.conversations <= 1;
  const findingsOf = groupBy(findings, isByCall ? callKey : ({ conversation }) => conversation);
  const callsOf = groupBy(calls, ({ conversation }) => conversation);
  const cases = isByCall
    ? calls.map((call, index) => {
        const problems = problemsOf(findingsOf.get(callKey(call)), [call]);
        return testCase(`${index + 1}. ${call.tool}`, conversations[0]?.source ?? 'callbench', problems, failOn);
      })
    : conversations.map(({ label, source = 'callbench' }, index) =>
        testCase(label, source, problemsOf(findingsOf.get(index), callsOf.get(index)), failOn),
      );
  const others = findingsOf.get(undefined);
  return others ? [...cases, testCase('Other findings', 'callbench', problemsOf(others), failOn)] : cases;
}

function testCases(results: RunResults, failOn: readonly FailOn[]): TestCase[] {
  const { sources, totals } = results;
  const cases = trafficCases(results, failOn);
  for (const { name, description, isUnreadable } of sources)
    if (isUnreadable) cases.push({ name: 'Read the file', classname: name, state: 'error', message: description });
  // The report must agree with the exit status, and CI servers reject a report that has no test.
  const reasons = failureReasons(totals, failOn);
  const whole = { name: 'Whole run', classname: 'callbench', details: describeTotals(totals) };
  if (reasons.length > 0 && !cases.some(({ state }) => state === 'failure'))
    cases.push({ ...whole, state: 'failure', message: list(reasons) });
  return cases.length > 0 ? cases : [{ ...whole, state: 'skipped' }];
}

function caseElement({ name, classname, state, type, message, details }: TestCase): Markup {
  const body =
    state === 'failure' || state === 'error'
      ? element(state, { type, message }, details ?? message)
      : [state && element(state, {}), details && element('system-out', {}, details)];
  return element('testcase', { name, classname }, body);
}

/** JUnit XML, as Jenkins and GitLab read it. */
export function writeJunit(results: RunResults, failOn: readonly FailOn[]): string {
  const cases = testCases(results, failOn);
  const countOf = (wanted: TestCase['state']): number => cases.filter(({ state }) => state === wanted).length;
  const counts = { name: 'callbench', tests: cases.length, failures: countOf('failure'), errors: countOf('error') };
  const suite = element(
    'testsuite',
    { ...counts, skipped: countOf('skipped') },
    cases.map((item) => ['\n', caseElement(item)]),
    '\n',
    element('system-out', {}, describeTotals(results.totals)),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', counts, '\n', suite, '\n').text}`;
}
