import { describeSyntaxError } from '../json/describe-error';
import { JsonDocument, type Member } from '../json/document';
import { formatJson } from '../json/format';
import { sourcePassage } from '../json/passage';
import { childPointer } from '../json/pointer';
import { isSyntaxError } from '../json/scan';
import { InputError, LIMITS } from '../limits';
import { count, escapeRegExp, shorten } from '../text';

/** A longer list of members is split into ranges, so that a browser can still scroll the rows. */
const RANGE_SIZE = 1000;
const MAX_INITIAL_ROWS = 200;
const MAX_PREVIEW = 300;

interface Branch extends Member {
  parent?: Branch;
  depth: number;
  /** Set for a range row, which groups these members of its container. */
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

function kindOf(firstCharacter: string): TreeRow['kind'] {
  if (/[{[]/.test(firstCharacter)) return 'container';
  if (firstCharacter === '"') return 'string';
  return /[tfn]/.test(firstCharacter) ? 'keyword' : 'number';
}

/** JSON as rows that open and close. It works on the text, so duplicate keys and all digits are kept. */
export class Tree {
  private readonly document: JsonDocument;
  private readonly text: string;
  private readonly root: Branch;
  private readonly hasManyDocuments: boolean;
  private rows: Branch[] = [];

  /** Takes minified documents. */
  constructor(documents: readonly string[]) {
    this.hasManyDocuments = documents.length > 1;
    this.text = this.hasManyDocuments ? `[${documents.join()}]` : documents.join();
    const document = JsonDocument.parse(sourcePassage(this.text));
    if (isSyntaxError(document)) throw new InputError(`This has no tree: ${describeSyntaxError(this.text, document)}.`);
    this.document = document;
    this.root = { key: '', keyStart: 0, start: 0, end: this.text.length, depth: 0 };
    this.openUpTo(MAX_INITIAL_ROWS);
  }

  get size(): number {
    return this.rows.length;
  }

  row(position: number): TreeRow | undefined {
    const branch = this.rows[position];
    if (!branch) return undefined;
    const { depth, range, firstIndex = 0, start, end } = branch;
    const isOpen = this.hasMembers(branch) ? branch.isOpen === true : undefined;
    const row = { depth, isOpen, pointer: this.pointerOf(branch) };
    if (range) return { ...row, kind: 'range', label: `${firstIndex} … ${firstIndex + range.length - 1}`, preview: '' };
    const preview = isOpen ? this.sizeOf(branch) : shorten(this.text.slice(start, end), MAX_PREVIEW);
    return { ...row, kind: kindOf(this.text.charAt(start)), label: this.labelOf(branch), preview };
  }

  /** The row's formatted value. For a range, it is the value of the container. */
  valueAt(position: number): string {
    const { start, end } = this.containerOf(this.rows[position] ?? this.root);
    return formatJson(this.text.slice(start, end));
  }

  /** Opens or closes a row, and returns the position to select. Closing a closed row selects its parent. */
  setOpen(position: number, isOpen: boolean): number {
    const branch = this.rows[position];
    if (!branch) return 0;
    if (!isOpen && !branch.isOpen) return this.rows.indexOf(branch.parent ?? this.root);
    if (isOpen && branch.isOpen) return position + 1;
    branch.isOpen = isOpen && this.hasMembers(branch);
    this.updateRows();
    return position;
  }

  /** Returns whether every row could be opened. */
  openAll(): boolean {
    return this.openUpTo(LIMITS.expandedTreeRows);
  }

  closeAll(): void {
    const close = (branch: Branch): void => {
      branch.isOpen = branch === this.root && this.hasMembers(branch);
      branch.children?.forEach(close);
    };
    close(this.root);
    this.updateRows();
  }

  /** Finds a key or value, ignoring case, and opens its ancestors. `nth` wraps around at both ends. */
  find(query: string, nth: number): TreeMatch | undefined {
    const spellings = [JSON.stringify(query).slice(1, -1), query];
    const source = spellings.map((one) => escapeRegExp(one).replaceAll('/', '\\\\?/'));
    const offsets: number[] = [];
    for (const { index } of this.text.matchAll(new RegExp(source.join('|'), 'gi'))) {
      if (offsets.push(index) === LIMITS.treeMatches) break;
    }
    const index = ((nth % offsets.length) + offsets.length) % offsets.length;
    const offset = offsets[index];
    if (offset === undefined) return undefined;
    let branch = this.root;
    while (offset >= branch.start && this.hasMembers(branch)) {
      const child = this.childrenOf(branch).find(({ keyStart, end }) => keyStart <= offset && offset < end);
      if (!child) break;
      branch.isOpen = true;
      branch = child;
    }
    this.updateRows();
    return {
      position: this.rows.indexOf(branch),
      index,
      count: offsets.length,
      hasMore: offsets.length === LIMITS.treeMatches,
    };
  }

  /** Opens breadth-first, so that the top levels are complete when the limit is reached. */
  private openUpTo(maxRows: number): boolean {
    const queue = [this.root];
    let isComplete = true;
    for (const branch of queue) {
      if (!this.hasMembers(branch)) continue;
      isComplete = branch === this.root || queue.length + this.childrenOf(branch).length <= maxRows;
      if (!isComplete) break;
      branch.isOpen = true;
      for (const child of this.childrenOf(branch)) queue.push(child);
    }
    this.updateRows();
    return isComplete;
  }

  private updateRows(): void {
    this.rows = [];
    const add = (branch: Branch): void => {
      this.rows.push(branch);
      if (branch.isOpen) this.childrenOf(branch).forEach(add);
    };
    add(this.root);
  }

  private hasMembers({ range, start, end }: Branch): boolean {
    return range !== undefined || (/[{[]/.test(this.text.charAt(start)) && end - start > 2);
  }

  private childrenOf(parent: Branch): Branch[] {
    return (parent.children ??= this.readChildren(parent));
  }

  private readChildren(parent: Branch): Branch[] {
    const members = parent.range ?? this.document.members(parent.start);
    const place = { parent, depth: parent.depth + 1 };
    if (members.length <= RANGE_SIZE) return members.map((member) => ({ ...member, ...place }));
    return Array.from({ length: Math.ceil(members.length / RANGE_SIZE) }, (_, i) => {
      const range = members.slice(i * RANGE_SIZE, (i + 1) * RANGE_SIZE);
      const { keyStart } = range[0]!;
      return {
        key: '',
        keyStart,
        start: keyStart,
        end: range.at(-1)!.end,
        range,
        firstIndex: i * RANGE_SIZE,
        ...place,
      };
    });
  }

  private containerOf(branch: Branch): Branch {
    return branch.range && branch.parent ? branch.parent : branch;
  }

  private isDocument({ parent }: Branch): boolean {
    return !parent || (this.hasManyDocuments && this.containerOf(parent) === this.root);
  }

  private pointerOf(row: Branch): string {
    const branch = this.containerOf(row);
    return branch.parent && !this.isDocument(branch) ? childPointer(this.pointerOf(branch.parent), branch.key) : '';
  }

  private labelOf(branch: Branch): string {
    if (!branch.parent) return '';
    if (this.isDocument(branch)) return `Document ${Number(branch.key) + 1}`;
    return branch.key === '' ? '""' : shorten(String(branch.key), MAX_PREVIEW);
  }

  private sizeOf(branch: Branch): string {
    const size = this.childrenOf(branch).reduce((sum, { range }) => sum + (range?.length ?? 1), 0);
    if (this.hasManyDocuments && !branch.parent) return count(size, 'document');
    return this.text[branch.start] === '{' ? `{ ${count(size, 'key')} }` : `[ ${count(size, 'item')} ]`;
  }
}
