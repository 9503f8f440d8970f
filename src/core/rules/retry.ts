import { count } from '../text';
import type { Finding } from './finding';

/** A model mends a few faults at a time better than a long list. */
const MOST = 8;

/** What the model is told of a finding. Faults of a host or a server are not the model's to mend. */
function lineOf({ rule, severity, message, retry, call }: Finding): string | [] {
  if (severity === 'note' || (call && rule.startsWith('output/')) || rule.endsWith('/not-checked')) return [];
  return retry ?? (/^(?:arguments|answer|output)\//.test(rule) ? message : []);
}

/**
 * A short text to send back to the model, for the findings of one call or answer.
 * Undefined when the model can mend none of them. `tool` names the tool where the findings have no call.
 */
export function retryMessage(findings: readonly Finding[], tool = findings[0]?.call?.name): string | undefined {
  const lines = [...new Set(findings.flatMap(lineOf))];
  if (lines.length === 0) return undefined;
  const isAnswer = findings.every(
    ({ rule, answer, part, call }) => answer || (!call && (part === 'result' || /^(?:answer|output)\//.test(rule))),
  );
  const shown =
    lines.length > MOST ? [...lines.slice(0, MOST), `And ${count(lines.length - MOST, 'more fault')}.`] : lines;
  return [
    isAnswer ? 'Your answer was not accepted:' : `Your ${tool ? `call to ${tool}` : 'tool call'} failed:`,
    ...shown.map((line) => `- ${line}`),
    isAnswer ? 'Send the corrected JSON, and nothing else.' : 'Correct this and make the call again.',
  ].join('\n');
}
