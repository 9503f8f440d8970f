import { count } from '../text';
import type { Finding } from './finding';

/** A model fixes a few problems more reliably than a long list. */
const MAX_LINES = 8;

/** The model cannot fix a problem in a tool's result. */
function retryLine({ severity, retry, call, part }: Finding): string | [] {
  return severity === 'note' || (call && part === 'result') ? [] : (retry ?? []);
}

/**
 * A short text to send back to the model, for the findings of one call or answer.
 * Undefined when the model can fix none of them. `tool` names the tool where the findings have no call.
 */
export function retryMessage(findings: readonly Finding[], tool = findings[0]?.call?.name): string | undefined {
  const lines = [...new Set(findings.flatMap(retryLine))];
  if (lines.length === 0) return undefined;
  const isAnswer = findings.every(({ answer, part, call }) => answer || (!call && part === 'result'));
  const shown = lines.slice(0, MAX_LINES);
  if (lines.length > MAX_LINES) shown.push(`And ${count(lines.length - MAX_LINES, 'more problem')}.`);
  const call = tool ? `call to ${tool}` : 'tool call';
  return [
    isAnswer ? 'Your answer was not accepted:' : `Your ${call} failed:`,
    ...shown.map((line) => `- ${line}`),
    isAnswer ? 'Send the corrected JSON, and nothing else.' : 'Correct this and make the call again.',
  ].join('\n');
}
