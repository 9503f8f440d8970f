import type { JsonNode } from '../json/node';
import { Payload } from '../json/payload';
import { isObject } from '../json/value';
import { unknownArguments } from './common/steps';
import { UNNAMED, type CallStep, type ModelReply, type Step, type WireEvent } from './events';

const isCall = (step: Step): step is CallStep => step.type === 'call';
const GEN_AI_EVENT = /^gen_ai\.(?:choice|\w+\.message)$/;

/** Whether a record is one of OpenTelemetry's log events, or a span event of the same kind. */
export function isGenAiEvent({ value }: JsonNode): boolean {
  if (!isObject(value)) return false;
  const { attributes } = value;
  const own = value.event_name ?? value.eventName ?? value['event.name'];
  const name = own ?? (isObject(attributes) ? attributes['event.name'] : undefined) ?? value.name;
  return typeof name === 'string' && GEN_AI_EVENT.test(name);
}

/** Exporters record arguments only on request, so a call without them was not sent that way. */
export function markUnrecordedArguments(events: WireEvent[]): void {
  for (const step of events.flatMap((event) => ('steps' in event ? event.steps.filter(isCall) : []))) {
    if (step.arguments.isAbsent) step.arguments = unknownArguments(step.node);
  }
}

/**
 * For the calls in the end of an object. One with neither name nor arguments is no further call, and nameless
 * arguments that do not open an object may be a later piece of a stream.
 */
export function fixTailCalls(events: WireEvent[]): void {
  const isNameless = (step: Step): step is CallStep => isCall(step) && step.name === UNNAMED;
  for (const event of events) {
    if (event.type !== 'reply' || !event.isExcerpt) continue;
    event.steps = event.steps.filter((step) => !(isNameless(step) && step.arguments.hasGap));
    for (const step of event.steps.filter(isNameless)) {
      const { rawText } = step.arguments;
      if (rawText && !/^\s*\{/.test(rawText.text)) step.arguments = Payload.text(rawText, true);
    }
  }
}

/**
 * A paste that starts inside a stream's event shows that event's part of a call as a call of its own. The stream
 * then goes on with the same call, nameless.
 */
export function joinSplitCall(events: WireEvent[]): void {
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

function joinIfSplit(opening: ModelReply, start: CallStep, stream: ModelReply, rest: CallStep): void {
  const isCutOut = opening !== stream || start.node.document.gaps.length > 0;
  const isWhole = start.name !== UNNAMED && (start.arguments.node?.children().length ?? 0) > 0;
  if (!isCutOut || isWhole || !rest.fragments || rest.name !== UNNAMED || rest.id !== undefined) return;
  Object.assign(rest, { id: start.id, name: start.name, kind: start.kind, scope: start.scope });
  opening.steps = opening.steps.filter((step) => step !== start);
}
