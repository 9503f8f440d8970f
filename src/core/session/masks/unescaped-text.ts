import { OffsetMap, type Range } from '../../json/passage';

/** An escape, or a terminal's colour code, which counts as a space. */
// oxlint-disable-next-line no-control-regex
const ESCAPE = /(?:\x1b|\\+(?:u001|x1)[bB])\[[\d;]{0,24}m|\\+(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[nrt"'/])?/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function characterOf(escape: string): string {
  if (escape.endsWith('m')) return ' ';
  const code = escape.slice(escape.lastIndexOf('\\') + 1);
  if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
  return CONTROLS[code] ?? (code || '\\');
}

/** Decodes every escape, at any depth of escaping, so that a secret looks the same everywhere. */
export const unescapeAll = (text: string): string => text.replace(ESCAPE, characterOf);

/** A text with its escapes decoded. "Flat" offsets count in `text`, and raw offsets count in `raw`. */
export class UnescapedText {
  readonly text: string;
  private offsets: OffsetMap | undefined;

  constructor(readonly raw: string) {
    this.text = unescapeAll(raw);
  }

  /** Maps flat offsets to raw offsets. The range never splits an escape. */
  rawRange(start: number, end: number): Range {
    this.offsets ??= this.mapEscapes();
    return { start: this.offsets.toOriginal(start), end: this.offsets.toOriginal(end) };
  }

  /** How many backslashes the character at this flat offset was written with. */
  depthAt(at: number): number {
    const { start, end } = this.rawRange(at, at + 1);
    return end - start - 1;
  }

  private mapEscapes(): OffsetMap {
    const offsets = new OffsetMap();
    let saved = 0;
    for (const { 0: escape, index } of this.raw.matchAll(ESCAPE)) {
      saved += escape.length - 1;
      offsets.align(index + escape.length - saved, index + escape.length);
    }
    return offsets;
  }
}
