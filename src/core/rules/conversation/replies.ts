import { entry } from '../../collections';
import type { CallStep, ModelReply, ToolChoice } from '../../formats/events';
import type { Call, Exchange, Run } from '../../run/run';
import { count, list } from '../../words';
import type { Finding } from '../finding';
import { nameOf } from '../naming';
import { whyCutShort } from '../syntax/stops';
import { TextCalls } from './text-calls';

function* reusedIndex(calls: readonly Call[]): Generator<Finding> {
  const at = calls.findIndex(({ model }) => model!.step.reusedIndex !== undefined);
  if (at < 1) return;
  const call = calls[at]!;
  const { reusedIndex: index, node } = call.model!.step;
  const sharing = [calls[at - 1]!, ...calls.filter(({ model }) => model!.step.reusedIndex === index)];
  yield {
    rule: 'conversation/reused-index',
    severity: 'warning',
    message: `Different calls, ${list(sharing.map(nameOf))}, are streamed at the same index ${index}, so a client that joins fragments by index glues their arguments together. Start a new call at each new id.`,
    call,
    place: node,
  };
}

function* breaches(choice: ToolChoice, reply: ModelReply, calls: readonly Call[]): Generator<Finding> {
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
    !allowed || names!.some((one) => one === name || one === `${scope}.${name}`);
  for (const call of calls) {
    if (mode === 'none')
      yield breach(
        `The model called ${nameOf(call)}, although tool_choice is none.`,
        'Answer without calling a tool.',
        call,
      );
    else if (!isAllowed(call.model!.step))
      yield breach(
        `The model called ${nameOf(call)}, although tool_choice allows only ${allowed}.`,
        `Call ${allowed} instead.`,
        call,
      );
  }
  if (single && mode !== 'none' && calls.length > 1) {
    const made = `${count(calls.length, 'call')} in one reply, ${list(calls.map(nameOf))}`;
    yield breach(
      `The model made ${made}, although the request turns parallel tool calls off.`,
      'Make one call at a time.',
      calls[1],
    );
  }
  if (mode === 'required' && reply.stop?.kind === 'finished' && !reply.steps.some(({ type }) => type === 'call')) {
    const wanted = allowed ? `a call of ${allowed}` : 'a call';
    yield breach(`The model called no tool, although tool_choice requires ${wanted}.`, `Answer with ${wanted}.`);
  }
}

/** An early end that falls on no value, so that no syntax rule speaks of it. */
function* cutShort(reply: ModelReply, exchange: Exchange, calls: readonly Call[]): Generator<Finding> {
  const base = { rule: 'conversation/cut-short', severity: 'note' } as const;
  if (reply.isIncomplete && !reply.stop && !exchange.error && !calls.some((call) => call.arguments.fault)) {
    const call = calls.at(-1);
    const message = `The stream ends${call ? ` after ${nameOf(call)}` : ''} with no stop reason, so more may have followed. The capture is incomplete or the connection dropped.`;
    yield { ...base, message, call, place: call?.model?.step.node ?? reply.node };
  } else if (
    reply.stop?.kind === 'limit' &&
    calls.length === 0 &&
    exchange.request?.tools?.length &&
    !exchange.request.answerSchema
  ) {
    const message = `The reply ends before any tool call. ${whyCutShort(reply.stop, exchange)}`;
    const severity = exchange.request.toolChoice?.mode === 'required' ? 'warning' : 'note';
    yield { ...base, severity, message, place: reply.stop.node };
  }
}

/** What is wrong with a model's reply as a whole. */
export function* replies(run: Run): Generator<Finding> {
  const callsOf = new Map<ModelReply, Call[]>();
  for (const call of run.calls) if (call.model?.reply) entry(callsOf, call.model.reply, () => []).push(call);
  const textCalls = new TextCalls(run);
  for (const exchange of run.exchanges) {
    const { request } = exchange;
    if (request) yield* textCalls.inHistory(request);
    for (const reply of exchange.replies) {
      const calls = callsOf.get(reply) ?? [];
      const written = textCalls.inReply(reply, request);
      yield* written;
      if (calls.length > 1) yield* reusedIndex(calls);
      if (written.length > 0) continue;
      if (request?.toolChoice) yield* breaches(request.toolChoice, reply, calls);
      if (reply.stop?.kind !== 'finished') yield* cutShort(reply, exchange, calls);
    }
  }
}
