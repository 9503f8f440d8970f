import { LIMITS } from '../../core/limits';

export const TOO_LARGE = 'too large';

/** Collects the bytes of one message. Past the limit it only counts them, so that memory stays bounded. */
export class MessageBuffer {
  private chunks: Buffer[] = [];
  private size = 0;

  add(chunk: Buffer): void {
    this.size += chunk.length;
    if (this.size <= LIMITS.recordedBytes) this.chunks.push(chunk);
    else this.chunks = [];
  }

  /** Empties the buffer. Returns undefined if the message was too large. */
  take(): string | undefined {
    const text = this.size <= LIMITS.recordedBytes ? Buffer.concat(this.chunks).toString() : undefined;
    this.chunks = [];
    this.size = 0;
    return text;
  }
}

/** Calls `onLine` with each line and its line ending, or with undefined for a line that is too large. */
export class LineSplitter {
  private readonly line = new MessageBuffer();

  constructor(private readonly onLine: (line: string | undefined) => void) {}

  add(chunk: Buffer): void {
    let start = 0;
    for (let end; (end = chunk.indexOf('\n', start) + 1) > 0; start = end) {
      this.line.add(chunk.subarray(start, end));
      this.onLine(this.line.take());
    }
    if (start < chunk.length) this.line.add(chunk.subarray(start));
  }

  end(): void {
    const rest = this.line.take();
    if (rest !== '') this.onLine(rest);
  }
}
