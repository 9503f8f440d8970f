import { UNNAMED, type CallStep, type ModelReply } from '../formats/events';
import { answerText } from './answer';
import { hasUniqueId, isCall } from './histories';
import type { Call } from './run';

/**
 * The reply's calls that are already known: printed twice, copied out of their response, or run after approval.
 * `previous` is the reply before it, unless a request came between.
 */
export function repeatedCalls(
  reply: ModelReply,
  previous: ModelReply | undefined,
  candidateFor: (step: CallStep, index: number) => Call | undefined,
): Map<CallStep, Call> {
  const repeated = new Map<CallStep, Call>();
  reply.steps.filter(isCall).forEach((step, index) => {
    const call = candidateFor(step, index);
    if (call && repeats(step, reply, call, previous)) repeated.set(step, call);
  });
  return repeated;
}

/** A log may print one response twice, or a stream and then the message that the SDK built from it. */
export function isReprint(
  reply: ModelReply,
  previous: ModelReply | undefined,
  repeated: ReadonlyMap<CallStep, Call>,
): boolean {
  const { id, choice, steps } = reply;
  if (steps.some((step) => isCall(step) && !repeated.has(step))) return false;
  // A hosted call that runs after approval comes in a reply of its own.
  if (repeated.size > 0) return previous !== undefined || reply.isExcerpt === true;
  if (id === undefined || id !== previous?.id || choice !== previous.choice) return false;
  return answerText(steps)?.passage.text === answerText(previous.steps)?.passage.text;
}

function repeats(step: CallStep, reply: ModelReply, call: Call, previous: ModelReply | undefined): boolean {
  const { id, name, kind, arguments: written } = step;
  const earlier = call.model?.reply;
  if (name !== call.name && name !== UNNAMED) return false;
  if (kind === 'hosted' && id !== undefined && !call.model?.result) return true;
  const hasGap = written.hasGap || call.arguments.hasGap;
  if (!written.equals(call.arguments) && !(id !== undefined && hasGap)) return false;
  const isOtherView = !earlier || reply.isExcerpt || earlier.isExcerpt || earlier.format !== reply.format;
  if (isOtherView && hasUniqueId(step)) return true;
  if (!earlier || earlier !== previous || earlier.choice !== reply.choice) return false;
  if (reply.id !== undefined && earlier.id !== undefined) return reply.id === earlier.id;
  return id !== undefined || (reply.isExcerpt === true && !earlier.isExcerpt);
}
