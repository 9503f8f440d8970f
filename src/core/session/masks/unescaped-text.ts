import { OffsetMap, type Range } from '../../json/passage';
import { percentDecode } from '../percent-decode';

const ESCAPE = new RegExp(
  [
    // A terminal's colour code, which counts as a space.
    String.raw`(?:\x1b|\\+(?:u001|x1)[bB])\[[\d;]{0,24}m`,
    String.raw`\\+(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[nrt"'/])?`,
    String.raw`%(?:25)?[0-7][\dA-Fa-f]|%[C-Fc-f][\dA-Fa-f](?:%[89ABab][\dA-Fa-f]){1,3}`,
    String.raw`&(?:amp;)?(?:quot|apos|lt|gt|amp|#\d{2,4}|#x[\da-fA-F]{2,4});|[“”‘’]`,
  ].join('|'),
  'g',
);
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };
const PLAIN_QUOTES: Record<string, string> = { '“': '"', '”': '"', '‘': "'", '’': "'" };

function decode(escape: string): string {
  if (escape.length === 1) return escape;
  if (escape[0] === '%') return percentDecode(escape.replace(/^%25(?=..)/, '%'));
  if (escape[0] === '&') {
    const name = escape.replace(/^&(?:amp;(?=.))?|;$/g, '');
    return ENTITIES[name] ?? String.fromCharCode(Number(`0${name.slice(1)}`));
  }
  if (escape.endsWith('m')) return ' ';
  const code = escape.slice(escape.lastIndexOf('\\') + 1);
  if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
  return CONTROLS[code] ?? (code || '\\');
}

function characterOf(escape: string): string {
  // This one is most of the escapes in JSON traffic.
  if (escape === '\\"') return '"';
  const character = decode(escape);
  return PLAIN_QUOTES[character] ?? character;
}

/** Decodes the escapes of strings (at any depth), URLs and HTML, so that a secret looks the same everywhere. */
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

  /** How much longer than one character the character at this flat offset is written. For `\"` it is 1. */
  depthAt(at: number): number {
    const { start, end } = this.rawRange(at, at + 1);
    return end - start - 1;
  }

  private mapEscapes(): OffsetMap {
    const offsets = new OffsetMap();
    let saved = 0;
    for (const { 0: escape, index } of this.raw.matchAll(ESCAPE)) {
      saved += escape.length - (escape[0] === '%' ? characterOf(escape).length : 1);
      offsets.align(index + escape.length - saved, index + escape.length);
    }
    return offsets;
  }
}
