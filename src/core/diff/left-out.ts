import { InputError, LIMITS } from '../limits';
import type { Source } from '../read/types';
import { list, shorten } from '../text';
import { Comparer } from './compare';
import { eachChange } from './delta';
import { readValue } from './read-value';
import { FilterScope } from './scope';

export const NOTATION = 'formatting, key order or notation';
export const UNCOMPARED = 'what is not compared, such as ids, timestamps, usage and reasoning';

/** The names of the fields in which two texts differ as plain JSON. Undefined if that does not explain the difference. */
function differingFields(a: Source, b: Source): Set<string> | undefined {
  if (a.text.length + b.text.length > LIMITS.leftOutCharacters) return undefined;
  try {
    const [before, after] = [readValue(a), readValue(b)];
    const paths: (string | undefined)[] = [];
    eachChange(
      new Comparer('same').compare(before.node, after.node, FilterScope.of({ ignored: [], unordered: [] })),
      (_, path) => {
        paths.push(path.findLast((key) => typeof key === 'string'));
      },
    );
    const names = paths.filter((name) => name !== undefined);
    const hasOtherText = [before, after].some(({ skipsText }) => skipsText);
    return hasOtherText || names.length < paths.length ? undefined : new Set(names);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export const hasSameTexts = (a: readonly Source[], b: readonly Source[]): boolean =>
  a.length === b.length && a.every(({ text }, index) => text === b[index]?.text);

/** For runs in which no difference was found: in what their texts differ. Undefined if they are equal. */
export function describeLeftOut(a: readonly Source[], b: readonly Source[]): string | undefined {
  if (hasSameTexts(a, b)) return undefined;
  const joined = (sources: readonly Source[]): Source => ({
    name: '',
    text: sources.map(({ text }) => text).join('\n'),
  });
  const fields = differingFields(joined(a), joined(b));
  if (!fields) return UNCOMPARED;
  return fields.size === 0
    ? NOTATION
    : `fields that are not compared: ${list(
        [...fields].map((name) => shorten(name, 30)),
        'and',
        5,
      )}`;
}
