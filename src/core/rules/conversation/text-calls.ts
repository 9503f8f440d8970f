import type { ModelReply, ModelRequest, Step, TextStep, Tool } from '../../formats/events';
import { findTextCalls, type TextCall } from '../../formats/text-calls';
import { list } from '../../text';
import { defineRules, type Problem } from '../rule';
import { hasCallStep } from './replies';

const rule = 'conversation/call-as-text';
const RESULT_AS_TEXT = /^\s*(?:<tool_res|\[TOOL_RESULT|Observation:)/;
const CALL_AS_JSON = /^\s*\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"(?:arguments|parameters)"/;

const isText = (step: Step, role: TextStep['role']): step is TextStep => step.type === 'text' && step.role === role;

function textsInReply(reply: ModelReply): TextStep[] {
  if (hasCallStep(reply)) return [];
  const visible = reply.steps.filter((step) => isText(step, 'assistant')).filter(({ text }) => /\S/.test(text.text));
  // Reasoning counts only when there is no other text, because it may draft a call that the model then discards.
  return visible.length > 0 ? visible : reply.steps.filter((step) => isText(step, 'reasoning'));
}

/** The model's texts that no call or result follows. */
function textsInHistory({ steps }: ModelRequest): TextStep[] {
  return steps.filter((step, index): step is TextStep => {
    const next = steps[index + 1];
    return isText(step, 'assistant') && (!next || (next.type === 'text' && !RESULT_AS_TEXT.test(next.text.text)));
  });
}

/** Text without call markup counts only if it names a known tool. If no tools are known, it must look exactly like a call. */
function isCall({ name, isBare, syntax, parameter }: TextCall, text: string, tools: readonly Tool[]): boolean {
  const tool = tools.findLast((candidate) => candidate.name === name);
  if (parameter !== undefined) return tool?.input?.node.get('properties')?.has(parameter) === true;
  return !isBare || tool !== undefined || (tools.length === 0 && syntax === 'JSON' && CALL_AS_JSON.test(text));
}

function toProblem({ text, role }: TextStep, first: TextCall, calls: readonly TextCall[]): Problem<typeof rule> {
  const names = list([...new Set(calls.map(({ name }) => name))]);
  const marker = /^(?:<[^<>=" ]+>|\[\w+\])/.exec(text.text.slice(first.start, first.end))?.[0];
  const markup = marker ? `markup (${marker})` : 'markup';
  const form = first.isBare ? `plain ${first.syntax}` : `${first.syntax} ${markup}`;
  const cause = first.isBare
    ? 'The model or its chat template may not support tool calls.'
    : "The server's tool-call parser is off, does not match the model's template, or could not parse the call.";
  return {
    rule,
    message: `The model wrote its call of ${names} as ${form} in its ${role === 'reasoning' ? 'reasoning' : 'text'} and made no real tool call, so nothing runs. ${cause}`,
    retry: `The call of ${names} was written as text, so it did not run. Use the tool-calling interface.`,
    tool: first.name,
    place: { span: () => text.span(first.start, first.end) },
  };
}

export const textCalls = defineRules({
  phase: 'conversation',
  rules: {
    [rule]: {
      severity: 'warning',
      supersedes: ['conversation/lost-call', 'conversation/tool-choice', 'conversation/cut-short'],
    },
  },
  check({ exchanges, tools }) {
    // By text, because later requests repeat the same text in their history.
    const problems = new Map<string, Problem<typeof rule>>();
    const checkText = (step: TextStep, request?: ModelRequest, reply?: ModelReply): void => {
      const { text } = step.text;
      const expectsJson = reply?.answerSchema ?? request?.answerSchema;
      const calls = findTextCalls(text).filter((call) => !(call.isBare && expectsJson) && isCall(call, text, tools));
      if (!calls[0] || problems.has(text)) return;
      // A host that sends no tools probably parses the text itself.
      const severity = request?.isFullBody && !request.tools?.length ? 'note' : undefined;
      problems.set(text, { ...toProblem(step, calls[0], calls), severity, scope: reply });
    };
    for (const { request, replies } of exchanges) {
      if (request) for (const step of textsInHistory(request)) checkText(step, request);
      for (const reply of replies) for (const step of textsInReply(reply)) checkText(step, request, reply);
    }
    return problems.values();
  },
});
