import { UNNAMED, type CallStep, type ModelReply, type ToolChoice } from '../../formats/events';
import { toolKey } from '../../run/catalog';
import type { Call, Exchange } from '../../run/run';
import { nearestName } from '../../schema/nearest-name';
import { count, list, quote } from '../../text';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';

export function* choiceBreaches(choice: ToolChoice, reply: ModelReply, calls: readonly Call[]): Generator<Finding> {
  const { mode, names, single, node } = choice;
  const breach = (message: string, retry: string, call?: Call): Finding => ({
    rule: 'conversation/tool-choice',
    severity: 'warning',
    message: `${message} Some servers ignore the setting.`,
    retry,
    call,
    place: call?.model?.step.node ?? node,
    schemaRule: node,
  });
  const allowed = names?.length ? list(names, 'or') : undefined;
  const isAllowed = ({ name, scope }: CallStep): boolean =>
    !allowed || name === UNNAMED || node.hasGap() || names!.some((one) => one === name || one === `${scope}.${name}`);
  for (const call of calls) {
    if (mode === 'none')
      yield breach(
        `The model called ${describeCall(call)}, although tool_choice is none.`,
        'Answer without calling a tool.',
        call,
      );
    else if (!isAllowed(call.model!.step))
      yield breach(
        `The model called ${describeCall(call)}, although tool_choice allows only ${allowed}.`,
        `Call ${allowed} instead.`,
        call,
      );
  }
  if (single && mode !== 'none' && calls.length > 1) {
    const made = `${count(calls.length, 'call')} in one reply, ${list(calls.map(describeCall))}`;
    yield breach(
      `The model made ${made}, although the request turns parallel tool calls off.`,
      'Make one call at a time.',
      calls[1],
    );
  }
  if (
    mode === 'required' &&
    reply.stop?.kind === 'finished' &&
    !reply.hasGap &&
    !reply.steps.some(({ type }) => type === 'call')
  ) {
    const wanted = allowed ? `a call of ${allowed}` : 'a call';
    yield breach(`The model called no tool, although tool_choice requires ${wanted}.`, `Answer with ${wanted}.`);
  }
}

export function* unknownChoice({ request, toolSet, replies: served }: Exchange): Generator<Finding> {
  const { toolChoice, tools, isFullBody } = request ?? {};
  if (!toolChoice?.names || !isFullBody || !tools || !toolSet?.isComplete || served.length > 0) return;
  const offered = tools.flatMap((tool) => [tool.name, toolKey(tool)]);
  const name = toolChoice.names.find((one) => !offered.includes(one));
  if (name === undefined) return;
  const nearest = nearestName(name, offered);
  const message = `tool_choice names ${quote(name, 130)}, which is not among the request's tools. ${nearest ? `The nearest name is ${nearest}.` : 'Add the tool, or choose another.'}`;
  yield { rule: 'conversation/tool-choice', severity: 'warning', message, place: toolChoice.node };
}
