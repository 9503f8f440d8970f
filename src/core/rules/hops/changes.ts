import { equal, WideNumber } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import { isContainer, typeOf } from '../../json/value';
import { shorten } from '../../text';

/** One place at which a value differs after a hop. A side is undefined where it lacks the member. */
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
export function isRounding({ before, after }: Change): boolean {
  return before?.exact instanceof WideNumber && before.value === after?.value && Number.isInteger(before.value);
}

export function describeChange({ pointer, before, after }: Change): string {
  const what = shorten(pointer, 100) || 'the whole value';
  const [was, is] = [before, after].map((node) => node && shorten(node.text.slice(0, 200).replace(/\n\s*/g, ' '), 50));
  if (is === undefined) return `${what} (${was}) was dropped`;
  return was === undefined ? `${what} (${is}) was added` : `${what} went from ${was} to ${is}`;
}

/** "/id was rounded from … to …", for changes of which `isRounding` holds. */
export function describeRounding({ pointer, before, after }: Change): string {
  return `${shorten(pointer, 100) || 'The value'} is beyond 2^53 and was rounded from ${shorten(before!.text)} to ${shorten(after!.text)}`;
}
