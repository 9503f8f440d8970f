import { decodedContainer } from '../../json/embedded';
import type { Payload } from '../../json/payload';
import type { Call } from '../../run/run';
import type { CallChecks, Check } from '../checks';
import type { Finding } from '../finding';
import { VALUE_CAUSES } from '../explain/values/cause';
import { explainCheck, explainNumbers, type ValueRole, type ExplainOptions } from '../explain/values/explain';
import { findUndeclaredKeys } from '../explain/values/undeclared-keys';
import { declareEach, defineRules } from '../rule';

export { explainCheck, type ValueRole };

const SUBJECTS: ValueRole[] = ['arguments', 'output', 'answer'];
/** Trying a mend costs more than the check did. Past this many findings, it waits until the fix is opened. */
const MOST_TRIED = 500;

/** Whether there is nothing to say. Most checks are like that, and there can be 100,000 of them. */
function isQuiet(check: Check): boolean {
  if (check.state === 'unchecked') return !check.isPastLimit && !check.isUnsupported;
  return check.state === 'passed' && !check.badFormats && !isWide(check.value);
}

function hasStrangers({ state, value, schema }: Check): boolean {
  return state === 'passed' && findUndeclaredKeys(value!.node!, schema!).length > 0;
}

function isWide(value: Payload | undefined): boolean {
  return value?.node?.document.hasWideNumber === true;
}

function explained(check: Check, subject: ValueRole, owner: string, trial?: ExplainOptions): Finding[] {
  if (check.state === 'unchecked') {
    // The rules on definitions speak of a tool's broken schema, once for all its calls.
    if (isQuiet(check) && !(subject === 'answer' && check.rule)) return [];
    const what =
      subject === 'answer' ? 'The answer was' : `The ${subject} of ${owner} ${subject === 'output' ? 'was' : 'were'}`;
    const message = `${what} not checked. ${check.reason}`;
    return [
      {
        rule: `${subject}/not-checked`,
        severity: check.isUnsupported ? 'note' : 'warning',
        message,
        place: check.rule,
        schemaRule: check.rule,
      },
    ];
  }
  // A whole value that was encoded twice is told by the rules on syntax and on results.
  const whole = check.value?.node;
  if (!whole || decodedContainer(whole)) return [];
  return explainCheck(check, subject, owner, trial);
}

/** Arguments that pass `parameters` and fail `inputSchema` are told by the rules on hops. */
function ofArguments(
  { name, model, server, arguments: sent }: Call,
  { parameters, inputSchema }: CallChecks,
  isTried: boolean,
): Finding[] {
  const [first, second] = parameters.state === 'unchecked' ? [inputSchema, parameters] : [parameters, inputSchema];
  let findings = explained(first, 'arguments', name, {
    otherSchemas: second.schema && [second.schema],
    shouldTryFix: isTried,
  });
  if (second.state === 'unchecked') findings.push(...explained(second, 'arguments', name));
  else if (second.state === 'passed' && first.state === 'passed') {
    const told = new Set(findings.map(({ pointer }) => pointer));
    findings.push(...explained(second, 'arguments', name).filter(({ pointer }) => !told.has(pointer)));
  }
  if (first.state === 'unchecked' && isWide(sent)) findings.push(...explainNumbers(sent.node!, 'arguments'));
  // With both hops in the paste, it shows whether the host rounded anything.
  if (model && server) findings = findings.filter(({ rule }) => rule !== 'arguments/unsafe-integer');
  return findings;
}

const idsOf = <Name extends string>(names: readonly Name[]): `${ValueRole}/${Name}`[] =>
  SUBJECTS.flatMap((role) => names.map((name) => `${role}/${name}` as const));

export const values = defineRules<string>({
  phase: 'value',
  rules: {
    ...declareEach(idsOf(VALUE_CAUSES), { severity: 'error', explains: ['invalid-arguments'] }),
    ...declareEach(idsOf(['format', 'unsafe-integer', 'not-checked']), { severity: 'warning' }),
  },
  check({ checks, answerChecks }) {
    const findings: Finding[] = [];
    for (const [call, callChecks] of checks) {
      const { json, parameters, inputSchema, outputSchema } = callChecks;
      const isTried = findings.length < MOST_TRIED;
      const isPlain =
        isQuiet(parameters) && isQuiet(inputSchema) && !hasStrangers(parameters) && !hasStrangers(inputSchema);
      if (!isPlain || (json.state === 'passed' && isWide(call.arguments)))
        for (const finding of ofArguments(call, callChecks, isTried)) findings.push({ ...finding, call });
      if (isQuiet(outputSchema)) continue;
      for (const finding of explained(outputSchema, 'output', call.name, { shouldTryFix: isTried }))
        findings.push({ ...finding, call });
    }
    for (const [answer, check] of answerChecks)
      for (const finding of explained(check, 'answer', answer.schema.field)) findings.push({ ...finding, answer });
    return findings;
  },
});
