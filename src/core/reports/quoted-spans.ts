import { groupBy } from '../collections';
import type { Place } from '../json/node';
import type { Span } from '../json/passage';
import type { Analysis } from '../rules/analysis';
import { errorText } from '../rules/explain/error-text';

function firstOfEach<T>(items: readonly T[], textOf: (item: T) => string | undefined): T[] {
  return [...groupBy(items, textOf).values()].map((equal) => equal[0]);
}

/** Where a report's texts come from. Equal texts quote equal values, so only the first of them is listed. */
export function quotedSpans({ findings, failedCalls }: Analysis): Span[] {
  const places: (Place | undefined)[] = [
    ...firstOfEach(findings, ({ message }) => message).map(({ place }) => place),
    ...firstOfEach([...failedCalls], errorText).map(({ server, model }) => (server?.result ?? model?.result)?.node),
  ];
  return places.flatMap((place) => place?.span() ?? []);
}
