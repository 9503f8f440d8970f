import { groupBy } from '../collections';
import type { Place } from '../json/node';
import type { Span } from '../json/passage';
import type { Analysis } from '../rules/analysis';
import { errorText } from '../rules/explain/error-text';

function firstAndLast<T>(items: readonly T[], textOf: (item: T) => string | undefined): T[] {
  return [...groupBy(items, textOf).values()].flatMap((equal) => [equal[0], ...equal.slice(1).slice(-1)]);
}

/** Where a report's texts come from. Equal texts quote equal values, so only the first and last of them are listed. */
export function quotedSpans({ findings, failedCalls }: Analysis): Span[] {
  const places: (Place | undefined)[] = [
    ...firstAndLast(findings, ({ message }) => message).map(({ place }) => place),
    ...firstAndLast([...failedCalls], errorText).map(({ server, model }) => (server?.result ?? model?.result)?.node),
  ];
  return places.flatMap((place) => place?.span() ?? []);
}
