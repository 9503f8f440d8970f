import { fullSpan } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import type { Finding } from '../../core/rules/finding';
import type { Conversation } from '../../core/run/run';
import { conversationAt, isConversationRow, RUN_ROW } from '../../core/session/row-id';
import { failureRank, findingsIn, rowsOf, type Row } from './rows';
import type { JsonNode } from '../../core/json/node';

function nodesOf(row: Row): (JsonNode | undefined)[] {
  if (row.kind === 'result') return [row.result.node];
  if (row.kind === 'answer') return [row.answer.reply.node];
  const { model, server } = row.call;
  return [model?.step.node, model?.result?.node, server?.invocation.node, server?.result?.node];
}

const sourceOf = (node: JsonNode | undefined): number => (node ? fullSpan(node.document.passage).source : 0);

/** No row of the conversation has a part in a later source. */
function lastSourceIn({ exchanges, messages, unpairedResults, calls }: Conversation): number {
  if (messages.length + unpairedResults.length > 0 || calls.some(({ server }) => server)) return Infinity;
  let last = 0;
  for (const { request, replies } of exchanges)
    for (const event of [request, ...replies]) last = Math.max(last, sourceOf(event?.node));
  return last;
}

/** The index of the last source that has a part of the row, or the place of its most severe findings. */
function lastSourceOf(analysis: Analysis, id: number): number {
  if (analysis.sources.length === 1) return 0;
  const row = rowsOf(analysis).rows[id];
  const findings = findingsIn(analysis, id);
  const last = findings.findLast(({ severity }: Finding) => severity === findings[0]?.severity);
  const conversation = isConversationRow(id) ? analysis.conversations[conversationAt(id)] : undefined;
  return Math.max(
    last?.place?.span().source ?? 0,
    conversation?.origin?.source ?? 0,
    ...(row ? nodesOf(row) : []).map(sourceOf),
  );
}

/**
 * For each source, the row to open if that source and the later ones were just added: the first of their rows with the
 * highest `failureRank`. Undefined if they have no row, as with tool definitions.
 */
export function firstRowsBySource(analysis: Analysis): (number | undefined)[] {
  const { order, rows } = rowsOf(analysis);
  const last = analysis.sources.length - 1;
  const lastSources = analysis.conversations.map((one) => (last === 0 ? 0 : Math.min(lastSourceIn(one), last)));
  const best = analysis.sources.map((): { id: number; rank: number } | undefined => undefined);
  const isBetter = (rank: number, source: number): boolean => rank > (best[source]?.rank ?? -1);
  const consider = (id: number): void => {
    const rank = failureRank(analysis, id);
    const row = id >= 0 ? rows[id] : undefined;
    // This test is much faster than locating the row.
    if (row?.findings.length === 0 && !isBetter(rank, lastSources[row.conversation ?? -1] ?? last)) return;
    for (let source = lastSourceOf(analysis, id); source >= 0 && isBetter(rank, source); source--)
      best[source] = { id, rank };
  };
  // With an equal rank, a call is preferred, because its details say more.
  for (const id of order) if (id >= 0) consider(id);
  for (const id of order) if (isConversationRow(id)) consider(id);
  consider(RUN_ROW);
  return best.map((choice) => choice?.id);
}
