import { fromBase64, toBase64 } from '../../base64';
import { sourcePassage, type Passage, type Range } from '../../json/passage';
import { JsonBounds } from './bounds';
import { decodedTexts } from './decoded-texts';
import { namedSecrets } from './named';
import { shapedSecrets, type SecretMatch } from './shapes';
import { unescapeAll, UnescapedText } from './unescaped-text';
import { secretsInValue } from './values';

/** A secret at one place. It has several ranges if a stream split it. */
export interface SecretOccurrence extends Omit<SecretMatch, keyof Range> {
  /** With all escapes decoded. */
  value: string;
  ranges: Range[];
}

export interface Mask {
  secret: string;
  kind: string;
  /** The text that replaces the secret. */
  mask: string;
  places: number;
  isUnmasked: boolean;
}

/** `counted` is set on the first range of a secret. Of equal ranges, the one with the highest `weight` is applied. */
type Replacement = Range & { text: string; weight: number; counted?: Mask };

/** Finds the known secrets in an unescaped text. */
export type SecretFinder = (text: string) => Iterable<[start: number, end: number, secret: string]>;

const BASE64_STRING =
  /["'](?:data:[\w/+.;=-]{1,80};base64,)?([A-Za-z\d+/]{24}[A-Za-z\d+/\r\n]*={0,2})[\r\n]{0,2}(?=["'])/dg;

/** The decoded text, or undefined for binary data and invalid base64. */
function decodeIfText(base64: string): string | undefined {
  if (/[^\s!-~\x80-\xf4]/.test(atob(base64.slice(0, 24)))) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fromBase64(base64));
  } catch {
    return undefined;
  }
}

/** A text with the secrets found in it, including those that are escaped, split by a stream or in base64. */
export class ScannedText {
  /** Secrets that are recognised by their name or shape. */
  readonly occurrences: SecretOccurrence[] = [];
  /** Base64 texts inside this one, such as HAR bodies. Each level is shorter, so the recursion needs no limit. */
  readonly encoded: { range: Range; scan: ScannedText }[] = [];
  private readonly source: Passage;
  private readonly views: { passage: Passage; flat: UnescapedText }[];
  private readonly bounds: JsonBounds;

  constructor(readonly text: string) {
    const { rebuilt, verbatim, credentials } = decodedTexts(text);
    this.bounds = new JsonBounds(text, verbatim);
    this.source = sourcePassage(text);
    const unescaped = new UnescapedText(text);
    // Rebuilt texts come first, because a match in one stream fragment is only a part of the real secret.
    this.views = rebuilt.map((passage) => ({ passage, flat: new UnescapedText(passage.text) }));
    this.views.push({ passage: this.source, flat: unescaped });
    const seenIn = new Map<number, Passage>();
    const record = (passage: Passage, matches: Iterable<SecretMatch>): void => {
      for (const { kind, isAmbiguous, ...found } of matches) {
        const range = this.clip(passage, found);
        if (!range) continue;
        const ranges = this.rangesOf(passage, range);
        const earlier = ranges[0] && seenIn.get(ranges[0].start);
        if (earlier && earlier !== passage) continue;
        for (const { start } of ranges) seenIn.set(start, passage);
        const value = unescapeAll(passage.text.slice(range.start, range.end));
        this.occurrences.push({ kind, isAmbiguous, value, ranges });
      }
    };
    for (const { passage, flat } of this.views) {
      record(passage, shapedSecrets(flat));
      record(passage, namedSecrets(flat));
    }
    for (const node of credentials) {
      const passage = node.content();
      if (!passage) continue;
      for (const match of secretsInValue(passage.text, { start: 0, end: passage.text.length }, String(node.key))) {
        record(passage, [{ ...match, isAmbiguous: true }]);
      }
    }
    for (const { indices } of unescaped.text.matchAll(BASE64_STRING)) {
      const range = indices?.[1];
      const decoded = range && decodeIfText(unescaped.text.slice(...range));
      if (decoded) this.encoded.push({ range: unescaped.rawRange(...range), scan: new ScannedText(decoded) });
    }
  }

  /** Replaces each secret with its mask, and adds to the mask's `places`. All other text is unchanged. */
  applyMasks(find: SecretFinder, masks: ReadonlyMap<string, Mask>): string {
    const places: Pick<SecretOccurrence, 'value' | 'ranges'>[] = [...this.occurrences];
    for (const { passage, flat } of this.views) {
      for (const [start, end, value] of find(flat.text)) {
        const range = flat.rawRange(start, end);
        if (this.clip(passage, range)?.end === range.end) places.push({ value, ranges: this.rangesOf(passage, range) });
      }
    }
    const edits: Replacement[] = [];
    for (const { value, ranges } of places) {
      const mask = masks.get(value);
      if (!mask || mask.isUnmasked) continue;
      for (const [index, { start, end }] of ranges.entries()) {
        const counted = index === 0 ? mask : undefined;
        edits.push({ start, end, weight: value.length, text: counted?.mask ?? '', counted });
      }
    }
    for (const { range, scan } of this.encoded) {
      const inner = scan.applyMasks(find, masks);
      if (inner !== scan.text) edits.push({ ...range, text: toBase64(new TextEncoder().encode(inner)), weight: 0 });
    }

    edits.sort((a, b) => a.start - b.start || b.end - a.end || b.weight - a.weight);
    const parts: string[] = [];
    let done = 0;
    for (const { start, end, text, counted } of edits) {
      if (end <= done) continue;
      parts.push(this.text.slice(done, start), text);
      if (counted) counted.places++;
      done = end;
    }
    return done === 0 ? this.text : parts.join('') + this.text.slice(done);
  }

  private clip(passage: Passage, range: Range): Range | undefined {
    return passage === this.source ? this.bounds.clip(range) : range;
  }

  /** Maps a range of a passage to ranges of this text. Empty if the passage has no exact positions, as with base64. */
  private rangesOf(passage: Passage, { start, end }: Range): Range[] {
    const span = passage.span(start, end);
    if (unescapeAll(this.text.slice(span.start, span.end)) === unescapeAll(passage.text.slice(start, end)))
      return [span];
    const first = passage.span(start, start + 1);
    if (first.start === span.start && first.end === span.end) return [];
    const ranges: Range[] = [];
    for (let at = start; at < end; at++) {
      const next = passage.span(at, at + 1);
      const last = ranges.at(-1);
      if (last && next.start <= last.end && next.start >= last.start) last.end = next.end;
      else ranges.push({ ...next });
    }
    return ranges;
  }
}
