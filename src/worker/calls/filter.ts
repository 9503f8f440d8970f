import { stringify } from '../../core/json/exact';
import type { Analysis } from '../../core/rules/analysis';
import type { Finding } from '../../core/rules/finding';
import { labelsOf } from '../../core/run/labels';
import { checkedCalls, type Call } from '../../core/run/run';
import { textOf } from './list';
import { conversationAt, isConversationRow } from '../../core/session/row-id';
import { failureRank, findingsIn, rowsOf, type Row } from './rows';

/** A part of a run: these calls, and everything in these conversations. */
export interface Subset {
  /** Indexes into `checkedCalls(run)`. */
  calls?: readonly number[];
  /** Indexes into `Run.conversations`. */
  conversations?: readonly number[];
}

export interface RowFilter {
  text: string;
  isFailingOnly: boolean;
  subset?: Subset;
}

/** Inline values are serialised, because locating each one in the source is much slower. */
function resultTexts({ model, server }: Call): (string | undefined)[] {
  const content = model?.result?.content;
  const result = server?.result;
  return [
    content?.rawText?.text ?? (content?.node && stringify(content.node.exact)),
    result && 'text' in result ? result.text : undefined,
    result?.kind === 'result' && result.structured ? stringify(result.structured.exact) : undefined,
  ];
}

/** The ids of the rows that pass the filter, in list order. A conversation is listed if it or one of its rows passes. */
export function filterRows(analysis: Analysis, { text, isFailingOnly, subset }: RowFilter): Int32Array {
  const { rows, order } = rowsOf(analysis);
  const allCalls = checkedCalls(analysis);
  const calls = new Set(subset?.calls?.map((index) => allCalls[index]));
  const conversations = new Set<number | undefined>(subset?.conversations);
  const isInSubset = (row: Row): boolean =>
    conversations.has(row.conversation) || ('call' in row && calls.has(row.call));
  const needle = text.trim().toLowerCase();
  const contains = (haystack = ''): boolean => haystack.toLowerCase().includes(needle);
  const findingHasText = ({ message, rule }: Finding): boolean => contains(message) || contains(rule);
  const rowHasText = (row: Row): boolean =>
    contains(row.name) ||
    contains(textOf(row)) ||
    ('call' in row && (contains(row.call.id) || resultTexts(row.call).some((result) => contains(result))));

  const listed: number[] = [];
  let unlistedHeading: number | undefined;
  let labelHasText = false;
  for (const id of order) {
    const row = rows[id];
    if (isConversationRow(id)) {
      unlistedHeading = id;
      labelHasText = needle === '' || contains(labelsOf(analysis)[conversationAt(id)]?.label);
    }
    if (subset && !(row ? isInSubset(row) : conversations.has(conversationAt(id)))) continue;
    if (isFailingOnly && failureRank(analysis, id) === 0) continue;
    if (!labelHasText && !(row && rowHasText(row)) && !findingsIn(analysis, id).some(findingHasText)) continue;
    if (unlistedHeading !== undefined) listed.push(unlistedHeading);
    unlistedHeading = undefined;
    if (row) listed.push(id);
  }
  return Int32Array.from(listed);
}
