import { getOrCreate, floorIndex } from '../../collections';
import type { Place } from '../../json/node';
import type { Range } from '../../json/passage';
import type { Source } from '../../read/types';
import { PhraseList, SegmentList, type Group, type Segment } from './segments';
import type { Evidence } from './evidence';

/** These members of the protocol are kept next to the evidence, so that the excerpt still looks like real traffic. */
const LABEL_KEY =
  /^(?:jsonrpc|id|method|role|type|object|index|model|name|status|is_?error|(?:finish|stop)_?reason|(?:tool_?)?(?:call|use)_?id)$/i;
const MAX_LABEL_LENGTH = 100;
const MIN_SEGMENTS_FOR_KEYS = 8;
const MAX_SEGMENTS_FOR_PAIRS = 64;

const totalLength = (segments: readonly Range[]): number =>
  segments.reduce((sum, { start, end }) => sum + end - start, 0);

/** The members inside these segments, by key: descriptions first, then the largest. */
function membersByKey(segments: Segment[], isWanted: (member: Segment) => boolean): Map<Group, Segment[]>[] {
  const byKey = new Map<string, Map<Group, Segment[]>>();
  const collect = (group: Group): void => {
    if (group instanceof PhraseList) return;
    for (const member of group.segments) {
      const { key } = member;
      if (key && isWanted(member))
        getOrCreate(
          getOrCreate(byKey, key, () => new Map<Group, Segment[]>()),
          group,
          () => [],
        ).push(member);
      member.groups.forEach(collect);
    }
  };
  for (const { groups } of segments) groups.forEach(collect);
  const weighed = [...byKey].map(([key, groups]) => {
    return { groups, weight: key === 'description' ? Number.MAX_VALUE : totalLength([...groups.values()].flat()) };
  });
  return weighed.sort((a, b) => b.weight - a.weight).map(({ groups }) => groups);
}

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

  /** Removes what is not evidence. */
  async dropUnneeded(): Promise<void> {
    const size = ({ lines }: Outline): number => totalLength(lines.segments);
    for (const outline of this.outlines.toSorted((a, b) => size(b) - size(a)))
      await this.trimGroup(outline.lines, outline);
  }

  /** Removes members by key, also from the evidence, until it `fits`: descriptions first, then the largest. */
  async dropMembersByKey(fits: (sources: Source[]) => Promise<boolean>): Promise<void> {
    const lines = this.outlines.flatMap((outline) => outline.lines.segments);
    for (const members of membersByKey(lines, () => true)) {
      if ((await this.drop(members)) && (await fits(this.sources))) return;
    }
  }

  /**
   * Removes, in one step, the segments that have the text `unwanted` but not `wanted`. A call and its result can be in
   * different lists, and removing only one of them causes a finding.
   */
  async dropMentions(unwanted: string, wanted: string | undefined): Promise<void> {
    const dropped = new Map<Group, Segment[]>();
    const collect = (group: Group): void => {
      for (const segment of group.segments) {
        const text = segment.write();
        if (!text.includes(unwanted)) continue;
        if (wanted !== undefined && text.includes(wanted)) segment.groups.forEach(collect);
        else getOrCreate(dropped, group, () => []).push(segment);
      }
    };
    for (const { lines } of this.outlines) collect(lines);
    if (dropped.size > 0) await this.drop(dropped);
  }

  private async trimGroup(group: Group, outline: Outline): Promise<void> {
    const { keepComplete, evidenceStarts } = outline;
    const isEvidence = ({ start, end }: Range): boolean => {
      const mark = evidenceStarts[floorIndex(evidenceStarts, end - 1)] ?? -1;
      return mark >= start && mark < end;
    };
    const isComplete = (range: Range): boolean =>
      keepComplete.some(({ start, end }) => start <= range.start && range.end <= end);
    if (group instanceof PhraseList)
      return this.dropSome(
        group,
        group.segments.filter((phrase) => !isComplete(phrase)),
      );

    const isLabel = (segment: Segment): boolean =>
      group !== outline.lines && totalLength([segment]) <= MAX_LABEL_LENGTH && LABEL_KEY.test(segment.key ?? '');
    const isDroppable = (segment: Segment): boolean => !isEvidence(segment) && !(isLabel(segment) && isEvidence(group));
    const descend = async (segment: Segment): Promise<void> => {
      for (const inner of segment.groups) {
        if (!isComplete(inner) && !(inner instanceof PhraseList && isLabel(segment)))
          await this.trimGroup(inner, outline);
      }
    };

    // The cost of each test grows with the text, so trim the largest segment first.
    const half = totalLength(group.segments) / 2;
    const largest = group.segments.find((segment) => totalLength([segment]) > half && isEvidence(segment));
    if (largest) await descend(largest);
    await this.dropSome(group, group.segments.filter(isDroppable));
    // A call and its result can only be removed together, and bisection may separate them. So also try adjacent pairs.
    const left = group.segments.filter((segment) => isDroppable(segment) && segment.key === undefined);
    for (let at = 0; at + 1 < left.length && left.length <= MAX_SEGMENTS_FOR_PAIRS; at++) {
      if (await this.drop(new Map([[group, left.slice(at, at + 2)]]))) at++;
    }
    // The events of a stream have the same members, so one test for each key replaces one for each event.
    if (group.segments.length > MIN_SEGMENTS_FOR_KEYS) {
      const isExtra = (member: Segment): boolean =>
        !isEvidence(member) && !isComplete(member) && !LABEL_KEY.test(member.key ?? '');
      for (const members of membersByKey(group.segments, isExtra)) await this.drop(members);
    }
    for (const segment of group.segments) if (segment !== largest) await descend(segment);
  }

  /** Tries to remove all the segments, and bisects if that fails. */
  private async dropSome(group: Group, segments: Segment[]): Promise<void> {
    if (segments.length === 0 || (await this.drop(new Map([[group, segments]]))) || segments.length === 1) return;
    const middle = segments.length >> 1;
    await this.dropSome(group, segments.slice(middle));
    await this.dropSome(group, segments.slice(0, middle));
  }

  private async drop(dropped: ReadonlyMap<Group, Segment[]>): Promise<boolean> {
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
