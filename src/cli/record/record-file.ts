import { closeSync, fchmodSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { InputError } from '../../core/limits';
import { RECORD_START, type RecordFields } from '../../core/read/record-format';
import { isJsonContainer } from '../json-text';
import { printable } from '../terminal';

const OWNER_ONLY = 0o600;
const LINE_FEED = 10;

/** JSON is copied as text, so that its numbers, key order and duplicate keys stay as they were sent. */
function contentMember(content: string): string {
  if (content === '') return '';
  return isJsonContainer(content)
    ? `,"body":${content.trim().replace(/[\r\n]/g, ' ')}`
    : `,"text":${JSON.stringify(content)}`;
}

function openPrivate(path: string): number {
  const descriptor = openSync(path, 'a+', OWNER_ONLY);
  if (fstatSync(descriptor).isFile()) fchmodSync(descriptor, OWNER_ONLY);
  return descriptor;
}

/** Appends records. Each is one write in append mode, so those of several recorders do not mix. */
export class RecordFile {
  private descriptor: number;
  private hasWarned = false;

  constructor(private readonly path: string) {
    try {
      this.descriptor = openPrivate(path);
    } catch (error) {
      throw new InputError(`Cannot write ${path}: ${(error as Error).message}`);
    }
  }

  /** Synchronous, so that a record is in the file before its receiver can react. It never throws. */
  append(fields: RecordFields, content = ''): void {
    const members = JSON.stringify({ time: new Date().toISOString(), ...fields }).slice(1, -1);
    try {
      this.reopenIfDeleted();
      const separator = this.endsInsideLine() ? '\n' : '';
      writeFileSync(this.descriptor, `${separator}${RECORD_START}${members}${contentMember(content)}}\n`);
    } catch (error) {
      if (this.hasWarned) return;
      this.hasWarned = true;
      const cause = printable(`Cannot write ${this.path}: ${(error as Error).message}`);
      process.stderr.write(`callbench: ${cause}. The traffic continues, but records are missing.\n`);
    }
  }

  /** People delete the file between two runs, while the proxy keeps running. */
  private reopenIfDeleted(): void {
    if (fstatSync(this.descriptor).nlink > 0) return;
    const deleted = this.descriptor;
    this.descriptor = openPrivate(this.path);
    closeSync(deleted);
  }

  /** Any recorder of this file may have left half a line, when it was killed or the disk was full. */
  private endsInsideLine(): boolean {
    const { size } = fstatSync(this.descriptor);
    const last = Buffer.alloc(1);
    return size > 0 && readSync(this.descriptor, last, 0, 1, size - 1) === 1 && last[0] !== LINE_FEED;
  }
}
