import { describeSyntaxError } from '../json/describe-error';
import { JsonDocument, type Member } from '../json/document';
import { formatJson } from '../json/format';
import { sourcePassage } from '../json/passage';
import { childPointer } from '../json/pointer';
import { isSyntaxError } from '../json/scan';
import { InputError } from '../limits';
import { count, shorten } from '../text';

/** A longer list of members is split into ranges, which keeps the rows few enough for a browser to scroll. */
const RANGE = 1000;
const OPEN_AT_START = 200;
const OPEN_AT_MOST = 50_000;
const MOST_MATCHES = 10_000;
const PREVIEW = 300;

interface Branch extends Member {
  parent?: Branch;
  depth: number;
  /** Set for a range, which stands for these members of its container. */
  range?: Member[];
  firstIndex?: number;
  children?: Branch[];
  isOpen?: boolean;
}

export interface TreeRow {
  depth: number;
  label: string;
  /** A scalar as it is written, or the start of a container. */
  preview: string;
  kind: 'string' | 'number' | 'keyword' | 'container' | 'range';
  /** Undefined for what has no members. */
  isOpen?: boolean;
  pointer: string;
}

export interface TreeMatch {
  position: number;
  /** Which of `count` matches this is. With `hasMore`, counting stopped there. */
  index: number;
  count: number;
  hasMore: boolean;
}

/** JSON as rows that open and close. It works on the text, so duplicate keys and every digit are there. */
export class Tree {
  private readonly document: JsonDocument;
  private readonly text: string;
  private readonly root: Branch;
  private readonly isSeveral: boolean;
  private rows: Branch[] = [];

  /** Takes minified documents. */
  constructor(documents: readonly string[]) {
    this.isSeveral = documents.length > 1;
    this.text = this.isSeveral ? `[${documents.join()}]` : documents[0]!;
    const document = JsonDocument.parse(sourcePassage(this.text));
    if (isSyntaxError(document)) throw new InputError(`This has no tree: ${describeSyntaxError(this.text, document)}.`);
    this.document = document;
    this.root = { key: '', keyStart: 0, start: 0, end: this.text.length, depth: 0 };
    this.openUpTo(OPEN_AT_START);
  }

  get size(): number {
    return this.rows.length;
  }

  row(position: number): TreeRow | undefined {
    const branch = this.rows[position];
    if (!branch) return undefined;
    const { depth, range, firstIndex, start, end } = branch;
    const isOpen = this.hasMembers(branch) ? branch.isOpen === true : undefined;
    const row = { depth, isOpen, pointer: this.pointerOf(branch) };
    if (range)
      return { ...row, kind: 'range', label: `${firstIndex} … ${firstIndex! + range.length - 1}`, preview: '' };
    const first = this.text[start]!;
    const kind = /[{[]/.test(first)
      ? 'container'
      : first === '"'
        ? 'string'
        : /[tfn]/.test(first)
          ? 'keyword'
          : 'number';
    const preview = isOpen ? this.sizeOf(branch) : shorten(this.text.slice(start, end), PREVIEW);
    return { ...row, kind, label: this.labelOf(branch), preview };
  }

  /** The row's value, laid out. A range gives that of its container. */
  valueAt(position: number): string {
    const { start, end } = this.containerOf(this.rows[position]!);
    return formatJson(this.text.slice(start, end));
  }

  /** Opens or closes a row, and gives the position to select: as in any tree, closing a closed row leads up. */
  setOpen(position: number, isOpen: boolean): number {
    const branch = this.rows[position];
    if (!branch) return 0;
    if (!isOpen && !branch.isOpen) return Math.max(this.rows.indexOf(branch.parent!), 0);
    if (isOpen && branch.isOpen) return position + 1;
    branch.isOpen = isOpen && this.hasMembers(branch);
    this.list();
    return position;
  }

  /** Says whether every row could be opened. */
  openAll(): boolean {
    return this.openUpTo(OPEN_AT_MOST);
  }

  closeAll(): void {
    const close = (branch: Branch): void => {
      branch.isOpen = branch === this.root && this.hasMembers(branch);
      branch.children?.forEach(close);
    };
    close(this.root);
    this.list();
  }

  /** Opens the way to a match in the keys and values, ignoring case. `nth` goes round at either end. */
  find(query: string, nth: number): TreeMatch | undefined {
    const spellings = [JSON.stringify(query).slice(1, -1), query];
    const source = spellings.map((one) => one.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('/', '\\\\?/'));
    const offsets: number[] = [];
    for (const { index } of this.text.matchAll(new RegExp(source.join('|'), 'gi'))) {
      if (offsets.push(index) === MOST_MATCHES) break;
    }
    if (offsets.length === 0) return undefined;
    const index = ((nth % offsets.length) + offsets.length) % offsets.length;
    const offset = offsets[index]!;
    let branch = this.root;
    while (offset >= branch.start && this.hasMembers(branch)) {
      const child = this.childrenOf(branch).find(({ keyStart, end }) => keyStart <= offset && offset < end);
      if (!child) break;
      branch.isOpen = true;
      branch = child;
    }
    this.list();
    return {
      position: this.rows.indexOf(branch),
      index,
      count: offsets.length,
      hasMore: offsets.length === MOST_MATCHES,
    };
  }

  /** Level by level, so that the outline comes before the detail. */
  private openUpTo(most: number): boolean {
    const queue = [this.root];
    let isAll = true;
    for (const branch of queue) {
      if (!this.hasMembers(branch)) continue;
      isAll = branch === this.root || queue.length + this.childrenOf(branch).length <= most;
      if (!isAll) break;
      branch.isOpen = true;
      for (const child of this.childrenOf(branch)) queue.push(child);
    }
    this.list();
    return isAll;
  }

  private list(): void {
    this.rows = [];
    const add = (branch: Branch): void => {
      this.rows.push(branch);
      if (branch.isOpen) this.childrenOf(branch).forEach(add);
    };
    add(this.root);
  }

  private hasMembers({ range, start, end }: Branch): boolean {
    return range !== undefined || (/[{[]/.test(this.text[start]!) && end - start > 2);
  }

  private childrenOf(parent: Branch): Branch[] {
    if (parent.children) return parent.children;
    const members = parent.range ?? this.document.members(parent.start);
    const place = { parent, depth: parent.depth + 1 };
    if (members.length <= RANGE) return (parent.children = members.map((member) => ({ ...member, ...place })));
    return (parent.children = Array.from({ length: Math.ceil(members.length / RANGE) }, (_, i) => {
      const range = members.slice(i * RANGE, (i + 1) * RANGE);
      const { keyStart } = range[0]!;
      return { key: '', keyStart, start: keyStart, end: range.at(-1)!.end, range, firstIndex: i * RANGE, ...place };
    }));
  }

  private containerOf(branch: Branch): Branch {
    return branch.range ? branch.parent! : branch;
  }

  private isDocument({ parent }: Branch): boolean {
    return !parent || (this.isSeveral && this.containerOf(parent) === this.root);
  }

  private pointerOf(row: Branch): string {
    const branch = this.containerOf(row);
    return this.isDocument(branch) ? '' : childPointer(this.pointerOf(branch.parent!), branch.key);
  }

  private labelOf(branch: Branch): string {
    if (!branch.parent) return '';
    if (this.isDocument(branch)) return `Document ${Number(branch.key) + 1}`;
    return branch.key === '' ? '""' : shorten(String(branch.key), PREVIEW);
  }

  private sizeOf(branch: Branch): string {
    const size = this.childrenOf(branch).reduce((sum, { range }) => sum + (range?.length ?? 1), 0);
    if (this.isSeveral && !branch.parent) return count(size, 'document');
    return this.text[branch.start] === '{' ? `{ ${count(size, 'key')} }` : `[ ${count(size, 'item')} ]`;
  }
}
