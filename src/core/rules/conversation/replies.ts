import { getOrCreate } from '../../collections';
import { UNNAMED, type ModelReply } from '../../formats/events';
import type { Call, Exchange, Run } from '../../run/run';
import { list, shorten } from '../../text';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';
import { whyCutShort } from '../explain/stops';
import { TextCalls } from './text-calls';
import { choiceBreaches, unknownChoice } from './tool-choice';

function* reusedIndex(calls: readonly Call[]): Generator<Finding> {
  const at = calls.findIndex(({ model }) => model!.step.reusedIndex !== undefined);
  if (at < 1) return;
  const call = calls[at]!;
  const { reusedIndex: index, node } = call.model!.step;
  const sharing = [calls[at - 1]!, ...calls.filter(({ model }) => model!.step.reusedIndex === index)];
  yield {
    rule: 'conversation/reused-index',
    severity: 'warning',
    message: `Different calls, ${list(sharing.map(describeCall))}, are streamed at the same index ${index}, so a client that joins fragments by index glues their arguments together. Start a new call at each new id.`,
    call,
    place: node,
  };
}

/** A finished reply that lacks the calls that it announces, or their names. */
function* lostCalls(
  { stop, steps, streamed, hasGap, isExcerpt }: ModelReply,
  calls: readonly Call[],
): Generator<Finding> {
  if (isExcerpt || stop?.kind !== 'finished') return;
  const base = { rule: 'conversation/lost-call', severity: 'warning' } as const;
  const cause = "The server's tool-call parser or a gateway probably dropped it.";
  for (const call of calls) {
    const { id, name, node: place } = call.model!.step;
    if (name !== UNNAMED || id === undefined || place.hasGap()) continue;
    yield {
      ...base,
      message: `The call ${shorten(id, 100)} has no tool name, so no host can run it. ${cause}`,
      call,
      place,
    };
  }
  if (calls.length > 0 || !/^tool_(?:calls|use)$/.test(stop.reason)) return;
  // In a stream, the paste may simply lack the events that held the call.
  if (steps.some(({ type }) => type === 'call') || streamed || hasGap) return;
  yield {
    ...base,
    message: `The reply ends with ${stop.field} "${stop.reason}" but holds no tool call. ${cause}`,
    place: stop.node,
  };
}

/** An early end that falls on no value, so that no syntax rule speaks of it. */
function* cutShort(reply: ModelReply, exchange: Exchange, calls: readonly Call[]): Generator<Finding> {
  const base = { rule: 'conversation/cut-short', severity: 'note' } as const;
  if (reply.isIncomplete && !reply.stop && !exchange.error && !calls.some((call) => call.arguments.syntaxError)) {
    const call = calls.at(-1);
    const message = `The stream ends${call ? ` after ${describeCall(call)}` : ''} with no stop reason, so more may have followed. The capture is incomplete or the connection dropped.`;
    yield { ...base, message, call, place: call?.model?.step.node ?? reply.node };
  }
  if (reply.stop?.kind !== 'limit' || reply.hasGap || calls.length > 0) return;
  const { answerSchema, tools, toolChoice } = exchange.request ?? {};
  const hasText = reply.steps.some(
    (step) => step.type === 'text' && step.role === 'assistant' && step.text.text !== '',
  );
  if (answerSchema ? hasText : !tools?.length) return;
  const message = `The reply ends before ${answerSchema ? 'its answer begins' : 'any tool call'}. ${whyCutShort(reply.stop, exchange)}`;
  const severity = answerSchema || toolChoice?.mode === 'required' ? 'warning' : 'note';
  yield { ...base, severity, message, place: reply.stop.node };
}

/** What is wrong with a model's reply as a whole. */
export function* replies(run: Run): Generator<Finding> {
  const callsOf = new Map<ModelReply, Call[]>();
  for (const call of run.calls) if (call.model?.reply) getOrCreate(callsOf, call.model.reply, () => []).push(call);
  const idsWithCalls = new Set<string | undefined>([...callsOf.keys()].flatMap(({ id }) => id ?? []));
  const textCalls = new TextCalls(run);
  for (const exchange of run.exchanges) {
    const { request } = exchange;
    if (request) yield* textCalls.inHistory(request);
    if (request?.toolChoice) yield* unknownChoice(exchange);
    for (const reply of exchange.replies) {
      const calls = callsOf.get(reply) ?? [];
      const written = textCalls.inReply(reply, request);
      yield* written;
      if (calls.length > 1) yield* reusedIndex(calls);
      if (written.length > 0) continue;
      // Transcripts keep each block of one response as a record of its own.
      if (calls.length > 0 || !idsWithCalls.has(reply.id)) yield* lostCalls(reply, calls);
      if (request?.toolChoice) yield* choiceBreaches(request.toolChoice, reply, calls);
      if (reply.stop?.kind !== 'finished') yield* cutShort(reply, exchange, calls);
    }
  }
}
