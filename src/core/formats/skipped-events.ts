import { floorIndex } from '../collections';
import { Payload } from '../json/payload';
import type { ReadIssue } from '../read/types';
import type { CallStep, Draft, ModelReply, Step } from './events';
import type { WireEvent } from './wire-event';

/** The range of the input in which a skipped event would have been a fragment of the call's arguments. */
function fragmentRange({ node, fragments = [], arguments: payload }: CallStep, reply: ModelReply): [number, number] {
  const { end } = node.span();
  const written = payload.passage.text;
  const isJoined = fragments.length > 0 ? fragments.map(({ text }) => text).join('') === written : written.length <= 2;
  if (!isJoined) return [end, end];
  const last = fragments.at(-1);
  if (last && !payload.syntaxError) return [end, last.event.span().start];
  return [end, reply.stop?.node.span().start ?? (last || payload.syntaxError ? Infinity : end)];
}

/**
 * People replace events with `...`, and loggers truncate long events. Marks the arguments that may have lost
 * fragments in this way, and returns an issue for each.
 */
export function markSkippedEvents(events: WireEvent[], skips: ReadIssue[]): ReadIssue[] {
  if (skips.length === 0) return [];
  const replies = events.filter((event) => event.type === 'reply');
  const starts = skips.sort((a, b) => a.span.start - b.span.start).map(({ span }) => span.start);
  const isStreamed = ({ node, stop, isIncomplete }: ModelReply): boolean =>
    isIncomplete === true || (stop !== undefined && stop.node.document !== node.document);
  return replies.filter(isStreamed).flatMap((reply) =>
    reply.steps.flatMap((step: Draft<Step>) => {
      if (step.type !== 'call') return [];
      const [from, to] = fragmentRange(step, reply);
      const skip = skips[floorIndex(starts, to)];
      if (!skip || skip.span.start < from || skip.span.start > to) return [];
      step.arguments = Payload.text(step.arguments.passage, true);
      return [skip.kind === 'skip' ? { ...skip, kind: 'elided' as const } : skip];
    }),
  );
}
