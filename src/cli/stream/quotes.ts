import { quotedSpans } from '../../core/reports/quoted-spans';
import type { Analysis } from '../../core/rules/analysis';
import type { PartQuotes, PartResults } from './part';

/** The texts of a part that `maskResults` would mask. */
function textsOf({ summary, general, findings, conversations, calls }: PartResults): (string | undefined)[] {
  return [
    ...[summary.tools, summary.groups, summary.stops].flatMap((counts) => [...counts.keys()]),
    ...[...summary.faults.values()].flatMap(({ tool, pointer, values, examples }) => [
      tool,
      pointer,
      ...values.keys(),
      ...examples.flatMap(({ message, conversation }) => [message, conversation]),
    ]),
    ...[...general, ...findings].flatMap(({ message, tool, pointer }) => [message, tool, pointer]),
    ...conversations.map(({ label }) => label),
    ...calls.flatMap(({ tool, id }) => [tool, id]),
  ];
}

export function quotesOf(analysis: Analysis, results: PartResults): PartQuotes {
  return { texts: [...new Set(textsOf(results))].filter((text) => text !== undefined), spans: quotedSpans(analysis) };
}
