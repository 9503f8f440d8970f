import type { McpResult, Schema } from '../../core/formats/events';
import { formatJson } from '../../core/json/format';
import type { JsonNode } from '../../core/json/node';
import type { Span } from '../../core/json/passage';
import { Payload } from '../../core/json/payload';
import type { Analysis } from '../../core/rules/analysis';
import { CHECK_NAMES, type Check } from '../../core/rules/checks';
import { retryMessage } from '../../core/rules/retry';
import type { Call } from '../../core/run/run';
import type { Session } from '../../core/session/session';
import { viewFindings, type FindingsView } from '../findings';
import { argumentBlocks, toBlock, mcpResultBlocks, resultBlocks, schemaBlocks, type Block } from './blocks';
import { findingsIn, rowsOf, type Row } from './rows';

const MAX_FRAGMENTS = 500;

export interface CheckView {
  label: string;
  state: Check['state'];
  /** Why it was not checked, and the place of the cause, if any. */
  reason?: string;
  span?: Span;
}

export interface Detail extends FindingsView {
  row: number;
  /** Undefined for the row of the run itself. */
  kind?: Row['kind'];
  name: string;
  id?: string;
  span?: Span;
  checks: CheckView[];
  /** What to send back to the model, if it can fix any of the findings. */
  retry?: string;
  sections: { title: string; blocks: Block[] }[];
  fragments?: { count: number; first: { text: string; span: Span }[] };
}

function viewCheck(label: string, check: Check): CheckView {
  return check.state === 'unchecked'
    ? { label, state: check.state, reason: check.reason, span: check.rule?.span() }
    : { label, state: check.state };
}

function callDetail(analysis: Analysis, call: Call, { findings }: Row): Partial<Detail> {
  const { model, modelTool, serverTool } = call;
  const checks = analysis.checks.get(call);
  const labels = {
    json: 'JSON',
    parameters: modelTool?.input?.field ?? 'parameters',
    inputSchema: 'inputSchema',
    outputSchema: 'outputSchema',
  };
  const schemas = [modelTool?.input, modelTool?.output, serverTool?.input, serverTool?.output];
  const fragments = model?.step.fragments;
  return {
    id: call.id,
    span: call.arguments.span(),
    checks: checks ? CHECK_NAMES.map((name) => viewCheck(labels[name], checks[name])) : [],
    sections: [
      { title: 'Arguments', blocks: argumentBlocks(call, findings) },
      { title: 'Schemas', blocks: schemaBlocks(schemas, findings) },
      { title: 'Result', blocks: resultBlocks(call, findings) },
    ],
    fragments: fragments && {
      count: fragments.length,
      first: fragments.slice(0, MAX_FRAGMENTS).map(({ text, event }) => ({ text, span: event.span() })),
    },
  };
}

function rowDetail(analysis: Analysis, row: Row): Partial<Detail> {
  if (row.kind === 'result') {
    return { span: row.result.node.span(), sections: [{ title: 'Result', blocks: mcpResultBlocks(row.result, []) }] };
  }
  if (row.kind !== 'answer') return callDetail(analysis, row.call, row);
  const { text, schema } = row.answer;
  const check = analysis.answerChecks.get(row.answer);
  return {
    span: text.span(),
    checks: check ? [viewCheck(schema.field, check)] : [],
    sections: [
      { title: 'Answer', blocks: [toBlock('From the model', text, row.findings)] },
      { title: 'Schemas', blocks: schemaBlocks([schema], row.findings) },
    ],
  };
}

export function detail(analysis: Analysis, index: number): Detail {
  const row = rowsOf(analysis).rows[index];
  const findings = findingsIn(analysis, index);
  return {
    row: index,
    kind: row?.kind,
    name: row?.name ?? 'Summary',
    checks: [],
    ...viewFindings(findings),
    retry: row && retryMessage(findings),
    sections: [],
    ...(row && rowDetail(analysis, row)),
  };
}

function formatted(value: Payload | undefined): string {
  return value?.node ? formatJson(value.node.text) : (value?.passage.text ?? '');
}

function schemaText(schema: Schema | undefined): string {
  return schema ? formatJson(schema.node.text) : '';
}

/** Without its JSON-RPC envelope, an error or a task would be read as a bare value. */
function withEnvelope({ kind, node }: McpResult): JsonNode {
  return kind !== 'result' && node.parent?.has('jsonrpc') ? node.parent : node;
}

/** The texts that "Edit a copy" puts into Format, Arguments and Result. */
export function copies(analysis: Analysis, index: number): Partial<Pick<Session, 'format' | 'arguments' | 'result'>> {
  const row = rowsOf(analysis).rows[index];
  if (!row) return {};
  if (row.kind === 'result') return { result: { value: formatJson(withEnvelope(row.result).text), schema: '' } };
  if (row.kind === 'answer') {
    const { text, schema } = row.answer;
    return { format: { text: text.passage.text }, result: { value: formatted(text), schema: schemaText(schema) } };
  }
  const { arguments: sent, model, server, modelTool, serverTool } = row.call;
  const result = server?.result ? Payload.inline(withEnvelope(server.result)) : model?.result?.content;
  return {
    format: { text: sent.passage.text },
    arguments: {
      value: formatted(sent),
      parameters: schemaText(modelTool?.input),
      inputSchema: schemaText(serverTool?.input),
    },
    result: { value: formatted(result), schema: schemaText(serverTool?.output ?? modelTool?.output) },
  };
}
