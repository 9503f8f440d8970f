import { floorIndex } from '../collections';
import { JsonDocument, type Member } from './document';
import { exactMember, type Exact } from './exact';
import { OffsetMap, slice, sourcePassage, type Passage, type Span } from './passage';
import { childPointer, pointerKeys } from './pointer';
import { isSyntaxError, type JsonSyntaxError } from './scan';
import { stringEnd } from './tokens';
import { isObject, member, type Container, type Json, type Key } from './value';

/** Anything that has a position in a pasted text. The position is computed on demand. */
export interface Place {
  span(): Span;
}

/** A value and its place in a document. Cheap to create, because it is located only by `span` or `text`. */
export class JsonNode implements Place {
  private constructor(
    readonly document: JsonDocument,
    readonly parent: JsonNode | undefined,
    readonly key: Key,
    readonly value: Json,
  ) {}

  static root(document: JsonDocument): JsonNode {
    return new JsonNode(document, undefined, 0, document.box[0]);
  }

  /** Parses a text that must be exactly one JSON value. */
  static parse(text: Passage | string): JsonNode | JsonSyntaxError {
    const document = JsonDocument.parse(typeof text === 'string' ? sourcePassage(text) : text);
    return isSyntaxError(document) ? document : JsonNode.root(document);
  }

  get exact(): Exact {
    return exactMember((this.parent?.value ?? this.document.box) as Container, this.key) ?? this.value;
  }

  get pointer(): string {
    return this.parent ? childPointer(this.parent.pointer, this.key) : '';
  }

  /** The pointer to this node, relative to an ancestor. */
  pointerIn(ancestor: JsonNode): string {
    return this.pointer.slice(ancestor.pointer.length);
  }

  /** The JSON text of this value, as written. */
  get text(): string {
    return this.passage().text;
  }

  get(key: Key): JsonNode | undefined {
    const value = member(this.value, key);
    return value === undefined ? undefined : new JsonNode(this.document, this, key, value);
  }

  /** Like `get`, but null counts as absent, as it does in SDK dumps. */
  present(key: Key): JsonNode | undefined {
    const node = this.get(key);
    return node?.value === null ? undefined : node;
  }

  has(key: Key): boolean {
    return member(this.value, key) !== undefined;
  }

  /** The member's value if it is a string. */
  string(key: Key): string | undefined {
    const value = member(this.value, key);
    return typeof value === 'string' ? value : undefined;
  }

  /** The member if it is an object. */
  object(key: Key): JsonNode | undefined {
    const node = this.get(key);
    return isObject(node?.value) ? node : undefined;
  }

  /** The items of this array, or of the array at `key`. Empty for any other value. */
  items(key?: Key): JsonNode[] {
    if (key !== undefined) return this.get(key)?.items() ?? [];
    return Array.isArray(this.value) ? this.value.map((item, i) => new JsonNode(this.document, this, i, item)) : [];
  }

  /** The members of an object or the items of an array. */
  children(): JsonNode[] {
    return isObject(this.value) ? Object.keys(this.value).map((key) => this.get(key)!) : this.items();
  }

  /** The node at `pointer` below this one, or else its nearest ancestor that exists. */
  nearest(pointer: string): JsonNode {
    let node: JsonNode | undefined;
    for (const key of pointerKeys(pointer)) {
      const child: JsonNode | undefined = (node ?? this).get(key);
      if (!child) break;
      node = child;
    }
    return node ?? this;
  }

  /** The position of the value and its key in the document's text. */
  locate(): Member {
    if (this.parent) return this.document.member(this.parent.locate().start, this.key);
    return { key: 0, keyStart: 0, start: 0, end: this.document.passage.text.length };
  }

  span(): Span {
    const { start, end } = this.locate();
    return this.document.passage.span(start, end);
  }

  /** The span of this member's key; for an item or a root, of its first character. */
  keySpan(): Span {
    const { keyStart, start } = this.locate();
    const { passage } = this.document;
    return passage.span(keyStart, keyStart === start ? start + 1 : stringEnd(passage.text, keyStart));
  }

  /** The JSON text of this value, with its place. */
  passage(): Passage {
    const { start, end } = this.locate();
    return slice(this.document.passage, start, end);
  }

  /** The unescaped text of this string, with its place. Undefined for any other value. */
  content(): Passage | undefined {
    return typeof this.value === 'string' ? new StringContent(this.value, this) : undefined;
  }

  /** Whether the paste omits this value or a part of it. */
  hasGap(): boolean {
    const { gaps } = this.document;
    if (gaps.length === 0) return false;
    const { start, end } = this.locate();
    const gap = gaps[floorIndex(gaps, end - 1)];
    return gap !== undefined && gap >= start && gap < end;
  }
}

class StringContent implements Passage {
  private offsets: OffsetMap | undefined;

  constructor(
    readonly text: string,
    private readonly node: JsonNode,
  ) {}

  span(start: number, end: number): Span {
    const literal = this.node.passage();
    this.offsets ??= mapEscapes(literal.text);
    return literal.span(this.offsets.toOriginal(start), this.offsets.toOriginal(end));
  }
}

function mapEscapes(literal: string): OffsetMap {
  const offsets = new OffsetMap();
  let shift = 1;
  offsets.align(0, shift);
  for (let at = literal.indexOf('\\'); at !== -1; at = literal.indexOf('\\', at)) {
    const length = literal[at + 1] === 'u' ? 6 : 2;
    at += length;
    shift += length - 1;
    offsets.align(at - shift, at);
  }
  return offsets;
}
