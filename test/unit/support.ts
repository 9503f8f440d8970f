import { createAnalyzer } from '../../src/core/analyzer';
import { JsonNode } from '../../src/core/json/node';
import { isSyntaxError } from '../../src/core/json/scan';
import { RULE_FAILED } from '../../src/core/rules/engine';
import { toReport } from '../../src/core/report';

export const analyzer = createAnalyzer();

export function parse(text) {
  const node = JsonNode.parse(text);
  if (isSyntaxError(node)) throw new Error(`not JSON: ${text}`);
  return node;
}

/** One paste: strings stand as they are, and anything else as a line of JSON. */
export const paste = (...parts) =>
  parts.map((part) => (typeof part === 'string' ? part : JSON.stringify(part))).join('\n');

export async function analysisOf(...parts) {
  const analysis = await analyzer.analyze([{ name: 'paste', text: paste(...parts) }]);
  const failure = analysis.findings.find(({ rule }) => rule === RULE_FAILED);
  if (failure) throw new Error(failure.message);
  return analysis;
}

export const reportOf = async (...parts) => toReport(await analysisOf(...parts));

/** The pasted text at a place. */
export function textAt(text, place) {
  const { start, end } = place.span();
  return text.slice(start, end);
}

export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

export const chat = {
  tool: (name, parameters) => ({ type: 'function', function: { name, description: 'A tool.', parameters } }),
  call: (id, name, sent) => ({
    id,
    type: 'function',
    function: { name, arguments: typeof sent === 'string' ? sent : JSON.stringify(sent) },
  }),
  user: (content) => ({ role: 'user', content }),
  assistant: (...calls) => ({ role: 'assistant', content: null, tool_calls: calls }),
  result: (id, content) => ({ role: 'tool', tool_call_id: id, content }),
  request: (tools, messages = [chat.user('Go.')], rest = {}) => ({ model: 'local', messages, tools, ...rest }),
  response: (message, finish_reason = 'tool_calls') => ({
    object: 'chat.completion',
    choices: [{ index: 0, message, finish_reason }],
  }),
};

export const rpc = {
  request: (id, method, params) => ({ jsonrpc: '2.0', id, method, params }),
  result: (id, result) => ({ jsonrpc: '2.0', id, result }),
  error: (id, code, message) => ({ jsonrpc: '2.0', id, error: { code, message } }),
  listing: (...tools) => rpc.result('list', { tools: tools.map((tool) => ({ description: 'A tool.', ...tool })) }),
  call: (id, name, sent) => rpc.request(id, 'tools/call', { name, arguments: sent }),
};
