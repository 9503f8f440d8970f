const INTERVAL_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

/** Shows a percentage on standard error, if that is a terminal. */
export class ProgressLine {
  private shownAt = 0;

  show(label: string, share: number): void {
    if (!process.stderr.isTTY || Date.now() - this.shownAt < INTERVAL_MS) return;
    this.shownAt = Date.now();
    process.stderr.write(`${CLEAR_LINE}${label}: ${Math.floor(share * 100)}%`);
  }

  clear(): void {
    if (this.shownAt > 0) process.stderr.write(CLEAR_LINE);
  }
}
