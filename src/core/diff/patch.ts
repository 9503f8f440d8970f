import type { Exact } from '../json/exact';
import type { JsonNode } from '../json/node';
import { childPointer } from '../json/pointer';
import { Comparer } from './compare';
import { deltaKey, type Delta } from './delta';
import { FilterScope } from './scope';

export interface PatchOperation {
  op: 'add' | 'remove' | 'replace' | 'move';
  from?: string;
  path: string;
  value?: Exact;
}

/** Gives the current array index of a slot: the number of occupied slots before it. A Fenwick tree keeps this fast. */
class SlotIndex {
  private readonly sums: Int32Array;

  constructor(count: number) {
    this.sums = new Int32Array(count + 1);
  }

  change(slot: number, by: 1 | -1): void {
    for (let at = slot + 1; at < this.sums.length; at += at & -at) this.sums[at]! += by;
  }

  indexOf(slot: number): number {
    let index = 0;
    for (let at = slot; at > 0; at -= at & -at) index += this.sums[at]!;
    return index;
  }
}

function patchArray(items: Delta[], length: number, path: string, patch: PatchOperation[]): void {
  // Each item of A occupies a slot. An added or moved item gets an empty slot at its position in B.
  const slots = new SlotIndex(length + items.length);
  const slotsInA: number[] = [];
  let slotCount = 0;
  const allocateUpTo = (index: number): number => {
    while (slotsInA.length <= index) {
      slots.change(slotCount, 1);
      slotsInA.push(slotCount++);
    }
    return slotsInA[index]!;
  };
  const targets = items.map(({ before, move }) => (before && !move ? allocateUpTo(Number(before.key)) : slotCount++));
  allocateUpTo(length - 1);

  const pathOf = (slot: number): string => childPointer(path, slots.indexOf(slot));
  items.forEach((item, index) => {
    if (item.changes === 0) return;
    const slot = targets[index]!;
    if (item.move && item.before) {
      const origin = allocateUpTo(Number(item.before.key));
      const from = pathOf(origin);
      slots.change(origin, -1);
      patch.push({ op: 'move', from, path: pathOf(slot) });
    }
    patchValue(item, pathOf(slot), patch);
    if (item.move || !item.before) slots.change(slot, 1);
    if (!item.after) slots.change(slot, -1);
  });
}

function patchValue({ kind, before, after, children }: Delta, path: string, patch: PatchOperation[]): void {
  if (kind === 'removed') patch.push({ op: 'remove', path });
  if (kind === 'added') patch.push({ op: 'add', path, value: after.exact });
  if (kind === 'changed') patch.push({ op: 'replace', path, value: after.exact });
  if (!children || !before) return;
  if (Array.isArray(before.value)) return patchArray(children, before.value.length, path, patch);
  for (const child of children) if (child.changes > 0) patchValue(child, childPointer(path, deltaKey(child)), patch);
}

/** The RFC 6902 patch from one value to the other, without filters. Serialize it with `stringify` to keep all digits. */
export function jsonPatch(before: JsonNode, after: JsonNode): PatchOperation[] {
  const patch: PatchOperation[] = [];
  patchValue(new Comparer('changed').compare(before, after, FilterScope.LITERAL), '', patch);
  return patch;
}
