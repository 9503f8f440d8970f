import { describeSyntaxError } from '../json/describe-error';
import { stringify } from '../json/exact';
import { JsonNode } from '../json/node';
import type { Payload } from '../json/payload';
import { isSyntaxError } from '../json/scan';
import { isContainer } from '../json/value';
import { InputError } from '../limits';
import type { Comparer } from './compare';
import type { Delta } from './delta';
import type { Impact } from './impact';
import type { Scope } from './scope';

export type Status = 'same' | 'changed' | 'moved' | 'added' | 'removed';

/** One value of a subject, such as a call's arguments. */
export interface Part {
  name: string;
  /** The steps that stand before a pointer into this part, in a path pattern. */
  path: string[];
  delta: Delta;
}

/** One row of a diff: a call, a tool's definition, a piece of the setup, or a pair of plain values. */
export interface Subject {
  kind: 'setup' | 'tool' | 'call' | 'ending' | 'value';
  name: string;
  status: Status;
  parts: Part[];
  /** A call's index in each run. */
  a?: number;
  b?: number;
  /** Also set where a call both moved and changed. */
  isMoved?: boolean;
  trend?: 'fixed' | 'newly-failing';
  /** With a trend: the first finding on the side where the call fails. */
  failure?: string;
  /** For a tool that changed or went. */
  impact?: Impact;
}

export interface Diff {
  compares: 'runs' | 'values';
  subjects: Subject[];
  /** What could not be compared, such as a stretch of a source that is not readable. */
  caveats: string[];
}

/** A part's name with its value on each side. */
export type Sides = [name: string, before: JsonNode | undefined, after: JsonNode | undefined];

/** Compares the parts that either side has, under the path `/owner/name`. */
export function compareParts(comparer: Comparer, scope: Scope, owner: string, sides: Sides[]): Part[] {
  const inner = scope.at(owner);
  return sides
    .filter(([, before, after]) => before ?? after)
    .map(([name, before, after]) => ({
      name,
      path: [owner, name],
      delta: comparer.compare(before, after, inner.isIgnored ? inner : inner.at(name)),
    }));
}

export function tally(parts: readonly Part[], what: 'changes' | 'hidden'): number {
  return parts.reduce((sum, { delta }) => sum + delta[what], 0);
}

export function statusOf(parts: readonly Part[]): Status {
  if (tally(parts, 'changes') === 0) return 'same';
  if (parts.every(({ delta }) => delta.kind === 'added')) return 'added';
  return parts.every(({ delta }) => delta.kind === 'removed') ? 'removed' : 'changed';
}

/** Plain data, with exact values in it, as a node to compare. */
export function toNode(data: unknown): JsonNode | undefined {
  if (data === undefined) return undefined;
  const text = stringify(data);
  const node = JsonNode.parse(text);
  if (isSyntaxError(node)) throw new InputError(`These runs cannot be compared: ${describeSyntaxError(text, node)}.`);
  return node;
}

/** A payload's value, or its text unless that is an object or array: as text, `3.10` is not `3.1`. */
export function payloadNode(payload: Payload | undefined): JsonNode | undefined {
  if (!payload?.rawText) return payload?.node;
  const { node, rawText } = payload;
  return node && isContainer(node.value) ? node : toNode(rawText.text);
}
