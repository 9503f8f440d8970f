import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { impliedPassage, join, slice, type Passage } from '../../json/passage';
import { Payload } from '../../json/payload';
import type { Key } from '../../json/value';
import { LIMITS } from '../../limits';
import { unknownArguments } from '../common/arguments';
import { field, firstField, stringAt } from '../common/fields';
import { UNNAMED, type CallStep, type Draft, type Fragment } from '../events';

interface Scalar {
  /** JSON text; for a fragment of a string, without its quotes. */
  text: Passage;
  event: JsonNode;
}

/** A value under construction. Items are kept by index in a map, so that a huge index costs nothing. */
interface Slot {
  kind?: 'object' | 'array' | 'string' | 'literal';
  members: Map<Key, Slot>;
  scalars: Scalar[];
}

const PATH_STEP = /\.([^.[\]{}]+)|\[(\d+)\]|\[(['"])(.*?)\3\]|(\[\]|\{\})$/gy;

const newSlot = (): Slot => ({ members: new Map(), scalars: [] });

/** Rebuilds the JSON text of arguments that Vertex AI streams as values at JSON paths. */
export class PartialArguments {
  private readonly root: Slot = { ...newSlot(), kind: 'object' };
  private readonly passages: Passage[] = [];
  private readonly fragments: Draft<Fragment>[] = [];
  /** Punctuation and keys to write before the next scalar. */
  private pending = '';
  private hasGap: boolean;

  constructor(private readonly call: Draft<CallStep>) {
    this.hasGap = call.name === UNNAMED;
  }

  add(partial: JsonNode, event: JsonNode): void {
    this.hasGap ||= partial.hasGap();
    const slot = this.slotAt(stringAt(partial, 'jsonPath') ?? '');
    const value = firstField(partial, 'stringValue', 'numberValue', 'boolValue');
    if (!slot) return;
    if (typeof value?.value === 'string') {
      if (slot.kind !== 'string') slot.scalars = [];
      const literal = value.passage();
      slot.kind = 'string';
      slot.scalars.push({ text: slice(literal, 1, literal.text.length - 1), event });
    } else if (value || partial.has('nullValue') || field(partial, 'nullValue')) {
      slot.kind = 'literal';
      slot.scalars = [{ text: value?.passage() ?? impliedPassage('null', partial), event }];
    }
  }

  /** If the call was not closed, its text ends at its last value, like that of any other truncated call. */
  finish(isClosed: boolean): void {
    const { call, passages, fragments } = this;
    if (this.root.members.size === 0 && isClosed) {
      if (this.hasGap) call.arguments = unknownArguments(call.node);
      return;
    }
    this.write(this.root);
    const last = fragments.at(-1);
    const openEnding = last ? '' : '{';
    const ending = isClosed ? this.pending : openEnding;
    passages.push(impliedPassage(ending, last?.event ?? call.node));
    if (last) last.text += ending;
    call.arguments = Payload.text(join(passages), this.hasGap);
    call.fragments = fragments;
  }

  private slotAt(path: string): Slot | undefined {
    let slot = this.root;
    let depth = 0;
    for (const [, name, index, , quoted, empty] of path.slice(1).matchAll(PATH_STEP)) {
      if (++depth > LIMITS.nesting) {
        this.hasGap = true;
        break;
      }
      slot.kind = index !== undefined || empty === '[]' ? 'array' : 'object';
      if (empty) return undefined;
      slot = getOrCreate(slot.members, name ?? quoted ?? Number(index), newSlot);
    }
    return depth > 0 ? slot : undefined;
  }

  private write({ kind, members, scalars }: Slot): void {
    if (kind === 'object' || kind === 'array') {
      let separator = '';
      this.pending += kind === 'object' ? '{' : '[';
      for (const [key, member] of members) {
        if (!member.kind) continue;
        this.pending += kind === 'object' ? `${separator}${JSON.stringify(String(key))}:` : separator;
        this.write(member);
        separator = ',';
      }
      this.pending += kind === 'object' ? '}' : ']';
      return;
    }
    const quote = kind === 'string' ? '"' : '';
    this.pending += quote;
    for (const { text, event } of scalars) {
      this.passages.push(impliedPassage(this.pending, event), text);
      this.fragments.push({ text: this.pending + text.text, event });
      this.pending = '';
    }
    this.pending += quote;
  }
}
