import { stringify } from '../../core/json/exact';
import { printable } from '../../core/text';

/** How many conversations, calls and text calls the earlier parts have. */
export type Offsets = Record<(typeof INDEX_KEYS)[number], number>;

const INDEX_KEYS = ['conversation', 'call', 'textCall'] as const;

/** A thread cannot know the offsets, so it marks each index with a control character, which JSON always escapes. */
// oxlint-disable-next-line no-control-regex
const MARKED_INDEX = /([\0-\x02])(\d+)/g;

function writeItem(item: Partial<Offsets>): string {
  let indexes = '';
  INDEX_KEYS.forEach((key, mark) => {
    if (item[key] === undefined) return;
    indexes += `,"${key}":${String.fromCharCode(mark)}${item[key]}`;
    item[key] = undefined;
  });
  return `,${printable(stringify(item)).slice(0, -1)}${indexes}}`;
}

/** The items of a JSON array, each after a comma. It removes the indexes from the items. */
export function writeItems(items: readonly object[]): Uint8Array {
  return new TextEncoder().encode(items.map(writeItem).join(''));
}

export function addOffsets(items: Buffer, offsets: Offsets): Buffer {
  const amounts = INDEX_KEYS.map((key) => offsets[key]);
  // Latin-1 keeps every byte, and is much faster to convert than UTF-8.
  const shift = (_: string, mark: string, index: string): string =>
    String(Number(index) + (amounts[mark.charCodeAt(0)] ?? 0));
  return Buffer.from(items.toString('latin1').replace(MARKED_INDEX, shift), 'latin1');
}

export function shifted<Item extends Partial<Offsets>>(item: Item, offsets: Offsets): Item {
  for (const key of INDEX_KEYS) if (item[key] !== undefined) (item as Offsets)[key] += offsets[key];
  return item;
}
