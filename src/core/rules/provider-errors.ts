import { lineWithPosition } from '../formats/errors/message';
import { findErrorTarget, type ErrorTarget } from '../formats/errors/target';
import type { CallStep, ErrorPosition, ModelRequest, ProviderError, ResultStep, Step } from '../formats/events';
import { LIMITS } from '../limits';
import type { Call, Exchange, Traffic } from '../run/run';
import { list, quote, shorten } from '../text';
import { andMore } from './explain/wording';
import { defineRules, type Problem } from './rule';

type ToolStep = CallStep | ResultStep;
type ErrorProblem = Problem<`provider-error/${'refused' | 'unresolved' | 'other'}`>;

const quoteError = (error: ProviderError, position?: ErrorPosition): string =>
  quote(lineWithPosition(error, position), 400);

/** The requests that an error may be about, the most likely first. People also paste the error above its request. */
function requestsAround(exchanges: readonly Exchange[], index: number): ModelRequest[] {
  const own = exchanges[index]?.request;
  if (own?.isFullBody) return [own];
  const others = [exchanges[index - 1], exchanges[index + 1]].filter((other) => other?.replies.length === 0);
  return [own, ...others.map((other) => other?.request)].filter((request) => request !== undefined);
}

/** The calls and results among the steps, and those of them whose id the error quotes. */
function toolSteps(steps: readonly Step[], { message }: ProviderError): { all: ToolStep[]; quoted: ToolStep[] } {
  const all = steps.filter((step) => step.type !== 'text');
  const tokens = new Set(message.match(/[\w-]+/g));
  return { all, quoted: all.filter(({ id }) => id !== undefined && id.length > 3 && tokens.has(id)) };
}

function callOf({ calls }: Traffic, step: ToolStep): Call | undefined {
  return calls.findLast(
    ({ id, model }) => model?.step === step || model?.result === step || (id !== undefined && id === step.id),
  );
}

function describeStep(run: Traffic, step: ToolStep): string {
  const name = step.name ?? callOf(run, step)?.name;
  const label = name !== undefined && step.id !== undefined ? `${name} (${step.id})` : (name ?? step.id ?? 'a tool');
  return `the ${step.type} of ${shorten(label, 160)}`;
}

function rejected(run: Traffic, error: ProviderError, target: ErrorTarget, position?: ErrorPosition): ErrorProblem {
  const { node, tool, steps } = target;
  const { all, quoted } = toolSteps(steps, error);
  const named = quoted.length > 0 ? quoted : all;
  const what = tool
    ? `the tool ${shorten(tool.name, 130)}`
    : list(named.slice(0, 3).map((step) => describeStep(run, step)));
  const where = position ? `, which it calls ${shorten(position.path, 200)}` : '';
  const [first] = named;
  return {
    rule: 'provider-error/refused',
    // An error that involves no tool is a warning, like `provider-error/other`.
    severity: what ? undefined : 'warning',
    message: `The provider rejected ${what || 'a message with no call or result in it'}${where}: ${quoteError(error, position)}`,
    tool: tool?.name ?? first?.name,
    call: first && callOf(run, first),
    place: first && named.length < all.length ? first.node : node,
  };
}

function unresolved(error: ProviderError, position: ErrorPosition, hasRequest: boolean): ErrorProblem {
  const [item, array] = position.isDefinition ? ['tool', 'tools array'] : ['message', 'messages'];
  const advice = hasRequest
    ? `The pasted request has no such ${item}. Paste the body exactly as the provider got it, after any gateway, to see which it is.`
    : `Paste the request body, or its ${array}, beside the error to see which ${item} that is.`;
  const message = `The provider rejected ${shorten(position.path, 200)}: ${quoteError(error, position)} ${advice}`;
  return { rule: 'provider-error/unresolved', message, place: error.place };
}

function explainError(run: Traffic, error: ProviderError, requests: ModelRequest[]): ErrorProblem[] {
  const positions = error.positions.slice(0, LIMITS.errorPositions);
  const located = positions.flatMap((position) => {
    const [target] = requests.flatMap((request) => findErrorTarget(request, error, position) ?? []);
    return target ? rejected(run, error, target, position) : [];
  });
  const last = located.at(-1);
  if (last) {
    last.message += andMore(error.positions.length - positions.length, 'position');
    return located;
  }
  const steps = requests.flatMap((request) => request.steps);
  const { quoted } = toolSteps(steps, error);
  if (quoted[0]) return [rejected(run, error, { node: quoted[0].node, steps: quoted })];
  if (positions[0]) return [unresolved(error, positions[0], requests.length > 0)];
  const output = error.generation ? ` The model wrote ${quote(error.generation, 300)}.` : '';
  const advice = requests.length === 0 ? ' Paste the request body beside the error to have it checked.' : '';
  const message = `The provider answered with an error: ${quoteError(error)}${output}${advice}`;
  return [{ rule: 'provider-error/other', message, place: error.place }];
}

export const providerErrors = defineRules({
  phase: 'provider-error',
  rules: {
    'provider-error/refused': { severity: 'error' },
    'provider-error/unresolved': { severity: 'error' },
    'provider-error/other': { severity: 'warning' },
  },
  *check(run) {
    // Clients retry, and loggers print one error at several levels.
    const seen = new Set();
    for (const [index, { error }] of run.exchanges.entries()) {
      if (!error || seen.has(error.message)) continue;
      seen.add(error.message);
      for (const problem of explainError(run, error, requestsAround(run.exchanges, index)))
        yield { ...problem, providerError: error };
    }
  },
});
