import type { Analysis } from '../../core/rules/analysis';
import type { Severity } from '../../core/rules/finding';
import { labelsOf, type ConversationLabel } from '../../core/run/labels';
import type { Conversation } from '../../core/run/run';
import { shorten } from '../../core/text';
import { rowOutcome, rowsOf } from './rows';

const PROMPT_LENGTH = 240;

/** The heading of one conversation in the list. */
export interface ConversationView extends ConversationLabel {
  kind: 'conversation';
  /** The start of the first user message, because an id or a line number does not say what the task was. */
  prompt?: string;
  calls: number;
  errors: number;
  warnings: number;
  /** The calls that failed at the tool. */
  failed: number;
}

function promptOf({ exchanges: [first] }: Conversation): string | undefined {
  const step = first?.request?.steps.find((one) => one.type === 'text' && one.role === 'user');
  return step?.type === 'text' ? shorten(step.text.text, PROMPT_LENGTH) : undefined;
}

export function viewConversation(analysis: Analysis, index: number): ConversationView | undefined {
  const { rows, groups } = rowsOf(analysis);
  const [group, conversation, label] = [groups[index], analysis.conversations[index], labelsOf(analysis)[index]];
  if (!group || !conversation || !label) return undefined;
  const own = group.rows.flatMap((id) => rows[id] ?? []);
  const findings = [...group.findings, ...own.flatMap((row) => row.findings)];
  const countOf = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return {
    kind: 'conversation',
    ...label,
    prompt: promptOf(conversation),
    calls: own.filter((row) => rowOutcome(row)).length,
    errors: countOf('error'),
    warnings: countOf('warning'),
    failed: own.filter((row) => rowOutcome(row) === 'failed').length,
  };
}
