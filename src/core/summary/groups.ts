import { getOrCreate } from '../collections';
import { InputError, LIMITS } from '../limits';
import { recordFields } from '../run/records';
import type { Conversation, Run } from '../run/run';
import { list, quote, shorten } from '../text';

/** The group of a conversation that does not have the field. */
const NO_GROUP = '(none)';
const BUILT_IN = ['model', 'source'];
const MAX_NAME_LENGTH = 200;

function fieldOf({ origin }: Conversation, name: string): string | undefined {
  const value = origin && recordFields(origin).get(name);
  return value === undefined ? undefined : shorten(String(value), MAX_NAME_LENGTH);
}

function modelOf(conversation: Conversation): string | undefined {
  const models = conversation.exchanges.flatMap(({ request, replies }) => request?.model ?? replies[0]?.model ?? []);
  return [...new Set(models)].join(', ') || fieldOf(conversation, 'model');
}

/** `groupBy` is `model`, `source`, or the name of a record field. With a leading dot, it is always a field. */
export function groupOf({ sources }: Run, conversation: Conversation, groupBy: string): string {
  if (groupBy === 'model') return modelOf(conversation) ?? NO_GROUP;
  if (groupBy === 'source') return sources[conversation.origin?.source ?? -1]?.name ?? NO_GROUP;
  return fieldOf(conversation, groupBy.replace(/^\./, '')) ?? NO_GROUP;
}

/** Throws an `InputError` if no conversation has the field, because that is probably a typing mistake. */
export function assertGrouping(run: Run, groupBy: string): void {
  const isKnown = (conversation: Conversation): boolean => groupOf(run, conversation, groupBy) !== NO_GROUP;
  if (BUILT_IN.includes(groupBy) || run.conversations.some(isKnown)) return;
  assertKnownGrouping(groupBy, groupingsOf(run));
}

export function assertKnownGrouping(groupBy: string, groupings: readonly string[]): void {
  if (groupings.includes(groupBy) || groupings.includes(groupBy.replace(/^\./, ''))) return;
  throw new InputError(`No record has a field ${quote(groupBy)}. Group by ${list(groupings, 'or', 20)}.`);
}

/** What the run can be grouped by. Fields that split it into the fewest groups come first, and constant ones last. */
export function groupingsOf({ conversations }: Run): string[] {
  const valuesOf = new Map<string, Set<unknown>>();
  for (const { origin } of conversations)
    for (const [name, value] of origin ? recordFields(origin) : []) {
      const values = getOrCreate(valuesOf, name, () => new Set());
      if (values.size < LIMITS.summaryRows) values.add(value);
    }
  valuesOf.delete('model');
  const rank = ({ size }: Set<unknown>): number => (size > 1 ? size : LIMITS.summaryRows + 1);
  const fields = [...valuesOf].sort(([, a], [, b]) => rank(a) - rank(b)).slice(0, LIMITS.summaryRows);
  return [
    ...BUILT_IN,
    ...fields.map(([name]) => (BUILT_IN.includes(name) || name.startsWith('.') ? `.${name}` : name)),
  ];
}
