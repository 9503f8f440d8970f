import { getOrCreate, floorIndex } from '../../collections';
import type { Place } from '../../json/node';
import type { Range } from '../../json/passage';
import type { Source } from '../../read/types';
import { Group, type Piece } from './pieces';
import type { Evidence } from './subject';

/** A member this short is kept, so that the excerpt still reads as the wire: `"role":"tool"`. */
const SHORT_MEMBER = 64;
const MOST_PAIRED = 64;

const sizeOf = (pieces: readonly Range[]): number => pieces.reduce((sum, { start, end }) => sum + end - start, 0);

interface Outline {
  name: string;
  lines: Group;
  whole: Range[];
  /** Where each bit of evidence starts. Ascending. */
  marks: number[];
}

/** Drops pieces of some sources for as long as what is left passes a test. */
export class Trimmer {
  private readonly outlines: Outline[];

  constructor(
    sources: readonly Source[],
    { whole, marks }: Evidence,
    private readonly passes: (sources: Source[]) => Promise<boolean>,
  ) {
    const spansIn = (places: Place[], source: number): Range[] =>
      places.map((place) => place.span()).filter((span) => span.source === source);
    this.outlines = sources.map(({ name, text }, source) => ({
      name,
      lines: new Group(text, 0, text.length, '\n', 0),
      whole: spansIn(whole, source),
      marks: spansIn([...whole, ...marks], source)
        .map(({ start }) => start)
        .sort((a, b) => a - b),
    }));
  }

  get sources(): Source[] {
    return this.outlines.map(({ name, lines }) => ({ name, text: lines.write() })).filter(({ text }) => text !== '');
  }

  /** Drops all that is neither evidence nor needed. `isBare` spares short members only beside the evidence. */
  async dropTheRest(isBare: boolean): Promise<void> {
    const largestFirst = this.outlines.toSorted((a, b) => sizeOf(b.lines.pieces) - sizeOf(a.lines.pieces));
    for (const outline of largestFirst) await this.sweep(outline.lines, outline, isBare);
  }

  /** Drops members by name, from the evidence too: descriptions first, then those that take most room. */
  async squeeze(fits: (sources: Source[]) => Promise<boolean>): Promise<void> {
    const byKey = new Map<string, Map<Group, Piece[]>>();
    const collect = (group: Group): void => {
      for (const piece of group.pieces) {
        const groups = getOrCreate(byKey, piece.key ?? '', () => new Map<Group, Piece[]>());
        getOrCreate(groups, group, () => []).push(piece);
        piece.groups.forEach(collect);
      }
    };
    for (const { lines } of this.outlines) lines.pieces.forEach(({ groups }) => groups.forEach(collect));
    byKey.delete('');
    const weighed = [...byKey].map(([key, groups]) => {
      return { groups, weight: key === 'description' ? Number.MAX_VALUE : sizeOf([...groups.values()].flat()) };
    });
    for (const { groups } of weighed.sort((a, b) => b.weight - a.weight)) {
      if ((await this.drop(groups)) && (await fits(this.sources))) return;
    }
  }

  private async sweep(group: Group, outline: Outline, isBare: boolean): Promise<void> {
    const { whole, marks } = outline;
    const isEvidence = ({ start, end }: Range): boolean => {
      const mark = marks[floorIndex(marks, end - 1)] ?? -1;
      return mark >= start && mark < end;
    };
    const descend = async (piece: Piece): Promise<void> => {
      for (const inner of piece.groups) {
        if (!whole.some(({ start, end }) => start < inner.start && inner.end <= end))
          await this.sweep(inner, outline, isBare);
      }
    };
    const isLabel = (piece: Piece): boolean =>
      group !== outline.lines &&
      (!isBare || isEvidence(group)) &&
      sizeOf([piece]) <= SHORT_MEMBER &&
      piece.key !== undefined &&
      piece.groups.length === 0;

    // Each test costs as much as the text is long, so the bulk goes first.
    const half = sizeOf(group.pieces) / 2;
    const bulk = group.pieces.find((piece) => sizeOf([piece]) > half && isEvidence(piece));
    if (bulk) await descend(bulk);
    const loose = (): Piece[] => group.pieces.filter((piece) => !isEvidence(piece) && !isLabel(piece));
    await this.dropSome(group, loose());
    // A call and its result may only go together, and halving can part them.
    const left = loose();
    for (let at = 0; at + 1 < left.length && left.length <= MOST_PAIRED; at++) {
      if (await this.drop(new Map([[group, left.slice(at, at + 2)]]))) at++;
    }
    for (const piece of group.pieces) if (piece !== bulk && !isLabel(piece)) await descend(piece);
  }

  /** All of them if it can, else by halves. */
  private async dropSome(group: Group, pieces: Piece[]): Promise<void> {
    if (pieces.length === 0 || (await this.drop(new Map([[group, pieces]]))) || pieces.length === 1) return;
    const middle = pieces.length >> 1;
    await this.dropSome(group, pieces.slice(middle));
    await this.dropSome(group, pieces.slice(0, middle));
  }

  private async drop(dropped: ReadonlyMap<Group, Piece[]>): Promise<boolean> {
    const before = new Map([...dropped.keys()].map((group) => [group, group.pieces]));
    for (const [group, pieces] of dropped) {
      const gone = new Set(pieces);
      group.pieces = group.pieces.filter((piece) => !gone.has(piece));
    }
    if (await this.passes(this.sources)) return true;
    for (const [group, pieces] of before) group.pieces = pieces;
    return false;
  }
}
