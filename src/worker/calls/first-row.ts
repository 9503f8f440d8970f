import { fullSpan } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import type { Finding } from '../../core/rules/finding';
import { conversationAt, isConversationRow, RUN_ROW } from '../../core/session/row-id';
import { failureRank, findingsIn, rowsOf, type Row } from './rows';
import type { JsonNode } from '../../core/json/node';

function nodesOf(row: Row): (JsonNode | undefined)[] {
  if (row.kind === 'result') return [row.result.node];
  if (row.kind === 'answer') return [row.answer.reply.node];
  const { model, server } = row.call;
  return [model?.step.node, model?.result?.node, server?.invocation.node, server?.result?.node];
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
    ...(row ? nodesOf(row) : []).map((node) => (node ? fullSpan(node.document.passage).source : 0)),
  );
}

/**
 * For each source, the row to open if that source and the later ones were just added: the first of their rows with the
 * highest `failureRank`. Undefined if they have no row, as with tool definitions.
 */
export function firstRowsBySource(analysis: Analysis): (number | undefined)[] {
  const { order } = rowsOf(analysis);
  // With an equal rank, a call is preferred, because its details say more.
  const ids = [...order.filter((id) => id >= 0), ...order.filter(isConversationRow), RUN_ROW];
  const best = analysis.sources.map((): { id: number; rank: number } | undefined => undefined);
  for (const id of ids) {
    const rank = failureRank(analysis, id);
    for (let source = lastSourceOf(analysis, id); source >= 0 && rank > (best[source]?.rank ?? -1); source--)
      best[source] = { id, rank };
  }
  return best.map((choice) => choice?.id);
}
