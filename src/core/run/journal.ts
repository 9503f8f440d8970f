/** Records changes while it is on, so that they can be reverted. */
export class Journal {
  isOn = false;
  private readonly reverts: (() => void)[] = [];

  /** Pass it to `revertTo` later. */
  get position(): number {
    return this.reverts.length;
  }

  set<K, V>(map: Map<K, V>, key: K, value: V): void {
    if (this.isOn) {
      const before = map.get(key);
      this.reverts.push(() => (before === undefined ? map.delete(key) : map.set(key, before)));
    }
    map.set(key, value);
  }

  push<T>(list: T[], item: T): void {
    if (this.isOn) this.reverts.push(() => list.pop());
    list.push(item);
  }

  /** Makes the changes so far permanent. */
  clear(): void {
    this.reverts.length = 0;
  }

  revertTo(position: number): void {
    for (const revert of this.reverts.splice(position).reverse()) revert();
  }
}
