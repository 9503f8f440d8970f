import { getOrCreate, floorIndex } from '../../collections';
import type { Place } from '../../json/node';
import type { Range } from '../../json/passage';
import type { Source } from '../../read/types';
import { SegmentList, type Segment } from './segments';
import type { Evidence } from './target';

/** Short members, such as `"role":"tool"`, are kept so that the excerpt still looks like real traffic. */
const MAX_LABEL_LENGTH = 64;
const MAX_SEGMENTS_FOR_PAIRS = 64;

const totalLength = (segments: readonly Range[]): number =>
  segments.reduce((sum, { start, end }) => sum + end - start, 0);

interface Outline {
  name: string;
  lines: SegmentList;
  keepComplete: Range[];
  /** The start offsets of the evidence, in ascending order. */
  evidenceStarts: number[];
}

/** Removes segments from sources, and undoes each removal after which `passes` returns false. */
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

  /** Removes what is not evidence. With `dropLabels`, short members are kept only next to the evidence. */
  async dropUnneeded(dropLabels: boolean): Promise<void> {
    const size = ({ lines }: Outline): number => totalLength(lines.segments);
    const largestFirst = this.outlines.toSorted((a, b) => size(b) - size(a));
    for (const outline of largestFirst) await this.trimGroup(outline.lines, outline, dropLabels);
  }

  /** Removes members by key, also from the evidence, until it `fits`: descriptions first, then the largest. */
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

    // The cost of each test grows with the text, so trim the largest segment first.
    const half = totalLength(group.segments) / 2;
    const largest = group.segments.find((segment) => totalLength([segment]) > half && isEvidence(segment));
    if (largest) await descend(largest);
    const droppable = (): Segment[] => group.segments.filter((segment) => !isEvidence(segment) && !isLabel(segment));
    await this.dropSome(group, droppable());
    // A call and its result can only be removed together, and bisection may separate them. So also try adjacent pairs.
    const left = droppable();
    for (let at = 0; at + 1 < left.length && left.length <= MAX_SEGMENTS_FOR_PAIRS; at++) {
      if (await this.drop(new Map([[group, left.slice(at, at + 2)]]))) at++;
    }
    for (const segment of group.segments) if (segment !== largest && !isLabel(segment)) await descend(segment);
  }

  /** Tries to remove all the segments, and bisects if that fails. */
  private async dropSome(group: SegmentList, segments: Segment[]): Promise<void> {
    if (segments.length === 0 || (await this.drop(new Map([[group, segments]]))) || segments.length === 1) return;
    const middle = segments.length >> 1;
    await this.dropSome(group, segments.slice(middle));
    await this.dropSome(group, segments.slice(0, middle));
  }

  private async drop(dropped: ReadonlyMap<SegmentList, Segment[]>): Promise<boolean> {
    const before = new Map([...dropped.keys()].map((group) => [group, group.segments]));
    for (const [group, segments] of dropped) {
      const removed = new Set(segments);
      group.segments = group.segments.filter((segment) => !removed.has(segment));
    }
    if (await this.passes(this.sources)) return true;
    for (const [group, segments] of before) group.segments = segments;
    return false;
  }
}
