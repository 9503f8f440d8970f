import { equal, WideNumber } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import { isContainer, typeOf } from '../../json/value';
import type { Call } from '../../run/run';
import { shorten } from '../../text';
import { checkValue, type CallChecks } from '../checks';

/** One place at which a value differs after a hop. `before` or `after` is undefined for an added or dropped member. */
export interface Change {
  pointer: string;
  before?: JsonNode;
  after?: JsonNode;
}

export function changesBetween(before: JsonNode | undefined, after: JsonNode | undefined, pointer = ''): Change[] {
  if (!before || !after || !isContainer(before.value) || typeOf(before.value) !== typeOf(after.value))
    return equal(before?.exact, after?.exact) ? [] : [{ pointer, before, after }];
  const keys = new Set([...before.children(), ...after.children()].map(({ key }) => key));
  return [...keys].flatMap((key) => changesBetween(before.get(key), after.get(key), childPointer(pointer, key)));
}

/** Whether a number went through a double and lost digits. */
export function isRounding(change: Change): change is Required<Change> {
  const { before, after } = change;
  return before?.exact instanceof WideNumber && before.value === after?.value && Number.isInteger(before.value);
}

export function describeChange({ pointer, before, after }: Change): string {
  const what = shorten(pointer, 100) || 'the value';
  const [was, is] = [before, after].map((node) => node && shorten(node.text.slice(0, 200).replace(/\n\s*/g, ' '), 50));
  if (is === undefined) return `${what} (${was}) was dropped`;
  return was === undefined ? `${what} (${is}) was added` : `${what} went from ${was} to ${is}`;
}

export function describeRounding({ pointer, before, after }: Required<Change>): string {
  return `${shorten(pointer, 100) || 'The value'} is beyond 2^53 and was rounded from ${shorten(before.text)} to ${shorten(after.text)}`;
}

/** The arguments in `tools/call`, if they differ from those that the model wrote. */
export function changedArguments({ model, server, arguments: written }: Call): JsonNode | undefined {
  const sent = server?.invocation.arguments;
  return model && sent && !written.equals(sent) && !written.hasGap && !sent.hasGap ? sent.node : undefined;
}

/** Whether the arguments fail `inputSchema` only because the host changed them. */
export async function isBrokenByHost(call: Call, { parameters, inputSchema }: CallChecks): Promise<boolean> {
  if (parameters.state !== 'passed' || inputSchema.state !== 'failed' || !inputSchema.schema) return false;
  return (await checkValue(call.arguments, inputSchema.schema)).state !== 'failed';
}
