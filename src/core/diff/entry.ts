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
import type { ConversationPair } from './pairing';
import type { ComparedRate } from './rates';
import type { Filters, FilterScope } from './scope';

/** One compared value of an entry, such as a call's arguments. */
export interface DiffPart {
  name: string;
  /** The first steps of a path pattern that points into this part. */
  path: string[];
  delta: Delta;
}

/** One row of a diff: a call, a tool definition, another aspect of the runs, or two plain values. */
export interface DiffEntry {
  kind: 'setup' | 'tool' | 'call' | 'ending' | 'value';
  name: string;
  status: 'same' | 'changed' | 'moved' | 'added' | 'removed';
  parts: [DiffPart, ...DiffPart[]];
  /** A call's index in each run. Calls that were written as text come after the others. */
  a?: number;
  b?: number;
  /** Also true for a call that both moved and changed. */
  isMoved?: boolean;
  trend?: 'fixed' | 'newly-failing';
  /** Set with `trend`: the first finding of the run in which the call fails. */
  failure?: string;
  /** The tool failed in both runs, also if only one has the flag that says so. */
  failsInBoth?: boolean;
  /** Set for a tool that was changed or removed. */
  impact?: Impact;
}

/** One conversation in two runs of many. */
export interface ComparedPair extends ConversationPair, Pick<DiffEntry, 'trend'> {
  labelA?: string;
  labelB?: string;
  status: Exclude<DiffEntry['status'], 'moved'>;
  /** The first fault in B, or in A if the conversation is fixed. */
  failure?: string;
  /** These are also in `Diff.entries`. */
  entries: DiffEntry[];
}

export interface Diff {
  compares: 'runs' | 'values';
  entries: DiffEntry[];
  filters: Filters;
  /** The calls and definitions of ignored tools. They are not in `entries`. */
  hiddenEntries?: DiffEntry[];
  /** If nothing differs but the inputs are not equal: in what they differ, as a phrase. */
  leftOut?: string;
  /** The two plain values. Not set for runs. */
  roots?: [before: JsonNode, after: JsonNode];
  /** Set for two runs of many conversations. Those that newly fail come first. */
  pairs?: ComparedPair[];
  rates?: ComparedRate[];
  /** What could not be compared, such as an unreadable section of a source. */
  caveats: string[];
}

/** A part's name with its value on each side. */
export type PartValues = [name: string, before: JsonNode | undefined, after: JsonNode | undefined];

/** Compares one part, with the filters for the path `/owner/name`. At least one side must have a value. */
export function comparePart(comparer: Comparer, scope: FilterScope, owner: string, values: PartValues): DiffPart {
  const [name, before, after] = values;
  const ownerScope = scope.at(owner);
  const delta = comparer.compare(before, after, ownerScope.isIgnored ? ownerScope : ownerScope.at(name));
  return { name, path: [owner, name], delta };
}

export function countInParts(parts: readonly DiffPart[], field: 'changes' | 'hidden'): number {
  return parts.reduce((sum, { delta }) => sum + delta[field], 0);
}

/** An entry that has only one part. */
export function singlePartEntry(kind: DiffEntry['kind'], name: string, part: DiffPart): DiffEntry {
  const { delta } = part;
  const change = delta.kind === 'added' || delta.kind === 'removed' ? delta.kind : 'changed';
  return { kind, name, status: delta.changes === 0 ? 'same' : change, parts: [part] };
}

/** Converts plain data to a node. Large numbers keep all their digits. */
export function toNode(data: unknown): JsonNode {
  const text = stringify(data);
  const node = JsonNode.parse(text);
  if (isSyntaxError(node)) throw new InputError(`These runs cannot be compared: ${describeSyntaxError(text, node)}.`);
  return node;
}

/** A payload as a node. Text is parsed only if it is an object or array, because the texts `3.10` and `3.1` differ. */
export function payloadNode(payload: Payload): JsonNode {
  const { node } = payload;
  return node && (!payload.rawText || isContainer(node.value)) ? node : toNode(payload.passage.text);
}
