import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { assertRunSize } from '../../core/limits';
import { decodeFile } from '../../core/read/decode';

const LINE_FEED = 0x0a;
/** The byte order marks of UTF-16 start with this byte or the next. UTF-8 has neither. */
const UTF16_MARK = 0xfe;
const block = Buffer.allocUnsafe(1 << 18);

/** A file that was read once. It finds the lines that are added later, without decoding the rest again. */
export class GrowingFile {
  private readonly known: Uint8Array[];

  constructor(
    private readonly path: string,
    bytes: Uint8Array,
  ) {
    this.known = [bytes];
  }

  /** Undefined if the file changed in any other way than by complete lines of UTF-8 at its end. */
  readAddedLines(): string | undefined {
    const { known } = this;
    if (known.at(-1)?.at(-1) !== LINE_FEED || (known[0]?.[0] ?? 0) >= UTF16_MARK) return undefined;
    const descriptor = openSync(this.path, 'r');
    try {
      const { size } = fstatSync(descriptor);
      assertRunSize(size);
      const end = this.compareStart(descriptor);
      if (end === undefined || end >= size) return undefined;
      const added = Buffer.alloc(size - end);
      readSync(descriptor, added, 0, added.length, end);
      if (added.at(-1) !== LINE_FEED) return undefined;
      known.push(added);
      // The line feed before them keeps the decoder from taking their first bytes as a byte order mark.
      return decodeFile(Buffer.concat([Buffer.of(LINE_FEED), added])).slice(1);
    } finally {
      closeSync(descriptor);
    }
  }

  /** The length of the known bytes, if the file still starts with them. */
  private compareStart(descriptor: number): number | undefined {
    let position = 0;
    for (const bytes of this.known) {
      for (let at = 0; at < bytes.length; at += block.length) {
        const expected = bytes.subarray(at, at + block.length);
        const length = readSync(descriptor, block, 0, expected.length, position);
        if (!block.subarray(0, length).equals(expected)) return undefined;
        position += length;
      }
    }
    return position;
  }
}
