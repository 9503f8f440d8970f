import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Where some bytes are in a spool. */
export type SpoolEntry = [offset: number, length: number];

/** Keeps results in a temporary file until they are written, so that memory does not grow with the input. */
export class Spool {
  private readonly descriptor: number;
  private size = 0;

  constructor() {
    const path = join(tmpdir(), `callbench-${randomUUID()}`);
    this.descriptor = openSync(path, 'wx+', 0o600);
    // With no name, the file disappears however the process ends.
    unlinkSync(path);
  }

  add(bytes: Uint8Array): SpoolEntry {
    writeFileSync(this.descriptor, bytes);
    this.size += bytes.length;
    return [this.size - bytes.length, bytes.length];
  }

  read([offset, length]: SpoolEntry): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.descriptor, bytes, 0, length, offset);
    return bytes;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
