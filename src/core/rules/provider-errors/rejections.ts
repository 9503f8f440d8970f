import type { ModelRequest } from '../../formats/events';
import type { ProviderError, StatedCause } from '../../formats/errors/provider-error';
import type { Exchange, Traffic } from '../../run/run';
import { quote, shorten } from '../../text';
import { REJECTION_RULES } from '../explain/target-rule-ids';
import { declareEach, defineRules, type Problem } from '../rule';
import { explainCause } from './causes';
import { locateError, quoteError } from './positions';
import { REQUEST_RULES } from '../explain/request-causes';

export const ERROR_RULES = [
  'provider-error/refused',
  'provider-error/unresolved',
  'provider-error/other',
  ...REQUEST_RULES,
  ...REJECTION_RULES,
] as const;

type ErrorProblem = Problem<(typeof ERROR_RULES)[number]>;

/** The requests that an error may be about, the most likely first. People also paste the error above its request. */
function requestsAround(exchanges: readonly Exchange[], index: number): ModelRequest[] {
  const own = exchanges[index]?.request;
  if (own?.isFullBody) return [own];
  const others = [exchanges[index - 1], exchanges[index + 1]].filter((other) => other?.replies.length === 0);
  return [own, ...others.map((other) => other?.request)].filter((request) => request !== undefined);
}

export const ruleWithoutCause = ({ positions }: ProviderError): ErrorProblem['rule'] =>
  positions.length > 0 ? 'provider-error/unresolved' : 'provider-error/other';

function unknownCause(error: ProviderError, hasRequest: boolean): ErrorProblem {
  const [rule, [position], { place }] = [ruleWithoutCause(error), error.positions, error];
  if (!position) {
    const output = error.generation ? ` The model wrote ${quote(error.generation, 300)}.` : '';
    const isAboutTools = !hasRequest && error.problems.has('tools');
    const advice = isAboutTools ? ' Paste the tool definitions or the request beside it to have them checked.' : '';
    // With no request and no known wording, it may be the error of any other HTTP service.
    const severity = hasRequest || isAboutTools || error.provider ? undefined : 'warning';
    return {
      rule,
      severity,
      message: `The provider answered with an error: ${quoteError(error)}${output}${advice}`,
      place,
    };
  }
  const [item, array] = position.isDefinition ? ['tool', 'tools array'] : ['message', 'messages'];
  const advice = hasRequest
    ? `The pasted request has no such ${item}. Paste the body exactly as the provider got it, after any gateway, to see which it is.`
    : `Paste the request body, or its ${array}, beside the error to see which ${item} that is.`;
  const message = `The provider rejected ${shorten(position.path, 200)}: ${quoteError(error, position)} ${advice}`;
  return { rule, message, place };
}

function knownCause(run: Traffic, error: ProviderError, stated: StatedCause): ErrorProblem {
  const { rule = ruleWithoutCause(error), message } = explainCause(stated, error, run.tools);
  return { rule, message, tool: error.toolName, place: error.place };
}

function explainError(run: Traffic, error: ProviderError, requests: ModelRequest[]): ErrorProblem[] {
  const located = locateError(run, error, requests);
  const [first] = located;
  const [stated] = error.causes;
  if (first && stated && error.causes.length === 1) first.message += ` ${explainCause(stated, error, []).advice}`;
  if (first) return located;
  return stated ? error.causes.map((one) => knownCause(run, error, one)) : [unknownCause(error, requests.length > 0)];
}

/** A reply that was copied without its response does not show that a request was sent. */
function isServed({ request, replies, error }: Exchange): boolean {
  return (
    !error && replies.some(({ isExcerpt, stop }) => stop?.kind !== 'failed' && (!isExcerpt || request?.isFullBody))
  );
}

/** Requests that a provider rejected. A known cause is reported under the rule that would find it in the request. */
export const providerErrors = defineRules({
  phase: 'provider-error',
  rules: {
    ...declareEach(ERROR_RULES, { severity: 'error' }),
    'provider-error/other': { severity: 'error', onlyQuotesError: true },
    'provider-error/unresolved': { severity: 'error', onlyQuotesError: true },
  },
  *check(run) {
    const { exchanges } = run;
    if (!exchanges.some(({ error }) => error)) return;
    const lastServed = exchanges.findLastIndex(isServed);
    const unrecovered = new Set(exchanges.slice(lastServed + 1).map(({ error }) => error?.message));
    // Clients retry, and loggers print one error at several levels.
    const seen = new Set<string>();
    for (const [index, { error }] of exchanges.entries()) {
      if (!error || seen.has(error.message)) continue;
      seen.add(error.message);
      for (const problem of explainError(run, error, requestsAround(exchanges, index))) {
        const retried = { severity: 'warning', message: `${problem.message} A later request succeeded.` } as const;
        yield { ...problem, ...(!unrecovered.has(error.message) && retried), providerError: error };
      }
    }
  },
});
