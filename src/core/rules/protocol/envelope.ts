import { describeErrorCode } from '../../formats/mcp/codes';
import { readMcpError } from '../../formats/mcp/shapes';
import { decodedContainer } from '../../json/embedded';
import type { JsonNode } from '../../json/node';
import { isObject, typeOf } from '../../json/value';
import { shorten } from '../../text';
import { quoteAtEnd } from '../explain/wording';
import type { Breach, MessageRule } from './breach';

const MCP_METHOD = /^(?:initialize|tools\/list|prompts\/get)$/;

function breach(predicate: string, place?: JsonNode): Breach {
  return { rule: 'mcp/envelope', severity: 'error', predicate, place };
}

const version: MessageRule = ({ node }) => {
  const given = node.get('jsonrpc')!;
  return given.value === '2.0'
    ? undefined
    : breach(`has jsonrpc ${shorten(given.text)}, which must be the string "2.0".`, given);
};

const requestId: MessageRule = ({ kind, method, node }) => {
  if (kind === 'response') return undefined;
  const id = node.get('id');
  if (method!.startsWith('notifications/')) return id && breach('has an id, which a notification must not have.', id);
  if (!id)
    return /^(?:tools\/|initialize$)/.test(method!)
      ? breach('has no id, so it is a notification and gets no answer.')
      : undefined;
  if (typeof id.value === 'string' || Number.isInteger(id.value)) return undefined;
  return breach('has an id that is neither a string nor an integer.', id);
};

const responseShape: MessageRule = ({ kind, node }) => {
  if (kind !== 'response') return undefined;
  const error = node.get('error');
  if (node.has('result') === (error !== undefined))
    return breach(
      error ? 'has both result and error. Leave one out, even if it is null.' : 'has neither result nor error.',
      error,
    );
  if (!error || (Number.isInteger(error.get('code')?.value) && error.string('message') !== undefined)) return undefined;
  return breach('has an error that is not an object with an integer code and a message.', error);
};

const callParams: MessageRule = ({ kind, method, node }) => {
  if (kind !== 'request' || method !== 'tools/call') return undefined;
  const rule = 'mcp/call-params';
  const params = node.get('params');
  if (params?.string('name') === undefined)
    return {
      rule,
      severity: 'error',
      predicate: 'names no tool. params must be an object with name and arguments.',
      place: params,
    };
  const sent = params.get('arguments');
  if (sent) {
    if (isObject(sent.value) || decodedContainer(sent)) return undefined;
    const predicate = `has arguments of type ${typeOf(sent.value)}. Send an object, or leave arguments out.`;
    return { rule, severity: sent.value === null ? 'warning' : 'error', predicate, place: sent };
  }
  const stray = params.children().find(({ key }) => /^(?:args?|argument|parameters|params|input)$/i.test(String(key)));
  return (
    stray && {
      rule,
      severity: 'warning',
      predicate: `has ${stray.key} where MCP reads arguments, so the tool gets none. Rename it.`,
      place: stray,
    }
  );
};

const resultShape: MessageRule = ({ kind, method, node }) => {
  const result = kind === 'response' ? node.present('result') : undefined;
  if (!result || method !== 'tools/list' || Array.isArray(result.get('tools')?.value)) return undefined;
  return breach('has no tools array in its result. Send {"tools": […]}.', result);
};

/** A server that serialises its own models may write their Python names, which no client reads. */
const snakeCase: MessageRule = ({ kind, node }) => {
  const result = kind === 'response' ? node.object('result') : undefined;
  if (!result || result.has('meta')) return undefined;
  const [holder, name, meant] = result.has('tools')
    ? [result.get('tools')!.get(0), 'input_schema', 'inputSchema']
    : [result, 'is_error', 'isError'];
  const stray = holder?.get(name);
  if (!stray?.value || holder!.has(meant)) return undefined;
  return { ...breach(`has ${name}, where MCP reads ${meant}. Rename it.`, stray), severity: 'warning' };
};

/** A failed `tools/call` has a finding of its own, and a refused probe is how a client finds the revision. */
const failedRequest: MessageRule = ({ kind, method, node, request }) => {
  const error = kind === 'response' ? node.present('error') : undefined;
  if (!error || method === 'tools/call' || method === 'tasks/result' || method === 'server/discover') return undefined;
  const { code, text } = readMcpError(error);
  const blocksTools = method === undefined ? code !== -32601 : method === 'initialize' || /tool/i.test(method);
  const params = request?.node.get('params');
  const isMisnamed =
    code === -32601 && method !== undefined && !MCP_METHOD.test(method) && (blocksTools || params?.has('arguments'));
  return {
    rule: 'mcp/request-failed',
    severity: blocksTools || isMisnamed ? 'warning' : 'note',
    predicate: `is the error${describeErrorCode(code)}${quoteAtEnd(text)}${isMisnamed ? ' The methods for tools are tools/list and tools/call.' : ''}`,
    place: error,
  };
};

/** The rules that hold in every revision. */
export const ENVELOPE_RULES: readonly MessageRule[] = [
  version,
  requestId,
  responseShape,
  resultShape,
  snakeCase,
  callParams,
  failedRequest,
];
