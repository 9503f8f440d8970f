import { JsonNode } from '../../json/node';
import { impliedPassage, join, slice, type Passage } from '../../json/passage';
import { isSyntaxError } from '../../json/scan';
import { toJsonString } from '../literal-string';

/** Builds a JSON document from the parts of a text, so that its values keep their places. */
export class JsonBuilder {
  private readonly pieces: Passage[] = [];
  private readonly gaps: number[] = [];
  private length = 0;
  private needsComma = false;

  constructor(
    private readonly source: Passage,
    /** The offset in the source that added punctuation points to. */
    public at: number,
  ) {}

  /** Starts an item or a member with this JSON text. */
  open(text: string): this {
    if (this.needsComma) this.add(',');
    this.add(text);
    this.needsComma = false;
    return this;
  }

  close(text: string): this {
    this.add(text);
    this.needsComma = true;
    return this;
  }

  /** Adds a range of the source as a string, or unchanged if it is JSON already. */
  value(start: number, end: number, isJson = false): this {
    const part = slice(this.source, start, end);
    this.push(isJson ? part : toJsonString(part));
    this.at = end;
    this.needsComma = true;
    return this;
  }

  member(key: string, [start, end]: readonly [number, number]): this {
    return this.open(`"${key}":`).value(start, end);
  }

  /** Marks the value that was just opened as not known exactly. */
  markGap(): this {
    this.gaps.push(this.length - 1);
    return this;
  }

  finish(): JsonNode | undefined {
    const node = JsonNode.parse(join(this.pieces));
    if (isSyntaxError(node)) return undefined;
    node.document.gaps = this.gaps;
    return node;
  }

  private add(text: string): void {
    const { source, at } = this;
    this.push(impliedPassage(text, { span: () => source.span(at, at) }));
  }

  private push(piece: Passage): void {
    this.pieces.push(piece);
    this.length += piece.text.length;
  }
}

/** The range of a group in the source. `offset` is where the searched text starts. The pattern needs the flag `d`. */
export function groupRange(match: RegExpExecArray, group: number, offset: number): [number, number] {
  const [start, end] = match.indices?.[group] ?? [match.index, match.index];
  return [offset + start, offset + end];
}
