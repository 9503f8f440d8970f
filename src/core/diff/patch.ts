import type { Exact } from '../json/exact';
import type { JsonNode } from '../json/node';
import { childPointer } from '../json/pointer';
import { Comparer } from './compare';
import { keyOf, type Delta } from './delta';
import { Scope } from './scope';

export interface Operation {
  op: 'add' | 'remove' | 'replace' | 'move';
  from?: string;
  path: string;
  value?: Exact;
}

/** Seats in a row, some of them taken: a Fenwick tree, so that an item's index is known after any number of moves. */
class Seats {
  private readonly sums: Int32Array;

  constructor(count: number) {
    this.sums = new Int32Array(count + 1);
  }

  change(seat: number, by: 1 | -1): void {
    for (let at = seat + 1; at < this.sums.length; at += at & -at) this.sums[at]! += by;
  }

  takenBefore(seat: number): number {
    let taken = 0;
    for (let at = seat; at > 0; at -= at & -at) taken += this.sums[at]!;
    return taken;
  }
}

function patchArray(items: Delta[], length: number, path: string, patch: Operation[]): void {
  // Every item of A has a seat, in order. An item that arrives gets another, among those that stay.
  const seats = new Seats(length + items.length);
  const seatsInA: number[] = [];
  let seatCount = 0;
  const seatUpTo = (index: number): number => {
    while (seatsInA.length <= index) {
      seats.change(seatCount, 1);
      seatsInA.push(seatCount++);
    }
    return seatsInA[index]!;
  };
  const places = items.map(({ before, move }) => (before && !move ? seatUpTo(before.key as number) : seatCount++));
  seatUpTo(length - 1);

  const pathOf = (seat: number): string => childPointer(path, seats.takenBefore(seat));
  items.forEach((item, index) => {
    if (item.changes === 0) return;
    const seat = places[index]!;
    if (item.move) {
      const origin = seatsInA[item.before!.key as number]!;
      const from = pathOf(origin);
      seats.change(origin, -1);
      patch.push({ op: 'move', from, path: pathOf(seat) });
    }
    patchValue(item, pathOf(seat), patch);
    if (item.move || !item.before) seats.change(seat, 1);
    if (!item.after) seats.change(seat, -1);
  });
}

function patchValue({ kind, before, after, children }: Delta, path: string, patch: Operation[]): void {
  if (kind === 'removed') patch.push({ op: 'remove', path });
  if (kind === 'added') patch.push({ op: 'add', path, value: after!.exact });
  if (kind === 'changed') patch.push({ op: 'replace', path, value: after!.exact });
  if (!children) return;
  if (Array.isArray(before!.value)) return patchArray(children, before!.value.length, path, patch);
  for (const child of children) if (child.changes > 0) patchValue(child, childPointer(path, keyOf(child)), patch);
}

/** The RFC 6902 patch that turns one value into the other. No filter applies to it. Write it with `stringify`. */
export function jsonPatch(before: JsonNode, after: JsonNode): Operation[] {
  const patch: Operation[] = [];
  patchValue(new Comparer('changed').compare(before, after, Scope.LITERAL), '', patch);
  return patch;
}
