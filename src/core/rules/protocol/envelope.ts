import type { JsonNode } from '../../json/node';
import { shorten } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, type MessageCheck, type MessageProblem } from './messages';

const rule = 'mcp/envelope';
type Check = MessageCheck<typeof rule>;

const problem = (predicate: string, place?: JsonNode): MessageProblem<typeof rule> => ({ rule, predicate, place });

const version: Check = ({ message: { node } }) => {
  const given = node.get('jsonrpc');
  if (!given || given.value === '2.0') return undefined;
  return problem(`has jsonrpc ${shorten(given.text)}, which must be the string "2.0".`, given);
};

const requestId: Check = ({ message: { kind, method = '', node } }) => {
  if (kind === 'response') return undefined;
  const id = node.get('id');
  if (method.startsWith('notifications/')) return id && problem('has an id, which a notification must not have.', id);
  if (!id && /^(?:tools\/|initialize$)/.test(method))
    return problem('has no id, so it is a notification and gets no answer.');
  if (!id || typeof id.value === 'string' || Number.isInteger(id.value)) return undefined;
  return problem('has an id that is neither a string nor an integer.', id);
};

const responseShape: Check = ({ message: { kind, node } }) => {
  if (kind !== 'response') return undefined;
  const error = node.get('error');
  if (!error) return node.has('result') ? undefined : problem('has neither result nor error.');
  if (node.has('result')) return problem('has both result and error. Leave one out, even if it is null.', error);
  if (Number.isInteger(error.get('code')?.value) && error.string('message') !== undefined) return undefined;
  return problem('has an error that is not an object with an integer code and a message.', error);
};

const toolsArray: Check = ({ message: { kind, method, node } }) => {
  const result = kind === 'response' ? node.present('result') : undefined;
  if (!result || method !== 'tools/list' || Array.isArray(result.get('tools')?.value)) return undefined;
  return problem('has no tools array in its result. Send {"tools": […]}.', result);
};

/** A Python server that serialises its own models may write snake_case names, which no client reads. */
const snakeCase: Check = ({ message: { kind, node } }) => {
  const result = kind === 'response' ? node.object('result') : undefined;
  if (!result || result.has('meta')) return undefined;
  const [owner, name, expected] = result.has('tools')
    ? [result.get('tools')?.get(0), 'input_schema', 'inputSchema']
    : [result, 'is_error', 'isError'];
  const misnamed = owner?.get(name);
  if (!misnamed?.value || owner?.has(expected)) return undefined;
  return { ...problem(`has ${name}, where MCP reads ${expected}. Rename it.`, misnamed), severity: 'warning' };
};

export const envelopes = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { [rule]: { severity: 'error' } },
  check: (run) => checkMessages(run, [version, requestId, responseShape, toolsArray, snakeCase]),
});
