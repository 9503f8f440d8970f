import type { CallStep, ResultStep } from '../../formats/events';
import type { Call, Traffic } from '../../run/run';
import { shorten } from '../../text';

export type ToolStep = CallStep | ResultStep;

export function callOf({ calls }: Traffic, step: ToolStep): Call | undefined {
  return calls.findLast(
    ({ id, model }) => model?.step === step || model?.result === step || (id !== undefined && id === step.id),
  );
}

export function describeStep(run: Traffic, step: ToolStep): string {
  const name = step.name ?? callOf(run, step)?.name;
  const label = name !== undefined && step.id !== undefined ? `${name} (${step.id})` : (name ?? step.id ?? 'a tool');
  return `the ${step.type} of ${shorten(label, 160)}`;
}
