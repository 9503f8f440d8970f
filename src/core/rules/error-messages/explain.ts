import type { ErrorMessage, Issue, CheckedPart } from '../../error-messages/types';
import type { ProviderError } from '../../formats/errors/provider-error';
import type { Place } from '../../json/node';
import type { Call } from '../../run/run';
import type { Validator } from '../../schema/validator';
import { quote, shorten } from '../../text';
import { SYNTAX_CAUSES } from '../explain/syntax/cause';
import { ToolNames } from '../explain/tool-names';
import { VALUE_RULES, type ValueRole } from '../explain/values/rules';
import { explainCause } from '../provider-errors/causes';
import { ERROR_RULES, ruleWithoutCause } from '../provider-errors/rejections';
import { declareEach, defineRules, type Problem } from '../rule';
import { explainInvalidJson, explainText } from './json';
import { explainStated, STATED_RULES } from './stated';
import { explainUnspecified } from './unspecified';
import { doubleEncodedValue, explainIssues } from './values';

/** An error message, and the call that it is about if that is in the paste. */
export interface MessageEvidence {
  message: ErrorMessage;
  call?: Call;
  /** The provider's error that quotes the message. */
  providerError?: ProviderError;
  /** The MCP error or result that has the message, if it belongs to no call. */
  failure?: Place;
}

const RULES = {
  ...declareEach(ERROR_RULES, { severity: 'error' }),
  ...STATED_RULES,
  ...VALUE_RULES,
  ...declareEach(
    SYNTAX_CAUSES.map((id) => `syntax/${id}` as const),
    { severity: 'error' },
  ),
  ...declareEach(
    [
      'conversation/unknown-tool',
      'results/structured-missing',
      'results/content',
      'syntax/provider-gave-up',
      'mcp/call-params',
      'definition/invalid',
    ],
    { severity: 'error' },
  ),
} as const;

type MessageProblem = Problem<keyof typeof RULES>;

interface SubjectMeaning {
  /** What was checked, with its verb. */
  name: string;
  /** Where the problem is. */
  culprit: string;
  role: ValueRole;
  /** The rule for a value that has no rules of its own for each cause. */
  rule?: MessageProblem['rule'];
}

const SUBJECTS: Partial<Record<CheckedPart, SubjectMeaning>> = {
  arguments: { name: 'The arguments are', culprit: "the model's arguments", role: 'arguments' },
  output: { name: "The tool's output is", culprit: "the tool's own output, not in the call", role: 'output' },
  answer: { name: 'The answer is', culprit: "the model's answer", role: 'answer' },
  definition: {
    name: 'The schema is',
    culprit: "the tool's definition, not in the call",
    role: 'arguments',
    rule: 'definition/invalid',
  },
  request: {
    name: 'The request is',
    culprit: 'the request that the host built',
    role: 'arguments',
    rule: 'mcp/call-params',
  },
  result: {
    name: 'The result is',
    culprit: 'the result that the server built, not in the call',
    role: 'output',
    rule: 'results/content',
  },
};
const UNKNOWN_SUBJECT: SubjectMeaning = { name: 'The text is', culprit: '', role: 'arguments' };

const meaningOf = ({ subject }: ErrorMessage): SubjectMeaning => (subject && SUBJECTS[subject]) ?? UNKNOWN_SUBJECT;

async function explainValue(
  issues: readonly Issue[],
  { message, call }: MessageEvidence,
  validator: Validator,
): Promise<MessageProblem[]> {
  const { name, role, rule } = meaningOf(message);
  const root = (!rule && role === 'arguments' ? call?.arguments.node : undefined) ?? message.value;
  const encoded = role === 'output' || rule ? undefined : doubleEncodedValue(issues, root);
  const syntaxProblem = encoded && explainText(encoded.passage(), name);
  if (syntaxProblem) return [syntaxProblem];
  const problems = await explainIssues(issues, { message, role, root }, validator);
  return rule ? problems.map((problem) => ({ ...problem, rule, part: undefined })) : problems;
}

function explainFault(evidence: MessageEvidence, validator: Validator): MessageProblem[] | Promise<MessageProblem[]> {
  const { fault, tool = '', place } = evidence.message;
  switch (fault.kind) {
    case 'invalid-value':
      return explainValue(fault.issues, evidence, validator);
    case 'invalid-json':
      return [explainInvalidJson(fault, meaningOf(evidence.message).name, place)];
    case 'unknown-tool': {
      const advice = fault.available
        ? new ToolNames(fault.available).suggest(tool).advice
        : 'Compare it with the names that the server lists: letter case and prefixes matter.';
      const problem = tool
        ? `There is no tool named ${quote(tool, 130)}.`
        : 'The model called a tool name that the host does not have.';
      const message = `${problem} ${advice}`;
      return [{ rule: 'conversation/unknown-tool', message, retry: message }];
    }
    case 'unspecified':
      return [explainUnspecified(fault, meaningOf(evidence.message).role, tool)];
    case 'stated':
      return [explainStated(fault.problem, fault.words)];
    case 'rejected-request':
      return fault.error.causes.map((cause) => {
        const { rule = ruleWithoutCause(fault.error), message } = explainCause(cause, fault.error, []);
        if (!evidence.call && !evidence.failure) return { rule, message };
        return { rule, message: `The server passes on the error of a model provider that it called. ${message}` };
      });
    case 'no-structured-content': {
      const message = `${shorten(tool || 'The tool', 130)} declares an outputSchema, but returned no structuredContent. Return conforming structuredContent, set isError if the call failed, or drop the outputSchema.`;
      return [{ rule: 'results/structured-missing', message }];
    }
  }
}

/** Whether nothing shows that a validator's or a parser's message is about a tool. Any program may have printed it. */
function isInDoubt({ tool, subject, fault }: ErrorMessage): boolean {
  return !tool && !subject && (fault.kind === 'invalid-value' || fault.kind === 'invalid-json');
}

/** Says where the finding comes from, and where the problem is. */
function attribution(message: ErrorMessage): string | undefined {
  const { library, fault } = message;
  if (fault.kind === 'stated' || fault.kind === 'rejected-request') return undefined;
  const { culprit } = meaningOf(message);
  if (culprit) return `The ${library} error shows that the fault is in ${culprit}.`;
  if (fault.kind === 'unknown-tool') return `From the ${library} error.`;
  return `The ${library} error does not say whether this is a tool's arguments, its output or other data.`;
}

/** A remark on a definition says which tool it is, so it comes first. */
function withContext(explanation: string, message: ErrorMessage): string {
  const { remark, subject } = message;
  const sentences = subject === 'definition' ? [remark, explanation] : [explanation, remark];
  return [...sentences, attribution(message)].filter(Boolean).join(' ');
}

/** Passes each error message to the rules that would have found the same fault in the traffic. */
export const errorMessages = defineRules({
  phase: 'value',
  rules: RULES,
  async check({ evidence, validator }: { evidence: readonly MessageEvidence[]; validator: Validator }) {
    const problems: MessageProblem[] = [];
    for (const item of evidence) {
      const { message, call, providerError } = item;
      for (const [index, problem] of (await explainFault(item, validator)).entries()) {
        problems.push({
          place: message.place,
          retry: problem.rule in VALUE_RULES ? problem.message : undefined,
          ...problem,
          ...(isInDoubt(message) && { severity: 'warning' }),
          message: index === 0 ? withContext(problem.message, message) : problem.message,
          tool: message.tool,
          call,
          providerError,
          errorMessageRole: 'source',
        });
      }
    }
    return problems;
  },
});
