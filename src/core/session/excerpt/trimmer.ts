import { getOrCreate, floorIndex } from '../../collections';
import type { Place } from '../../json/node';
import type { Range } from '../../json/passage';
import type { Source } from '../../read/types';
import { SegmentList, type Segment } from './segments';
import type { Evidence } from './target';

/** A member this short is kept, so that the excerpt still reads as the wire: `"role":"tool"`. */
const MAX_LABEL_LENGTH = 64;
const MAX_SEGMENTS_FOR_PAIRS = 64;

const totalLength = (segments: readonly Range[]): number =>
  segments.reduce((sum, { start, end }) => sum + end - start, 0);

interface Outline {
  name: string;
  lines: SegmentList;
  keepComplete: Range[];
  /** Where each bit of evidence starts. Ascending. */
  evidenceStarts: number[];
}

/** Drops pieces of some sources for as long as what is left passes a test. */
export class Trimmer {
  private readonly outlines: Outline[];

  constructor(
    sources: readonly Source[],
    { keepComplete, keepStart }: Evidence,
    private readonly passes: (sources: Source[]) => Promise<boolean>,
  ) {
    const spansIn = (places: Place[], source: number): Range[] =>
      places.map((place) => place.span()).filter((span) => span.source === source);
    this.outlines = sources.map(({ name, text }, source) => ({
      name,
      lines: new SegmentList(text, 0, text.length, '\n', 0),
      keepComplete: spansIn(keepComplete, source),
      evidenceStarts: spansIn([...keepComplete, ...keepStart], source)
        .map(({ start }) => start)
        .sort((a, b) => a - b),
    }));
  }

  get sources(): Source[] {
    return this.outlines.map(({ name, lines }) => ({ name, text: lines.write() })).filter(({ text }) => text !== '');
  }

  /** Drops all that is neither evidence nor needed. `isBare` spares short members only beside the evidence. */
  async dropUnneeded(dropLabels: boolean): Promise<void> {
    const largestFirst = this.outlines.toSorted(
      (a, b) => totalLength(b.lines.segments) - totalLength(a.lines.segments),
    );
    for (const outline of largestFirst) await this.trimGroup(outline.lines, outline, dropLabels);
  }

  /** Drops members by name, from the evidence too: descriptions first, then those that take most room. */
  async dropMembersByKey(fits: (sources: Source[]) => Promise<boolean>): Promise<void> {
    const byKey = new Map<string, Map<SegmentList, Segment[]>>();
    const collect = (group: SegmentList): void => {
      for (const segment of group.segments) {
        const groups = getOrCreate(byKey, segment.key ?? '', () => new Map<SegmentList, Segment[]>());
        getOrCreate(groups, group, () => []).push(segment);
        segment.groups.forEach(collect);
      }
    };
    for (const { lines } of this.outlines) lines.segments.forEach(({ groups }) => groups.forEach(collect));
    byKey.delete('');
    const weighed = [...byKey].map(([key, groups]) => {
      return { groups, weight: key === 'description' ? Number.MAX_VALUE : totalLength([...groups.values()].flat()) };
    });
    for (const { groups } of weighed.sort((a, b) => b.weight - a.weight)) {
      if ((await this.drop(groups)) && (await fits(this.sources))) return;
    }
  }

  private async trimGroup(group: SegmentList, outline: Outline, dropLabels: boolean): Promise<void> {
    const { keepComplete, evidenceStarts } = outline;
    const isEvidence = ({ start, end }: Range): boolean => {
      const mark = evidenceStarts[floorIndex(evidenceStarts, end - 1)] ?? -1;
      return mark >= start && mark < end;
    };
    const descend = async (segment: Segment): Promise<void> => {
      for (const inner of segment.groups) {
        if (!keepComplete.some(({ start, end }) => start < inner.start && inner.end <= end))
          await this.trimGroup(inner, outline, dropLabels);
      }
    };
    const isLabel = (segment: Segment): boolean =>
      group !== outline.lines &&
      (!dropLabels || isEvidence(group)) &&
      totalLength([segment]) <= MAX_LABEL_LENGTH &&
      segment.key !== undefined &&
      segment.groups.length === 0;

    // Each test costs as much as the text is long, so the bulk goes first.
    const half = totalLength(group.segments) / 2;
    const largest = group.segments.find((segment) => totalLength([segment]) > half && isEvidence(segment));
    if (largest) await descend(largest);
    const droppable = (): Segment[] => group.segments.filter((segment) => !isEvidence(segment) && !isLabel(segment));
    await this.dropSome(group, droppable());
    // A call and its result may only go together, and halving can part them.
    const left = droppable();
    for (let at = 0; at + 1 < left.length && left.length <= MAX_SEGMENTS_FOR_PAIRS; at++) {
      if (await this.drop(new Map([[group, left.slice(at, at + 2)]]))) at++;
    }
    for (const segment of group.segments) if (segment !== largest && !isLabel(segment)) await descend(segment);
  }

  /** All of them if it can, else by halves. */
  private async dropSome(group: SegmentList, segments: Segment[]): Promise<void> {
    if (segments.length === 0 || (await this.drop(new Map([[group, segments]]))) || segments.length === 1) return;
    const middle = segments.length >> 1;
    await this.dropSome(group, segments.slice(middle));
    await this.dropSome(group, segments.slice(0, middle));
  }

  private async drop(dropped: ReadonlyMap<SegmentList, Segment[]>): Promise<boolean> {
    const before = new Map([...dropped.keys()].map((group) => [group, group.segments]));
    for (const [group, segments] of dropped) {
      const gone = new Set(segments);
      group.segments = group.segments.filter((segment) => !gone.has(segment));
    }
    if (await this.passes(this.sources)) return true;
    for (const [group, segments] of before) group.segments = segments;
    return false;
  }
}
