import { fromBase64, toBase64 } from '../../base64';
import { sourcePassage, type Passage, type Range } from '../../json/passage';
import { JsonBounds } from './bounds';
import { unescapeAll, UnescapedText } from './unescaped-text';
import { namedSecrets } from './named';
import { shapedSecrets, type SecretMatch } from './shapes';
import { secretsInValue } from './values';
import { decodedTexts } from './decoded-texts';

/** A secret at one place. It has several ranges where a stream split it. */
export interface SecretOccurrence extends Omit<SecretMatch, keyof Range> {
  /** Flattened. */
  value: string;
  ranges: Range[];
}

interface Replacement extends Range {
  text: string;
}

/** Says where strings stand in a flattened text, and which secret each is. */
export type SecretFinder = (flat: string) => Iterable<[start: number, end: number, secret: string]>;

const BASE64_STRING =
  /["'](?:data:[\w/+.;=-]{1,80};base64,)?([A-Za-z\d+/]{24}[A-Za-z\d+/\r\n]*={0,2})[\r\n]{0,2}(?=["'])/dg;
const MAX_BASE64_DEPTH = 2;

/** The text that base64 stands for, unless it is a picture or not base64 at all. */
function decodeIfText(base64: string): string | undefined {
  if (/[^\s!-~\x80-\xf4]/.test(atob(base64.slice(0, 24)))) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fromBase64(base64));
  } catch {
    return undefined;
  }
}

/** One text, with every way in which a secret can be written in it: escaped, split by a stream, or in base64. */
export class ScannedText {
  /** Secrets that give themselves away by their name or shape. */
  readonly occurrences: SecretOccurrence[] = [];
  /** Texts that this one holds in base64, such as the bodies in a HAR file. */
  readonly encoded: { range: Range; scan: ScannedText }[] = [];
  private readonly views: { passage: Passage; flat: UnescapedText }[];
  private readonly bounds: JsonBounds;

  constructor(
    readonly text: string,
    depth = 0,
  ) {
    const { rebuilt, verbatim, credentials } = decodedTexts(text);
    this.bounds = new JsonBounds(text, verbatim);
    // The rebuilt texts come first: what looks like a secret in one fragment is only a piece of theirs.
    this.views = [...rebuilt, sourcePassage(text)].map((passage) => ({
      passage,
      flat: new UnescapedText(passage.text),
    }));
    const seenIn = new Map<number, Passage>();
    const record = (passage: Passage, hits: Iterable<SecretMatch>): void => {
      for (const { kind, isAmbiguous, ...found } of hits) {
        const range = this.confine(passage, found);
        if (!range) continue;
        const ranges = this.rangesOf(passage, range);
        const earlier = ranges[0] && seenIn.get(ranges[0].start);
        if (earlier && earlier !== passage) continue;
        for (const { start } of ranges) seenIn.set(start, passage);
        this.occurrences.push({
          kind,
          isAmbiguous,
          value: unescapeAll(passage.text.slice(range.start, range.end)),
          ranges,
        });
      }
    };
    for (const { passage, flat } of this.views) {
      record(passage, shapedSecrets(flat));
      record(passage, namedSecrets(flat));
    }
    for (const node of credentials) {
      const passage = node.content()!;
      const hits = secretsInValue(passage.text, { start: 0, end: passage.text.length }, String(node.key));
      record(
        passage,
        [...hits].map((hit) => ({ ...hit, isAmbiguous: true })),
      );
    }
    if (depth < MAX_BASE64_DEPTH) this.decodeBase64(this.views.at(-1)!.flat, depth);
  }

  /** The text with each secret that has a mask replaced by it, and all else as it was. */
  masked(
    find: SecretFinder,
    maskOf: (secret: string) => string | undefined,
    onMasked: (secret: string) => void,
  ): string {
    const places: Pick<SecretOccurrence, 'value' | 'ranges'>[] = [...this.occurrences];
    for (const { passage, flat } of this.views) {
      for (const [start, end, value] of find(flat.text)) {
        const range = flat.rawRange(start, end);
        if (this.confine(passage, range)?.end === range.end)
          places.push({ value, ranges: this.rangesOf(passage, range) });
      }
    }
    const edits: (Replacement & { secret?: string; weight: number })[] = [];
    for (const { value, ranges } of places) {
      const mask = maskOf(value);
      if (mask === undefined) continue;
      ranges.forEach(({ start, end }, piece) => {
        edits.push({
          start,
          end,
          weight: value.length,
          ...(piece === 0 ? { text: mask, secret: value } : { text: '' }),
        });
      });
    }
    for (const { range, scan } of this.encoded) {
      const inner = scan.masked(find, maskOf, onMasked);
      if (inner !== scan.text) edits.push({ ...range, text: toBase64(new TextEncoder().encode(inner)), weight: 0 });
    }

    edits.sort((a, b) => a.start - b.start || b.end - a.end || b.weight - a.weight);
    const parts: string[] = [];
    let done = 0;
    for (const { start, end, text, secret } of edits) {
      if (end <= done) continue;
      parts.push(this.text.slice(done, start), text);
      if (secret !== undefined) onMasked(secret);
      done = end;
    }
    return done === 0 ? this.text : parts.join('') + this.text.slice(done);
  }

  private confine(passage: Passage, range: Range): Range | undefined {
    return passage === this.views.at(-1)!.passage ? this.bounds.clip(range) : range;
  }

  /** Where a part of a passage is written in this text. None where the passage has no places, as with base64. */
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

  private decodeBase64(flat: UnescapedText, depth: number): void {
    for (const { 1: base64, indices } of flat.text.matchAll(BASE64_STRING)) {
      const text = decodeIfText(base64!);
      if (text) this.encoded.push({ range: flat.rawRange(...indices![1]!), scan: new ScannedText(text, depth + 1) });
    }
  }
}
