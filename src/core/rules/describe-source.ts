import type { SourceSummary } from '../run/run';
import { count, list, formatNumber } from '../text';
import { describeCodeDefinition } from './explain/code-definitions';
import { describeMissingPayloads } from './explain/wording';

/** Whether nothing in the source was recognised as traffic. */
export const isUnreadable = ({ readAs }: SourceSummary): boolean => readAs.size === 0;

export function describeReadAs({ readAs, syntaxes }: Pick<SourceSummary, 'readAs' | 'syntaxes'>): string {
  const kinds = [...readAs].map(([name, amount]) => (amount === 1 ? name : `${name} ×${formatNumber(amount)}`));
  return `${list(kinds)}, as ${list([...syntaxes])}`;
}

/** What a source was read as. If nothing in it was recognised, what it contains and what to paste. */
export function describeSource({ readAs, syntaxes, unknownCount, issues, text }: SourceSummary): string {
  if (readAs.size > 0) return describeReadAs({ readAs, syntaxes });
  const noPayload = issues.find(({ kind }) => kind === 'no-payload');
  if (noPayload) return describeMissingPayloads(noPayload.detail);
  const definition = describeCodeDefinition(text);
  if (definition) return definition;
  const contents = unknownCount > 0 ? count(unknownCount, 'JSON value') : 'plain text';
  const found = /\S/.test(text) ? `Found ${contents}, but no tools, calls or results` : 'The text is empty';
  return `${found}. Paste a model's request and response, or MCP messages.`;
}
