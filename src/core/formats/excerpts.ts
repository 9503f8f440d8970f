import type { JsonNode } from '../json/node';
import { Payload } from '../json/payload';
import { isObject } from '../json/value';
import { unknownArguments } from './common/arguments';
import { UNNAMED, type CallStep, type Draft, type ModelReply, type Step } from './events';
import type { WireEvent } from './wire-event';

const isCall = (step: Step): step is Draft<CallStep> => step.type === 'call';
const GEN_AI_EVENT = /^gen_ai\.(?:choice|\w+\.message)$/;

/** Whether a record is one of OpenTelemetry's log events, or a span event of the same kind. */
export function isGenAiEvent({ value }: JsonNode): boolean {
  if (!isObject(value)) return false;
  const { attributes } = value;
  const eventName = value.event_name ?? value.eventName ?? value['event.name'];
  const name = eventName ?? (isObject(attributes) ? attributes['event.name'] : undefined) ?? value.name;
  return typeof name === 'string' && GEN_AI_EVENT.test(name);
}

/** Exporters record arguments only if configured to, so absent arguments are unknown and not empty. */
export function markUnrecordedArguments(events: Draft<WireEvent>[]): void {
  for (const step of events.flatMap((event) => ('steps' in event ? event.steps.filter(isCall) : []))) {
    if (step.arguments.isAbsent) step.arguments = unknownArguments(step.node);
  }
}

/**
 * Corrects the calls of an object whose start is not in the input. Removes a call with no name and no arguments.
 * Marks unnamed arguments that do not start with `{` as incomplete, because they may be a fragment of a stream.
 */
export function fixTailCalls(events: Draft<WireEvent>[]): void {
  const isUnnamed = (step: Step): step is Draft<CallStep> => isCall(step) && step.name === UNNAMED;
  for (const event of events) {
    if (event.type !== 'reply' || !event.isExcerpt) continue;
    event.steps = event.steps.filter((step) => !(isUnnamed(step) && step.arguments.hasGap));
    for (const step of event.steps.filter(isUnnamed)) {
      const { rawText } = step.arguments;
      if (rawText && !/^\s*\{/.test(rawText.text)) step.arguments = Payload.text(rawText, true);
    }
  }
}

/**
 * If the input starts in the middle of a stream event, that event is read as a separate call, and the stream then
 * continues the same call without a name. This merges the two.
 */
export function joinSplitCall(events: Draft<WireEvent>[]): void {
  let first: { reply: ModelReply; start: CallStep } | undefined;
  for (const reply of events) {
    if (reply.type !== 'reply' || (first?.reply.stop && first.reply !== reply)) return;
    for (const step of reply.steps) {
      if (step.type !== 'call') continue;
      if (!first) first = { reply, start: step };
      else return joinIfSplit(first.reply, first.start, reply, step);
    }
  }
}

function joinIfSplit(opening: Draft<ModelReply>, start: CallStep, stream: ModelReply, rest: CallStep): void {
  const isPartialEvent = opening !== stream || start.node.document.gaps.length > 0;
  const isComplete = start.name !== UNNAMED && (start.arguments.node?.children().length ?? 0) > 0;
  if (!isPartialEvent || isComplete || !rest.fragments || rest.name !== UNNAMED || rest.id !== undefined) return;
  Object.assign(rest, { id: start.id, name: start.name, kind: start.kind, scope: start.scope });
  opening.steps = opening.steps.filter((step) => step !== start);
}
