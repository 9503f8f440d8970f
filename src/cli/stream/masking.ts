import type { Place } from '../../core/json/node';
import type { Span } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import type { ConversationFacts } from '../../core/summary/facts';
import type { MaskTask, PartResults } from './part';
import type { StoredPart } from './merged';

// A secret is recognised by the text around it, and that search is slow. So a part only records where its messages and
// values are. When the report is known, the threads search around those that it shows.

/** Collects the first place of each message and of each counted value in one part. */
export class QuotedSpans {
  readonly spans = new Map<string, Span>();

  constructor({ findings }: Analysis) {
    for (const { message, place } of findings) this.add(message, place);
  }

  addValues({ faults, calls }: ConversationFacts): void {
    for (const { value, place } of faults) this.add(value, place);
    for (const call of calls) for (const { value, place } of call.faults) this.add(value, place);
  }

  private add(text: string | undefined, place: Place | undefined): void {
    if (text !== undefined && place && !this.spans.has(text)) this.spans.set(text, place.span());
  }
}

/** Every text of the results that comes from the input. */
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

/** Gives each text to the first part that has it. A text that no part has is masked without context. */
export function* maskTasks(
  shown: ReadonlySet<string>,
  parts: readonly StoredPart[],
  resultsOf: (part: StoredPart) => PartResults,
): Generator<MaskTask> {
  const remaining = new Set(shown);
  for (const part of parts) {
    if (remaining.size === 0) return;
    const results = resultsOf(part);
    const texts = textsOf(results).filter((text): text is string => text !== undefined && remaining.delete(text));
    if (texts.length > 0) yield { segments: part.segments, texts, spans: texts.map((text) => results.spans.get(text)) };
  }
  if (remaining.size > 0) yield { segments: [], texts: [...remaining], spans: [] };
}
