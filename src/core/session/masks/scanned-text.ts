import { toBase64 } from '../../base64';
import { floorIndex } from '../../collections';
import { sourcePassage, type Passage, type Range } from '../../json/passage';
import { base64TextsIn } from './base64-texts';
import { JsonBounds } from './bounds';
import { decodedTexts } from './decoded-texts';
import { namedSecrets } from './named';
import { positionalSecrets } from './positions';
import { RANDOM_KIND, randomTokens } from './random';
import { standInFor } from './stand-in';
import { unescapeAll, UnescapedText } from './unescaped-text';
import type { SecretMatch } from './values';
import type { Vocabulary } from './vocabulary';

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
  number: number;
  /** The mask has the shape of the secret, because `MASKED_n` would change a finding. */
  isStandIn: boolean;
  places: number;
  isUnmasked: boolean;
}

/** `counted` is set on the first range of a secret. Of equal ranges, the one with the highest `weight` is applied. */
type Replacement = Range & { text: string; weight: number; counted?: Mask };

/** Finds the known secrets in an unescaped text. */
export type SecretFinder = (text: string) => Iterable<[start: number, end: number, secret: string]>;

/** A text with the secrets found in it, including those that are escaped, split by a stream or in base64. */
export class ScannedText {
  /** Secrets that are recognised by their name, position or randomness. */
  readonly occurrences: SecretOccurrence[] = [];
  /** Base64 texts inside this one, such as HAR bodies. Each level is shorter, so the recursion needs no limit. */
  readonly encoded: { range: Range; scan: ScannedText }[] = [];
  private readonly source: Passage;
  private readonly views: { passage: Passage; flat: UnescapedText }[];
  private readonly bounds: JsonBounds;

  /** Adds the text's ids and schema words to `vocabulary`. */
  constructor(
    readonly text: string,
    vocabulary: Vocabulary,
  ) {
    const { rebuilt, verbatim, credentials } = decodedTexts(text, vocabulary);
    this.bounds = new JsonBounds(text, verbatim);
    this.source = sourcePassage(text);
    const unescaped = new UnescapedText(text);
    // Rebuilt texts come first, because a match in one stream fragment is only a part of the real secret.
    this.views = rebuilt.map((passage) => ({ passage, flat: new UnescapedText(passage.text) }));
    this.views.push({ passage: this.source, flat: unescaped });
    for (const { start, end, decoded } of base64TextsIn(unescaped.text))
      this.encoded.push({ range: unescaped.rawRange(start, end), scan: new ScannedText(decoded, vocabulary) });
    const encodedStarts = this.encoded.map(({ range }) => range.start);
    const isEncoded = ({ start }: Range): boolean => {
      const range = this.encoded[floorIndex(encodedStarts, start)]?.range;
      return range !== undefined && range.start <= start && start < range.end;
    };
    const seenIn = new Map<number, Passage>();
    const record = (passage: Passage, matches: Iterable<SecretMatch>): void => {
      for (const { kind, isAmbiguous, ...found } of matches) {
        const range = this.clip(passage, found);
        if (!range) continue;
        const ranges = this.rangesOf(passage, range);
        if (kind === RANDOM_KIND && ranges.some(isEncoded)) continue;
        const earlier = ranges[0] && seenIn.get(ranges[0].start);
        // A name or a position shows better than randomness where a secret ends.
        if (earlier && (earlier !== passage || kind === RANDOM_KIND)) continue;
        for (const { start } of ranges) seenIn.set(start, passage);
        const value = unescapeAll(passage.text.slice(range.start, range.end));
        this.occurrences.push({ kind, isAmbiguous, value, ranges });
      }
    };
    for (const { passage, flat } of this.views) {
      record(passage, positionalSecrets(flat));
      record(passage, namedSecrets(flat));
      // A rebuilt text records its ids too, so that their fragments in the source are not taken for secrets.
      record(passage, randomTokens(flat, passage === this.source ? vocabulary.wireValues : new Set()));
    }
    for (const { passage, matches } of credentials) record(passage, matches);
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
      const texts = mask.isStandIn ? this.standIns(ranges, mask.number) : [mask.mask];
      for (const [index, { start, end }] of ranges.entries()) {
        const counted = index === 0 ? mask : undefined;
        edits.push({ start, end, weight: value.length, text: texts[index] ?? '', counted });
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

  /** The text of a stand-in for each range. Punctuation keeps the escapes that it was written with. */
  private standIns(ranges: Range[], number: number): string[] {
    const parts = ranges.map(({ start, end }) => new UnescapedText(this.text.slice(start, end)));
    const standIn = standInFor(parts.map(({ text }) => text).join(''), number);
    let offset = 0;
    return parts.map((part) =>
      standIn.slice(offset, (offset += part.text.length)).replace(/[^A-Za-z\d]/g, (_, at: number) => {
        const { start, end } = part.rawRange(at, at + 1);
        return part.raw.slice(start, end);
      }),
    );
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
