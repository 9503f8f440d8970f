import { RESOURCE_NOT_FOUND, URL_ELICITATION } from '../../formats/mcp/codes';
import { CAPABILITIES_KEY, REVISION_KEY, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonNode } from '../../json/node';
import { list, quote, shorten } from '../../text';
import { byAnswer, type Breach, type MessageRule } from './breach';

const MCP = `MCP ${REVISIONS.stateless}`;
const LISTS = /^(?:tools|prompts|resources|resources\/templates)\/list$/;
const MAY_ASK = new Set(['tools/call', 'prompts/get', 'resources/read']);

const capabilitiesOf = (request: JsonNode | undefined): JsonNode | undefined =>
  request?.get('params')?.get('_meta')?.object(CAPABILITIES_KEY);

const requestMeta: MessageRule = ({ kind, sender, node }, response) => {
  if (kind !== 'request') return undefined;
  if (sender === 'server')
    return {
      rule: 'mcp/server-request',
      severity: 'warning',
      predicate: `comes from the server, which sends no requests in ${MCP}. Return input_required instead.`,
    };
  const meta = node.get('params')?.get('_meta');
  if (meta?.has(REVISION_KEY) && meta.has(CAPABILITIES_KEY)) return undefined;
  const lacking = [REVISION_KEY, CAPABILITIES_KEY].filter((key) => !meta?.has(key));
  const predicate = `lacks ${list(lacking)} in params._meta, which ${MCP} requires of every request.`;
  return { rule: 'mcp/request-meta', severity: byAnswer(response), predicate, place: meta };
};

const resultFields: MessageRule = ({ node, method, request }) => {
  const result = node.object('result');
  if (!result || !request) return undefined;
  const breach = (predicate: string, place = result): Breach => ({
    rule: 'mcp/result-fields',
    severity: 'warning',
    predicate,
    place,
  });
  const type = result.string('resultType');
  if (type === undefined) return breach(`has no resultType, which ${MCP} requires. Send "complete".`);
  if (type !== 'complete' && type !== 'input_required') {
    const extensions = capabilitiesOf(request.node)?.get('extensions');
    const isDeclared =
      type === 'task' ? extensions?.has('io.modelcontextprotocol/tasks') : extensions?.children().length;
    return isDeclared
      ? undefined
      : breach(
          `has the resultType ${quote(type)}, which belongs to no extension that the client declared.`,
          result.get('resultType'),
        );
  }
  if (!LISTS.test(method!)) return undefined;
  const ttl = result.get('ttlMs')?.value;
  const needs = [
    ...(Number.isInteger(ttl) && (ttl as number) >= 0 ? [] : ['ttlMs (an integer, 0 or more)']),
    ...(/^(?:public|private)$/.test(result.string('cacheScope') ?? '') ? [] : ['cacheScope ("public" or "private")']),
  ];
  return needs.length > 0 ? breach(`needs ${list(needs)} in ${MCP}.`) : undefined;
};

const inputRequired: MessageRule = ({ node, method, request }) => {
  const result = node.object('result');
  if (result?.string('resultType') !== 'input_required') return undefined;
  const breach = (predicate: string, place = result): Breach => ({
    rule: 'mcp/input-required',
    severity: 'error',
    predicate,
    place,
  });
  if (method !== undefined && !MAY_ASK.has(method))
    return breach(`is input_required, which may answer only ${list([...MAY_ASK])}.`);
  if (!result.has('inputRequests') && !result.has('requestState'))
    return breach(
      'is input_required with neither inputRequests nor requestState, so the client has nothing to act on.',
    );
  const declared = capabilitiesOf(request?.node);
  for (const asked of declared ? (result.get('inputRequests')?.children() ?? []) : []) {
    const capability = asked.string('method')?.split('/')[0];
    if (capability && !declared!.has(capability))
      return breach(`asks for ${shorten(capability)}, a capability that the client did not declare.`, asked);
  }
  return undefined;
};

const retiredCode: MessageRule = ({ node }) => {
  const code = node.get('error')?.get('code');
  if (code?.value !== RESOURCE_NOT_FOUND && code?.value !== URL_ELICITATION) return undefined;
  return {
    rule: 'mcp/retired-code',
    severity: 'warning',
    predicate: `has the error code ${code.text}, which ${MCP} forbids.`,
    place: code,
  };
};

/** The rules that came with the stateless revision. */
export const STATELESS_RULES: readonly MessageRule[] = [requestMeta, resultFields, inputRequired, retiredCode];
