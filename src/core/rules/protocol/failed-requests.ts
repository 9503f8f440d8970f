import { describeErrorCode } from '../../formats/mcp/codes';
import { readMcpError } from '../../formats/mcp/shapes';
import { quoteAtEnd } from '../explain/wording';
import { defineRules } from '../rule';
import { checkMessages, type MessageCheck } from './messages';

const METHOD_NOT_FOUND = -32601;
const MCP_METHOD = /^(?:initialize|tools\/list|prompts\/get)$/;

const failedRequest: MessageCheck<'mcp/request-failed'> = ({ message: { kind, method, node, request } }) => {
  const error = kind === 'response' ? node.present('error') : undefined;
  // A failed call has its own rule. Clients expect `server/discover` to fail on older servers.
  if (!error || method === 'tools/call' || method === 'tasks/result' || method === 'server/discover') return undefined;
  const { code, text } = readMcpError(error);
  const isNotFound = code === METHOD_NOT_FOUND;
  const blocksTools = method === undefined ? !isNotFound : method === 'initialize' || /tool/i.test(method);
  const isAboutTools = blocksTools || request?.node.get('params')?.has('arguments');
  const isMisnamed = isNotFound && isAboutTools && method !== undefined && !MCP_METHOD.test(method);
  return {
    rule: 'mcp/request-failed',
    severity: blocksTools || isMisnamed ? undefined : 'note',
    predicate: `is the error${describeErrorCode(code)}${quoteAtEnd(text)}${isMisnamed ? ' The methods for tools are tools/list and tools/call.' : ''}`,
    place: error,
  };
};

export const failedRequests = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { 'mcp/request-failed': { severity: 'warning', onlyQuotesError: true } },
  check: (run) => checkMessages(run, [failedRequest]),
});
