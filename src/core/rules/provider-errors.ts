import { lineWithPosition } from '../formats/errors/message';
import { findErrorTarget, type ErrorTarget } from '../formats/errors/target';
import type { CallStep, ErrorPosition, ModelRequest, ProviderError, ResultStep, Step } from '../formats/events';
import type { Call, Exchange, Run } from '../run/run';
import { list, quote, shorten } from '../text';
import type { Finding } from './finding';
import { defineRules } from './rule';

/** Google lists every fault of a request, which can be hundreds. */
const MOST_POSITIONS = 20;

type ToolStep = CallStep | ResultStep;

/** The line of the provider's message that speaks of the position. */
function words(error: ProviderError, position?: ErrorPosition): string {
  return quote(lineWithPosition(error, position), 400);
}

/** The requests that an error may be about, likeliest first. People also paste the error above its request. */
function requestsAround(exchanges: readonly Exchange[], index: number): ModelRequest[] {
  const own = exchanges[index]!.request;
  if (own?.isFullBody) return [own];
  const others = [exchanges[index - 1], exchanges[index + 1]].filter((other) => other?.replies.length === 0);
  return [own, ...others.map((other) => other!.request)].filter((request) => request !== undefined);
}

/** The calls and results among the steps, or only those whose id the error quotes. */
function toolSteps(steps: readonly Step[], { message }: ProviderError): { all: ToolStep[]; quoted: ToolStep[] } {
  const all = steps.filter((step) => step.type !== 'text');
  const tokens = new Set(message.match(/[\w-]+/g));
  return { all, quoted: all.filter(({ id }) => id !== undefined && id.length > 3 && tokens.has(id)) };
}

function callOf({ calls }: Run, step: ToolStep): Call | undefined {
  return calls.findLast(
    ({ id, model }) => model?.step === step || model?.result === step || (id !== undefined && id === step.id),
  );
}

function describeStep(run: Run, step: ToolStep): string {
  const name = step.name ?? callOf(run, step)?.name;
  const label = name !== undefined && step.id !== undefined ? `${name} (${step.id})` : (name ?? step.id ?? 'a tool');
  return `the ${step.type} of ${shorten(label, 160)}`;
}

function refused(
  run: Run,
  error: ProviderError,
  { node, tool, steps }: ErrorTarget,
  position?: ErrorPosition,
): Finding {
  const { all, quoted } = toolSteps(steps, error);
  const meant = quoted.length > 0 ? quoted : all;
  const subject = tool
    ? `the tool ${shorten(tool.name, 130)}`
    : list(meant.slice(0, 3).map((step) => describeStep(run, step)));
  const where = position ? `, which it calls ${shorten(position.path, 200)}` : '';
  const [first] = meant;
  return {
    rule: 'provider-error/refused',
    // Like any other error of the provider's, where no tool is involved.
    severity: subject ? 'error' : 'warning',
    message: `The provider refused ${subject || 'a message with no call or result in it'}${where}: ${words(error, position)}`,
    tool: tool?.name ?? first?.name,
    call: first && callOf(run, first),
    place: meant.length < all.length ? first!.node : node,
  };
}

function unresolved(error: ProviderError, position: ErrorPosition, hasRequest: boolean): Finding {
  const [thing, part] = position.isDefinition ? ['tool', 'tools array'] : ['message', 'messages'];
  const advice = hasRequest
    ? `The pasted request has no such ${thing}. Paste the body exactly as the provider got it, after any gateway, to see which it is.`
    : `Paste the request body, or its ${part}, beside the error to see which ${thing} that is.`;
  const message = `The provider refused ${shorten(position.path, 200)}: ${words(error, position)} ${advice}`;
  return { rule: 'provider-error/unresolved', severity: 'error', message, place: error.place };
}

function* explain(run: Run, error: ProviderError, requests: ModelRequest[]): Generator<Finding> {
  const missed: ErrorPosition[] = [];
  for (const position of error.positions.slice(0, MOST_POSITIONS)) {
    const [target] = requests.flatMap((request) => findErrorTarget(request, error, position) ?? []);
    if (target) yield refused(run, error, target, position);
    else missed.push(position);
  }
  if (missed.length < error.positions.length) return;
  const { quoted } = toolSteps(
    requests.flatMap(({ steps }) => steps),
    error,
  );
  if (quoted[0]) yield refused(run, error, { node: quoted[0].node, steps: quoted });
  else if (missed[0]) yield unresolved(error, missed[0], requests.length > 0);
  else {
    const wrote = error.generation ? ` The model wrote ${quote(error.generation, 300)}.` : '';
    const advice = requests.length === 0 ? ' Paste the request body beside the error to have it checked.' : '';
    const message = `The provider answered with an error: ${words(error)}${wrote}${advice}`;
    yield { rule: 'provider-error/other', severity: 'warning', message, place: error.place };
  }
}

export const providerErrors = defineRules<string>({
  phase: 'provider-error',
  rules: {
    'provider-error/refused': { severity: 'error' },
    'provider-error/unresolved': { severity: 'error' },
    'provider-error/other': { severity: 'warning' },
  },
  *check(run) {
    // Clients retry, and loggers print one error at several levels.
    const seen = new Set<string>();
    for (const [index, { error }] of run.exchanges.entries()) {
      if (!error || seen.has(error.message)) continue;
      seen.add(error.message);
      for (const finding of explain(run, error, requestsAround(run.exchanges, index)))
        yield { ...finding, providerError: error };
    }
  },
});
