import type { ModelReply, ModelRequest, Step, TextStep, Tool } from '../../formats/events';
import { findTextCalls, type TextCall } from '../../formats/text-calls';
import type { Run } from '../../run/run';
import { list } from '../../text';
import type { Finding, Severity } from '../finding';

const isText = (step: Step, role: TextStep['role']): step is TextStep => step.type === 'text' && step.role === role;

/** A host may parse the text itself, and one that sends no tools probably does. */
function severityFor(request: ModelRequest | undefined): Severity {
  return request?.isFullBody && !request.tools?.length ? 'note' : 'warning';
}

/** Finds the calls that a run's model only wrote as text, each text once however many histories repeat it. */
export class TextCalls {
  private readonly seen = new Set<string>();
  private readonly tools: ReadonlyMap<string, Tool>;

  constructor({ tools }: Run) {
    this.tools = new Map(tools.map((tool) => [tool.name, tool]));
  }

  inReply({ steps, answerSchema }: ModelReply, request: ModelRequest | undefined): Finding[] {
    if (steps.some(({ type }) => type === 'call')) return [];
    const spoken = steps.filter((step) => isText(step, 'assistant')).filter(({ text }) => /\S/.test(text.text));
    // Reasoning may draft a call that the model then decides against.
    const texts = spoken.length > 0 ? spoken : steps.filter((step) => isText(step, 'reasoning'));
    return texts.flatMap((step) =>
      this.find(step, severityFor(request), (answerSchema ?? request?.answerSchema) !== undefined),
    );
  }

  inHistory(request: ModelRequest): Finding[] {
    const { steps, answerSchema } = request;
    const findings: Finding[] = [];
    steps.forEach((step, index) => {
      const next = steps[index + 1];
      if (!isText(step, 'assistant') || (next && next.type !== 'text')) return;
      const wasRun = next !== undefined && /^\s*(?:<tool_res|\[TOOL_RESULT|Observation:)/.test(next.text.text);
      if (!wasRun) findings.push(...this.find(step, severityFor(request), answerSchema !== undefined));
    });
    return findings;
  }

  /** Text with no marker counts only under a tool's name, or where no tools are known, in the exact shape of a call. */
  private isCall({ name, isBare, syntax, parameter }: TextCall, text: string): boolean {
    if (parameter !== undefined) return this.tools.get(name)?.input?.node.get('properties')?.has(parameter) === true;
    if (!isBare || this.tools.has(name)) return true;
    return (
      this.tools.size === 0 &&
      syntax === 'JSON' &&
      /^\s*\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"(?:arguments|parameters)"/.test(text)
    );
  }

  private find({ text, role }: TextStep, severity: Severity, wantsJson: boolean): Finding[] {
    const calls = findTextCalls(text.text).filter(
      (call) => !(call.isBare && wantsJson) && this.isCall(call, text.text),
    );
    const [first] = calls;
    if (!first || this.seen.has(text.text)) return [];
    this.seen.add(text.text);
    const names = list([...new Set(calls.map(({ name }) => name))]);
    const marker = /^(?:<[^<>=" ]+>|\[\w+\])/.exec(text.text.slice(first.start, first.end))?.[0];
    const form = first.isBare ? `plain ${first.syntax}` : `${first.syntax} markup${marker ? ` (${marker})` : ''}`;
    const cause = first.isBare
      ? 'The model or its chat template may not support tool calls.'
      : "The server's tool-call parser is off, does not match the model's template, or could not parse the call.";
    return [
      {
        rule: 'conversation/call-as-text',
        severity,
        message: `The model wrote its call of ${names} as ${form} in its ${role === 'reasoning' ? 'reasoning' : 'text'} and made no real tool call, so nothing runs. ${cause}`,
        retry: `The call of ${names} was written as text, so it did not run. Use the tool-calling interface.`,
        tool: first.name,
        place: { span: () => text.span(first.start, first.end) },
      },
    ];
  }
}
