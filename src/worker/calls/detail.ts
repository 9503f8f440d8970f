import type { Span } from '../../core/json/passage';
import { receivedArguments, copyAnswer, copyCall, copyResult, type Copies } from '../../core/panes/copies';
import type { Analysis } from '../../core/rules/analysis';
import { errorText } from '../../core/rules/explain/error-text';
import type { Outcome } from '../../core/rules/outcome';
import { failedCalls } from '../../core/rules/results/failed-calls';
import { retryMessage } from '../../core/rules/retry';
import type { Call } from '../../core/run/run';
import { shorten } from '../../core/text';
import { formatDuration } from '../../core/transcript/describe';
import { toolDuration } from '../../core/transcript/tool-duration';
import { viewFindings, type FindingsView } from '../findings';
import { argumentBlocks, toBlock, mcpResultBlocks, resultBlocks, schemaBlocks, type Block } from './blocks';
import { viewCallChecks, viewCheck, type CheckView } from './checks';
import { viewConversation, type ConversationView } from './conversation';
import { conversationAt, isConversationRow } from '../../core/session/row-id';
import { findingsIn, rowOutcome, rowsOf, type Row } from './rows';

const MAX_FRAGMENTS = 500;
const ERROR_TEXT_LENGTH = 400;

export interface Detail extends FindingsView {
  row: number;
  /** Undefined for the Summary and for a conversation. */
  kind?: Row['kind'];
  conversation?: ConversationView;
  name: string;
  id?: string;
  /** The server received other arguments than the model sent. */
  hasChangedArguments?: boolean;
  span?: Span;
  checks: CheckView[];
  outcome?: Outcome;
  /** How long the tool took, such as "412 ms". */
  duration?: string;
  /** The start of what a failed tool returned, unless a finding quotes it. */
  errorText?: string;
  /** What to send back to the model, if it can fix any of the findings. */
  retry?: string;
  sections: { title: string; blocks: Block[] }[];
  fragments?: { count: number; first: { text: string; span: Span }[] };
}

function callDetail(analysis: Analysis, call: Call, { findings }: Row): Partial<Detail> {
  const { model, modelTool, serverTool } = call;
  const schemas = [modelTool?.input, modelTool?.output, serverTool?.input, serverTool?.output];
  const fragments = model?.step.fragments;
  const milliseconds = toolDuration(call);
  const isErrorQuoted = findings.some(({ rule }) => rule in failedCalls.rules);
  return {
    id: call.id,
    hasChangedArguments: receivedArguments(call) !== undefined,
    span: call.arguments.span(),
    checks: viewCallChecks(analysis, call),
    duration: milliseconds === undefined ? undefined : formatDuration(milliseconds),
    errorText: isErrorQuoted ? undefined : shorten(errorText(call) ?? '', ERROR_TEXT_LENGTH),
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
    checks: check ? [viewCheck('outputSchema', schema.field, check)] : [],
    sections: [
      { title: 'Answer', blocks: [toBlock('From the model', text, row.findings)] },
      { title: 'Schemas', blocks: schemaBlocks([schema], row.findings) },
    ],
  };
}

function conversationDetail(analysis: Analysis, index: number): Partial<Detail> {
  const conversation = viewConversation(analysis, index);
  const span = analysis.conversations[index]?.origin?.path.node.span();
  // Only its start is revealed, because a highlight on a whole record makes it hard to read.
  return { conversation, name: conversation?.label ?? '', span: span && { ...span, end: span.start + 1 } };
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
    outcome: rowOutcome(row),
    ...(isConversationRow(index) && conversationDetail(analysis, conversationAt(index))),
    ...(row && rowDetail(analysis, row)),
  };
}

export function copies(analysis: Analysis, index: number): Copies {
  const row = rowsOf(analysis).rows[index];
  if (!row) return {};
  if (row.kind === 'result') return copyResult(row.result);
  return row.kind === 'answer' ? copyAnswer(row.answer) : copyCall(row.call);
}
