import { UNNAMED, type CallStep, type ModelReply } from '../formats/events';
import { answerText } from './answer';
import type { Call } from './run';

/** An id this long is random, so it names one call wherever it turns up. Short ones, and names with a number, are counters. */
const UNIQUE_ID = 16;

/**
 * The reply's calls that are known already: printed twice, cut out of their response, or run after approval.
 * `fresh` is the reply before it, unless a request came between.
 */
export function repeatedCalls(
  reply: ModelReply,
  fresh: ModelReply | undefined,
  candidateFor: (step: CallStep, index: number) => Call | undefined,
): Map<CallStep, Call> {
  const repeated = new Map<CallStep, Call>();
  reply.steps
    .filter((step) => step.type === 'call')
    .forEach((step, index) => {
      const call = candidateFor(step, index);
      if (call && repeats(step, reply, call, fresh)) repeated.set(step, call);
    });
  return repeated;
}

/** A log may print one response twice, or a stream and then the message that the SDK built from it. */
export function isReprint(
  reply: ModelReply,
  fresh: ModelReply | undefined,
  repeated: ReadonlyMap<CallStep, Call>,
): boolean {
  const { id, choice, steps } = reply;
  if (steps.some((step) => step.type === 'call' && !repeated.has(step))) return false;
  // A hosted call that ran after approval comes in a reply of its own.
  if (repeated.size > 0) return fresh !== undefined || reply.isExcerpt === true;
  if (id === undefined || id !== fresh?.id || choice !== fresh.choice) return false;
  return answerText(steps)?.passage.text === answerText(fresh.steps)?.passage.text;
}

function repeats(step: CallStep, reply: ModelReply, call: Call, fresh: ModelReply | undefined): boolean {
  const { id, name, kind, arguments: sent } = step;
  const { reply: earlier, result } = call.model!;
  if (name !== call.name && name !== UNNAMED) return false;
  if (kind === 'hosted' && id !== undefined && !result) return true;
  if (!sent.equals(call.arguments) && !(id !== undefined && (sent.hasGap || call.arguments.hasGap))) return false;
  const isSecondView = !earlier || reply.isExcerpt || earlier.isExcerpt || earlier.format !== reply.format;
  if (isSecondView && id !== undefined && id.length >= UNIQUE_ID && !id.includes(name)) return true;
  if (!earlier || earlier !== fresh || earlier.choice !== reply.choice) return false;
  if (reply.id !== undefined && earlier.id !== undefined) return reply.id === earlier.id;
  return id !== undefined || (reply.isExcerpt === true && !earlier.isExcerpt);
}
