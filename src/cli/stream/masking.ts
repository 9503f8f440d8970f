import { maskerFor, quotedContext } from '../../core/reports/masking';
import type { Analysis } from '../../core/rules/analysis';
import type { PartResults } from './part';

const MAX_REMEMBERED_TEXTS = 100_000;

/** Every text of the results that comes from the input. It must cover all that `maskResults` masks. */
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

/** Only a thread has the text around a finding, so it finds the secrets, and the report replaces them later. */
export class PartMasker {
  /** A large file repeats its findings, so most parts have no new text. */
  private readonly maskedForms = new Map<string, string>();

  findMasked(results: PartResults, { sources, findings }: Analysis): [string, string][] {
    if (this.maskedForms.size > MAX_REMEMBERED_TEXTS) this.maskedForms.clear();
    const texts = new Set(textsOf(results).filter((text) => text !== undefined));
    const unknown = [...texts].filter((text) => !this.maskedForms.has(text));
    if (unknown.length > 0) {
      const places = new Map(findings.map(({ message, place }) => [message, place]));
      const spans = [...places].map(([message, place]) => (this.maskedForms.has(message) ? undefined : place?.span()));
      const mask = maskerFor(quotedContext(sources, { spans, texts: unknown }));
      for (const text of unknown) this.maskedForms.set(text, mask(text));
      for (const message of places.keys())
        if (!this.maskedForms.has(message)) this.maskedForms.set(message, mask(message));
    }
    return [...texts].flatMap((text): [string, string][] => {
      const masked = this.maskedForms.get(text) ?? text;
      return masked === text ? [] : [[text, masked]];
    });
  }
}
