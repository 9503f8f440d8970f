import type { JsonNode } from '../../json/node';
import type { Stop } from '../events';

/** One table for all formats, because gateways and frameworks pass on the reasons of the provider behind them. */
const REASONS: Record<Exclude<Stop['kind'], 'finished'>, string> = {
  limit: 'length model_length max_tokens maxtokens max_output_tokens model_context_window_exceeded continuation',
  cut: `content_filter content_filtered guardrail_intervened aborted cancelled insufficient_system_resource
    server_timeout safety recitation prohibited_content blocklist spii language image_safety incomplete
    max_messages steered reasoning_deadline_exceeded budget_exceeded requires_continuation`,
  failed: `error failed schema_enforcement_failed malformed_function_call unexpected_tool_call too_many_tool_calls
    missing_thought_signature malformed_response malformed_tool_use malformed_model_output`,
  refused: 'refusal',
};

const KINDS = new Map(
  Object.entries(REASONS).flatMap(([kind, reasons]) =>
    reasons.split(/\s+/).map((reason) => [reason, kind as Stop['kind']]),
  ),
);

/** Reads a stop reason. An unknown reason is a normal end. */
export function readStop(node: JsonNode | undefined): Stop | undefined {
  if (typeof node?.value !== 'string' || /^$|^null$|UNSPECIFIED$/.test(node.value)) return undefined;
  // A Python enum prints as `FinishReason.STOP`.
  const reason = node.value.slice(node.value.lastIndexOf('.') + 1);
  const kind = KINDS.get(reason.toLowerCase().replaceAll('-', '_')) ?? 'finished';
  return { kind, field: String(node.key), reason, node };
}

/** Reads a `status` field, which also has values for a reply that has not ended. */
export function readStatus(node: JsonNode | undefined): Stop | undefined {
  return node?.value === 'in_progress' || node?.value === 'queued' ? undefined : readStop(node);
}

/** Reads a `refusal` field, in which the model explains why it does not answer. */
export function readRefusal(node: JsonNode | undefined): Stop | undefined {
  if (typeof node?.value !== 'string' || node.value === '') return undefined;
  return { kind: 'refused', field: 'refusal', reason: node.value, node };
}
