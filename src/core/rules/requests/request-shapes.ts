import { FORMAT_BY_ID } from '../../formats';
import type { RequestRule } from '../../formats/common/request-rule';
import { findMismatch, type RequestMismatch } from '../../formats/common/shape';
import { isWithin } from '../../formats/errors/target';
import type { ModelRequest } from '../../formats/events';
import { isObject } from '../../json/value';
import { isShortened } from '../../run/pairing';
import type { Exchange, Traffic } from '../../run/run';
import { shorten } from '../../text';
import type { CheckedTraffic } from '../checks';
import { hostOf, modelOf } from '../explain/destination';
import { REQUEST_CAUSES, REQUEST_RULES } from '../explain/request-causes';
import { callOf, describeStep } from '../explain/steps';
import { andMore } from '../explain/wording';
import { declareEach, defineRules, type Problem } from '../rule';
import { rejectersOf, type Rejecter } from './applicability';

type RequestProblem = Problem<(typeof REQUEST_RULES)[number]>;

const isAccepted = ({ replies, error }: Exchange): boolean => !error && replies.some(({ isExcerpt }) => !isExcerpt);

function findMismatches({ select, expect, cause }: RequestRule, request: ModelRequest): RequestMismatch[] {
  const mismatches: RequestMismatch[] = [];
  for (const node of select(request)) {
    const mismatch: RequestMismatch | undefined =
      typeof expect === 'string' ? [node, expect] : findMismatch(node, expect);
    if (!mismatch || mismatch[0].hasGap()) continue;
    if (cause !== 'invalid-id' || !isShortened(mismatch[0].text)) mismatches.push(mismatch);
  }
  return mismatches;
}

/** Whether the same server and model accepted another request that violates the rule. */
function isTolerated(rule: RequestRule, request: ModelRequest, exchanges: readonly Exchange[]): boolean {
  const addressOf = (one: ModelRequest): string => `${one.format} ${hostOf(one.envelope)} ${modelOf(one)}`;
  const address = addressOf(request);
  const accepted = exchanges.findLast(
    (other) => other.request && isAccepted(other) && addressOf(other.request) === address,
  );
  return accepted?.request !== undefined && findMismatches(rule, accepted.request).length > 0;
}

/** Arguments that are not an object have a finding already if they were validated against a schema. */
function isReportedAsValue({ checks }: CheckedTraffic, { cause, call }: Omit<RequestProblem, 'rule'>): boolean {
  if (cause !== 'history-arguments' || !call?.arguments.node || isObject(call.arguments.node.value)) return false;
  return checks.get(call)?.parameters.state === 'failed';
}

function toProblem(
  run: Traffic,
  request: ModelRequest,
  rule: RequestRule,
  { name, severity }: Rejecter,
  [node, problem]: RequestMismatch,
): Omit<RequestProblem, 'rule'> {
  const isBody = node.value === request.node.value;
  const step = isBody
    ? undefined
    : request.steps
        .filter((one) => one.type !== 'text')
        .find((one) => isWithin(node, one.node) || isWithin(one.node, node));
  const subject = isBody ? 'it' : shorten(node.pointerIn(request.node), 200);
  const owner = step ? `in ${describeStep(run, step)}, ` : '';
  return {
    severity,
    message: `${name} ${severity === 'error' ? 'rejects' : 'may reject'} the request: ${owner}${subject} ${problem}`,
    call: step && callOf(run, step),
    tool: step?.name,
    // Only the arguments can have a finding of their own with the same cause.
    part: rule.cause === 'history-arguments' ? 'arguments' : undefined,
    place: node,
    cause: rule.cause,
  };
}

/** Checks requests against the rules of their format. Requests repeat their history, so each rule reports once. */
export const requestShapes = defineRules({
  phase: 'conversation',
  rules: declareEach(REQUEST_RULES, { severity: 'error' }),
  *check(run) {
    let done: Set<RequestRule> | undefined;
    for (const exchange of run.exchanges) {
      const { request, origin, error } = exchange;
      if (!request || isAccepted(exchange) || request.envelope.isDump || request.isExcerpt || origin?.transcript)
        continue;
      const rejecterOf = rejectersOf(request, exchange);
      for (const rule of FORMAT_BY_ID[request.format].requestRules ?? []) {
        const rejecter = !done?.has(rule) && rejecterOf(rule);
        if (!rejecter) continue;
        const [first, ...others] = findMismatches(rule, request);
        const id = REQUEST_CAUSES[rule.cause].rule;
        if (!first || !id) continue;
        (done ??= new Set()).add(rule);
        if (!error && isTolerated(rule, request, run.exchanges)) continue;
        const problem = toProblem(run, request, rule, rejecter, first);
        if (isReportedAsValue(run, problem)) continue;
        const message = `${problem.message}${andMore(others.length, 'place')}. ${rule.advice}`;
        yield { ...problem, rule: id, message, otherPlaces: others.map(([node]) => node) };
      }
    }
  },
});
