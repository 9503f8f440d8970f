import { UNNAMED, type CallStep, type ToolChoice } from '../../formats/events';
import { toolKey } from '../../run/catalog';
import type { Exchange } from '../../run/run';
import { nearestName } from '../../schema/nearest-name';
import { count, list, quote } from '../../text';
import { describeCall } from '../explain/wording';
import { defineRules, type Problem } from '../rule';
import { hasCallStep, repliesOf, type ModelCall, type ReplyWithCalls } from './replies';

const rule = 'conversation/tool-choice';

function* checkReply(
  choice: ToolChoice,
  { reply, calls, hasTextCall }: ReplyWithCalls,
): Generator<Problem<typeof rule>> {
  const { mode, names = [], single, node } = choice;
  const problem = (message: string, retry: string, call?: ModelCall): Problem<typeof rule> => ({
    rule,
    message: `${message} Some servers ignore the setting.`,
    retry,
    call,
    scope: reply,
    place: call?.model.step.node ?? node,
    schemaRule: node,
  });
  const allowed = names.length > 0 ? list(names, 'or') : undefined;
  const isAllowed = ({ name, scope }: CallStep): boolean =>
    !allowed || name === UNNAMED || node.hasGap() || names.includes(name) || names.includes(`${scope}.${name}`);
  for (const call of calls) {
    if (mode !== 'none' && isAllowed(call.model.step)) continue;
    const opening = `The model called ${describeCall(call)}, although tool_choice`;
    if (mode === 'none') yield problem(`${opening} is none.`, 'Answer without calling a tool.', call);
    else yield problem(`${opening} allows only ${allowed}.`, `Call ${allowed} instead.`, call);
  }
  if (single && mode !== 'none' && calls.length > 1) {
    const message = `The model made ${count(calls.length, 'call')} in one reply, ${list(calls.map(describeCall))}, although the request turns parallel tool calls off.`;
    yield problem(message, 'Make one call at a time.', calls[1]);
  }
  if (mode === 'required' && reply.stop?.kind === 'finished' && !reply.hasGap && !hasCallStep(reply) && !hasTextCall) {
    const required = allowed ? `a call of ${allowed}` : 'a call';
    yield problem(`The model called no tool, although tool_choice requires ${required}.`, `Answer with ${required}.`);
  }
}

function checkRequest({ request, toolSet, replies }: Exchange): Problem<typeof rule> | undefined {
  const { toolChoice, tools, isFullBody } = request ?? {};
  if (!toolChoice?.names || !isFullBody || !tools || !toolSet?.isComplete || replies.length > 0) return undefined;
  const offered = tools.flatMap((tool) => [tool.name, toolKey(tool)]);
  const unknown = toolChoice.names.find((name) => !offered.includes(name));
  if (unknown === undefined) return undefined;
  const nearest = nearestName(unknown, offered);
  const message = `tool_choice names ${quote(unknown, 130)}, which is not among the request's tools. ${nearest ? `The nearest name is ${nearest}.` : 'Add the tool, or choose another.'}`;
  return { rule, message, place: toolChoice.node };
}

export const toolChoices = defineRules({
  phase: 'conversation',
  rules: { [rule]: { severity: 'warning', explains: ['tool-choice'] } },
  *check(run) {
    for (const exchange of run.exchanges) {
      const problem = checkRequest(exchange);
      if (problem) yield problem;
    }
    if (!run.exchanges.some(({ request }) => request?.toolChoice)) return;
    for (const reply of repliesOf(run)) {
      const choice = reply.exchange.request?.toolChoice;
      if (choice) yield* checkReply(choice, reply);
    }
  },
});
