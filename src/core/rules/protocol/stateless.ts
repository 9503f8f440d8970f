import { RESOURCE_NOT_FOUND, URL_ELICITATION } from '../../formats/mcp/codes';
import { CAPABILITIES_KEY, isAtLeast, REVISION_KEY, REVISIONS } from '../../formats/mcp/revisions';
import { list, quote } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, severityByResponse, type MessageCheck } from './messages';

const MCP = `MCP ${REVISIONS.stateless}`;
const LIST_METHOD = /^(?:tools|prompts|resources|resources\/templates)\/list$/;

const requestMeta: MessageCheck<'mcp/server-request' | 'mcp/request-meta'> = ({ message, response }) => {
  if (message.kind !== 'request' || !isAtLeast(message.revision, REVISIONS.stateless)) return undefined;
  if (message.sender === 'server') {
    const predicate = `comes from the server, which sends no requests in ${MCP}. Return input_required instead.`;
    return { rule: 'mcp/server-request', predicate };
  }
  const meta = message.node.get('params')?.get('_meta');
  if (meta?.has(REVISION_KEY) && meta.has(CAPABILITIES_KEY)) return undefined;
  const missing = [REVISION_KEY, CAPABILITIES_KEY].filter((key) => !meta?.has(key));
  const predicate = `lacks ${list(missing)} in params._meta, which ${MCP} requires of every request.`;
  return { rule: 'mcp/request-meta', severity: severityByResponse(response), predicate, place: meta };
};

const resultFields: MessageCheck<'mcp/result-fields'> = ({ message: { node, method = '', request, revision } }) => {
  const result = isAtLeast(revision, REVISIONS.stateless) && node.object('result');
  if (!result || !request) return undefined;
  const rule = 'mcp/result-fields';
  const type = result.string('resultType');
  if (type === undefined)
    return { rule, predicate: `has no resultType, which ${MCP} requires. Send "complete".`, place: result };
  if (type !== 'complete' && type !== 'input_required') {
    const extensions = request.node.get('params')?.get('_meta')?.object(CAPABILITIES_KEY)?.get('extensions');
    const isDeclared =
      type === 'task' ? extensions?.has('io.modelcontextprotocol/tasks') : extensions?.children().length;
    const predicate = `has the resultType ${quote(type)}, which belongs to no extension that the client declared.`;
    return isDeclared ? undefined : { rule, predicate, place: result.get('resultType') };
  }
  if (!LIST_METHOD.test(method)) return undefined;
  const ttl = result.get('ttlMs')?.value;
  const missing: string[] = [];
  if (typeof ttl !== 'number' || !Number.isInteger(ttl) || ttl < 0) missing.push('ttlMs (an integer, 0 or more)');
  if (!/^(?:public|private)$/.test(result.string('cacheScope') ?? ''))
    missing.push('cacheScope ("public" or "private")');
  return missing.length > 0 ? { rule, predicate: `needs ${list(missing)} in ${MCP}.`, place: result } : undefined;
};

const retiredCode: MessageCheck<'mcp/retired-code'> = ({ message: { node, revision } }) => {
  const code = isAtLeast(revision, REVISIONS.stateless) ? node.get('error')?.get('code') : undefined;
  if (code?.value !== RESOURCE_NOT_FOUND && code?.value !== URL_ELICITATION) return undefined;
  return { rule: 'mcp/retired-code', predicate: `has the error code ${code.text}, which ${MCP} forbids.`, place: code };
};

/** The fields that the stateless revision added or removed. */
export const statelessFields = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: {
    'mcp/request-meta': { severity: 'error' },
    'mcp/server-request': { severity: 'warning' },
    'mcp/result-fields': { severity: 'warning' },
    'mcp/retired-code': { severity: 'warning' },
  },
  check: (run) => checkMessages(run, [requestMeta, resultFields, retiredCode]),
});
