import { isBefore, REVISIONS } from '../../formats/mcp/revisions';
import { BLOCK_FIELDS, mcpField } from '../../formats/mcp/shapes';
import type { JsonNode } from '../../json/node';
import { isObject, typeOf } from '../../json/value';
import { capitalize, list, quote } from '../../text';
import { defineResultRules, lacksStructuredContent } from './tool-results';

const rule = 'results/content';
const FIRST_REVISION = new Map([
  ['audio', REVISIONS.batches],
  ['resource_link', REVISIONS.structuredContent],
]);

function checkBlock(block: JsonNode, revision?: string): { predicate: string; severity?: 'warning' } | undefined {
  if (!isObject(block.value))
    return { predicate: `is of type ${typeOf(block.value)}, not a block such as {"type": "text", "text": …}` };
  const type = block.string('type');
  if (type === undefined) return { predicate: 'has no type' };
  const fields = BLOCK_FIELDS.get(type);
  if (!fields) {
    const predicate = `has the type ${quote(type)}, and MCP has only ${list([...BLOCK_FIELDS.keys()])}`;
    return { predicate, severity: 'warning' };
  }
  const firstRevision = FIRST_REVISION.get(type);
  if (firstRevision && isBefore(revision, firstRevision))
    return { predicate: `has the type ${type}, which MCP ${revision} does not have yet`, severity: 'warning' };
  if (type === 'resource') {
    const resource = block.object('resource');
    const isComplete =
      resource?.string('uri') !== undefined && (resource.string('text') ?? resource.string('blob')) !== undefined;
    return isComplete ? undefined : { predicate: 'needs a resource with a uri, and a text or a blob' };
  }
  for (const name of fields) {
    const field = mcpField(block, name);
    if (!field) return { predicate: `lacks ${name}, which every ${type} block needs` };
    if (typeof field.value !== 'string')
      return { predicate: `has a value of type ${typeOf(field.value)} as its ${name}, which must be a string` };
  }
  const scheme = /^(?:data|https?|file):/.exec(block.string('data') ?? '')?.[0];
  return scheme ? { predicate: `has a ${scheme} URL as its data, which must be plain base64` } : undefined;
}

/** Only the first problem in `content` is reported, because one makes clients reject the result. */
export const contentBlocks = defineResultRules({ [rule]: { severity: 'error' } }, (toolResult) => {
  const { result, label, revision } = toolResult;
  const { node } = result;
  const content = node.get('content');
  if (node.hasGap()) return [];
  if (!content) {
    // Outside a response, this may be only the part that the user copied.
    if (!node.parent?.has('jsonrpc') || lacksStructuredContent(toolResult)) return [];
    const message = node.present('error')
      ? `${capitalize(label)} has an error in place of content, so clients treat it as an empty success. Send "isError": true with a text block, or put error beside result.`
      : `${capitalize(label)} has no content, which MCP requires even beside structuredContent. Send an array of blocks, or [].`;
    return [{ rule, severity: 'warning', message, place: node }];
  }
  if (!Array.isArray(content.value)) {
    const message = `content in ${label} is of type ${typeOf(content.value)}, but must be an array of blocks, such as [{"type": "text", "text": …}].`;
    return [{ rule, message, place: content }];
  }
  for (const block of content.items()) {
    const { severity, predicate } = checkBlock(block, revision) ?? {};
    if (predicate)
      return [{ rule, severity, message: `content[${block.key}] in ${label} ${predicate}.`, place: block }];
  }
  return [];
});
