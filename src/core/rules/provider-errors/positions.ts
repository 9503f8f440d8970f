import { lineWithPosition } from '../../formats/errors/message';
import { findErrorTarget, type ErrorTarget } from '../../formats/errors/target';
import type { ModelRequest, Step } from '../../formats/events';
import type { ErrorPosition, ProviderError } from '../../formats/errors/provider-error';
import { LIMITS } from '../../limits';
import type { Traffic } from '../../run/run';
import { list, quote, shorten } from '../../text';
import { callOf, describeStep, type ToolStep } from '../explain/steps';
import { andMore } from '../explain/wording';
import type { Problem } from '../rule';

type ErrorProblem = Problem<'provider-error/refused'>;

export const quoteError = (error: ProviderError, position?: ErrorPosition): string =>
  quote(lineWithPosition(error, position), 400);

/** The calls and results among the steps, and those of them whose id the error quotes. */
function toolSteps(steps: readonly Step[], { message }: ProviderError): { all: ToolStep[]; quoted: ToolStep[] } {
  const all = steps.filter((step) => step.type !== 'text');
  const tokens = new Set(message.match(/[\w-]+/g));
  return { all, quoted: all.filter(({ id }) => id !== undefined && id.length > 3 && tokens.has(id)) };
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
    message: `The provider rejected ${what || 'a message with no call or result in it'}${where}: ${quoteError(error, position)}`,
    tool: tool?.name ?? first?.name,
    call: first && callOf(run, first),
    place: first && named.length < all.length ? first.node : node,
  };
}

/** The tools, calls and results in the requests that an error names by position or by id. */
export function locateError(run: Traffic, error: ProviderError, requests: ModelRequest[]): ErrorProblem[] {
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
  return quoted[0] ? [rejected(run, error, { node: quoted[0].node, steps: quoted })] : [];
}
