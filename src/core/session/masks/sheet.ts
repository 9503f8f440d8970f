import { fromBase64, toBase64 } from '../../base64';
import { sourcePassage, type Passage, type Range } from '../../json/passage';
import { JsonBounds } from './bounds';
import { flatten, FlatText } from './flat';
import { namedSecrets } from './named';
import { shapedSecrets, type Hit } from './shapes';
import { secretsInValue } from './values';
import { wireTexts } from './wire';

/** A secret at one place. It has several ranges where a stream split it. */
export interface Sighting extends Omit<Hit, keyof Range> {
  /** Flattened. */
  value: string;
  ranges: Range[];
}

interface Edit extends Range {
  text: string;
}

/** Says where strings stand in a flattened text, and which secret each is. */
export type Finder = (flat: string) => Iterable<[start: number, end: number, secret: string]>;

const BASE64_STRING =
  /["'](?:data:[\w/+.;=-]{1,80};base64,)?([A-Za-z\d+/]{24}[A-Za-z\d+/\r\n]*={0,2})[\r\n]{0,2}(?=["'])/dg;
const DEEPEST_BASE64 = 2;

/** The text that base64 stands for, unless it is a picture or not base64 at all. */
function decoded(base64: string): string | undefined {
  if (/[^\s!-~\x80-\xf4]/.test(atob(base64.slice(0, 24)))) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fromBase64(base64));
  } catch {
    return undefined;
  }
}

/** One text, with every way in which a secret can be written in it: escaped, split by a stream, or in base64. */
export class Sheet {
  /** Secrets that give themselves away by their name or shape. */
  readonly sightings: Sighting[] = [];
  /** Texts that this one holds in base64, such as the bodies in a HAR file. */
  readonly encoded: { range: Range; sheet: Sheet }[] = [];
  private readonly views: { passage: Passage; flat: FlatText }[];
  private readonly bounds: JsonBounds;

  constructor(
    readonly text: string,
    depth = 0,
  ) {
    const { rebuilt, verbatim, credentials } = wireTexts(text);
    this.bounds = new JsonBounds(text, verbatim);
    // The rebuilt texts come first: what looks like a secret in one fragment is only a piece of theirs.
    this.views = [...rebuilt, sourcePassage(text)].map((passage) => ({ passage, flat: new FlatText(passage.text) }));
    const seenIn = new Map<number, Passage>();
    const see = (passage: Passage, hits: Iterable<Hit>): void => {
      for (const { kind, isDoubtful, ...found } of hits) {
        const range = this.confine(passage, found);
        if (!range) continue;
        const ranges = this.rangesOf(passage, range);
        const earlier = ranges[0] && seenIn.get(ranges[0].start);
        if (earlier && earlier !== passage) continue;
        for (const { start } of ranges) seenIn.set(start, passage);
        this.sightings.push({ kind, isDoubtful, value: flatten(passage.text.slice(range.start, range.end)), ranges });
      }
    };
    for (const { passage, flat } of this.views) {
      see(passage, shapedSecrets(flat));
      see(passage, namedSecrets(flat));
    }
    for (const node of credentials) {
      const passage = node.content()!;
      const hits = secretsInValue(passage.text, { start: 0, end: passage.text.length }, String(node.key));
      see(
        passage,
        [...hits].map((hit) => ({ ...hit, isDoubtful: true })),
      );
    }
    if (depth < DEEPEST_BASE64) this.decodeBase64(this.views.at(-1)!.flat, depth);
  }

  /** The text with each secret that has a mask replaced by it, and all else as it was. */
  masked(find: Finder, maskOf: (secret: string) => string | undefined, onMasked: (secret: string) => void): string {
    const places: Pick<Sighting, 'value' | 'ranges'>[] = [...this.sightings];
    for (const { passage, flat } of this.views) {
      for (const [start, end, value] of find(flat.text)) {
        const range = flat.writtenRange(start, end);
        if (this.confine(passage, range)?.end === range.end)
          places.push({ value, ranges: this.rangesOf(passage, range) });
      }
    }
    const edits: (Edit & { secret?: string; weight: number })[] = [];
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
    for (const { range, sheet } of this.encoded) {
      const inner = sheet.masked(find, maskOf, onMasked);
      if (inner !== sheet.text) edits.push({ ...range, text: toBase64(new TextEncoder().encode(inner)), weight: 0 });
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
    return passage === this.views.at(-1)!.passage ? this.bounds.confine(range) : range;
  }

  /** Where a part of a passage is written in this text. None where the passage has no places, as with base64. */
  private rangesOf(passage: Passage, { start, end }: Range): Range[] {
    const whole = passage.span(start, end);
    if (flatten(this.text.slice(whole.start, whole.end)) === flatten(passage.text.slice(start, end))) return [whole];
    const first = passage.span(start, start + 1);
    if (first.start === whole.start && first.end === whole.end) return [];
    const ranges: Range[] = [];
    for (let at = start; at < end; at++) {
      const next = passage.span(at, at + 1);
      const last = ranges.at(-1);
      if (last && next.start <= last.end && next.start >= last.start) last.end = next.end;
      else ranges.push({ ...next });
    }
    return ranges;
  }

  private decodeBase64(flat: FlatText, depth: number): void {
    for (const { 1: base64, indices } of flat.text.matchAll(BASE64_STRING)) {
      const text = decoded(base64!);
      if (text) this.encoded.push({ range: flat.writtenRange(...indices![1]!), sheet: new Sheet(text, depth + 1) });
    }
  }
}
