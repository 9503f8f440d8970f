import { findPositions, findSchemaPath } from '../../formats/errors/message';
import type { Tool } from '../../formats/events';
import type { DefinitionCause, ProviderError, RequestCause, StatedCause } from '../../formats/errors/provider-error';
import { TARGETS } from '../../schema/targets';
import { quote, shorten } from '../../text';
import { rejectionRuleOf, type REJECTION_RULES } from '../explain/target-rule-ids';
import { REQUEST_CAUSES, type REQUEST_RULES } from '../explain/request-causes';
import { describeSchemaError } from './schema-errors';

/** What an error's words prove, without its request. */
export interface Explanation {
  /** The rule that would find the same cause in the request. */
  rule?: (typeof REQUEST_RULES | typeof REJECTION_RULES)[number];
  message: string;
  /** How to fix the cause. */
  advice: string;
}

const NEW_CONVERSATION =
  'If a client builds the history for you, go back to before that turn or start a new conversation, and report it to the client.';
const FIND_TOOL =
  "To find the tool, paste your tools or each MCP server's tools/list result beside the error, or disable the servers one at a time.";
const FIX_AT_SERVER = 'If the tool comes from an MCP server, fix it there, or disable it in your client.';
/** A maximum length, in words or at the end of a pattern such as `{1,64}`. */
const MAX_LENGTH = /(?<=at most |maximum length (?:of )?|less than or equal to |\{1,)\d+/;

function explainRequest(cause: RequestCause, line: string, { generation, message }: ProviderError): Explanation {
  const { rule, problem, advice, isInHistory } = REQUEST_CAUSES[cause];
  const output = generation && `The model wrote ${quote(generation, 300)}.`;
  const detail = cause === 'invalid-schema' && describeSchemaError(message);
  const sentences = [`${problem}: ${quote(line, 400)}`, output, detail, advice, isInHistory && NEW_CONVERSATION];
  return { rule, advice, message: sentences.filter(Boolean).join(' ') };
}

export function adviceFor({ target, rule }: DefinitionCause): string | undefined {
  const { tool, input, request } = TARGETS[target];
  return [...tool, ...input, ...request].find(({ id }) => id === rule)?.advice;
}

/** A listed name can be valid alone and too long after the host adds a prefix. */
function describeLongName(maxLength: number, tools: readonly Tool[]): string {
  const advice = `Use at most ${maxLength} letters, digits, underscores and hyphens, including any prefix that the host adds, such as mcp__<server>__.`;
  const [longest] = tools.toSorted((a, b) => b.name.length - a.name.length);
  if (!longest || longest.name.length > maxLength) return advice;
  const { name } = longest;
  return `${advice} The longest listed name is ${name}, which leaves ${maxLength - name.length} characters for the prefix: shorten it or the server's name.`;
}

function describeSubject(line: string, { toolName, positions }: ProviderError): string | undefined {
  const path = findSchemaPath(line);
  const where = path && ` at ${shorten(path, 200)}`;
  if (toolName) return `${shorten(toolName, 130)}${where ?? ''}`;
  const [position] = [...findPositions(line), ...positions];
  return position ? `the tool definition at ${shorten(position.path, 200)}` : where && `the schema${where}`;
}

function explainDefinition(
  cause: DefinitionCause,
  line: string,
  error: ProviderError,
  tools: readonly Tool[],
): Explanation {
  const maxLength = cause.rule === 'name' ? MAX_LENGTH.exec(line)?.[0] : undefined;
  const advice = maxLength
    ? describeLongName(Number(maxLength), tools)
    : ((cause.rule === 'invalid' ? describeSchemaError(line) : undefined) ?? adviceFor(cause) ?? '');
  const subject = describeSubject(line, error) ?? 'the definitions';
  const nextStep = error.toolName !== undefined || tools.length > 0 ? FIX_AT_SERVER : FIND_TOOL;
  // An answer's schema belongs to no tool.
  const isAnswer = /response_(?:format|schema)|output_(?:format|config)/.test(error.message);
  const message = `${TARGETS[cause.target].label} rejects ${subject}: ${quote(line, 400)} ${advice}`;
  return { rule: rejectionRuleOf(cause.rule), advice, message: isAnswer ? message : `${message} ${nextStep}` };
}

/** `tools` are the definitions that the input has outside the rejected request. */
export function explainCause({ cause, line }: StatedCause, error: ProviderError, tools: readonly Tool[]): Explanation {
  return typeof cause === 'string' ? explainRequest(cause, line, error) : explainDefinition(cause, line, error, tools);
}
