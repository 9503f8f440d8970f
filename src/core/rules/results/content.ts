import { isBefore, REVISIONS } from '../../formats/mcp/revisions';
import { BLOCK_FIELDS, mcpField } from '../../formats/mcp/shapes';
import type { JsonNode } from '../../json/node';
import { isObject, typeOf } from '../../json/value';
import { list, quote, capitalize } from '../../text';
import type { Finding, Severity } from '../finding';
import type { Result } from './result';

const FIRST_REVISION = new Map([
  ['audio', REVISIONS.batches],
  ['resource_link', REVISIONS.structuredContent],
]);

function blockFault(block: JsonNode, revision: string | undefined): [Severity, string] | undefined {
  const type = block.string('type');
  if (type === undefined)
    return [
      'error',
      isObject(block.value)
        ? 'has no type'
        : `is of type ${typeOf(block.value)}, not a block such as {"type": "text", "text": …}`,
    ];
  const fields = BLOCK_FIELDS.get(type);
  if (!fields) return ['warning', `has the type ${quote(type)}, and MCP has only ${list([...BLOCK_FIELDS.keys()])}`];
  const first = FIRST_REVISION.get(type);
  if (first && isBefore(revision, first))
    return ['warning', `has the type ${type}, which MCP ${revision} does not have yet`];
  if (type === 'resource') {
    const resource = block.object('resource');
    const isWhole =
      resource?.string('uri') !== undefined && (resource.string('text') ?? resource.string('blob')) !== undefined;
    return isWhole ? undefined : ['error', 'needs a resource with a uri, and a text or a blob'];
  }
  const name = fields.find((one) => typeof mcpField(block, one)?.value !== 'string');
  if (name === undefined) {
    const scheme = /^(?:data|https?|file):/.exec(block.string('data') ?? '')?.[0];
    return scheme ? ['error', `has a ${scheme} URL as its data, where bare base64 belongs`] : undefined;
  }
  const value = mcpField(block, name);
  return [
    'error',
    value
      ? `has a value of type ${typeOf(value.value)} as its ${name}, which must be a string`
      : `lacks ${name}, which every ${type} block needs`,
  ];
}

/** The first fault in a result's `content`. Clients refuse the whole result for one. */
export function contentFault({ outcome: { node }, subject, revision }: Result): Finding | undefined {
  const rule = 'results/content';
  const content = node.get('content');
  if (node.hasGap()) return undefined;
  if (!content) {
    // Outside a response, this may be just the part that someone chose to copy.
    if (!node.parent?.has('jsonrpc')) return undefined;
    const error = node.present('error');
    const message = error
      ? `${capitalize(subject)} has an error in place of content, so clients take it for an empty success. Send "isError": true with a text block, or put error beside result.`
      : `${capitalize(subject)} has no content, which MCP requires even beside structuredContent. Send an array of blocks, or [].`;
    return { rule, severity: 'warning', message, place: node };
  }
  if (!Array.isArray(content.value)) {
    const message = `content in ${subject} is of type ${typeOf(content.value)}, but must be an array of blocks, such as [{"type": "text", "text": …}].`;
    return { rule, severity: 'error', message, place: content };
  }
  for (const block of content.items()) {
    const [severity, clause] = blockFault(block, revision) ?? [];
    if (severity) return { rule, severity, message: `content[${block.key}] in ${subject} ${clause}.`, place: block };
  }
  return undefined;
}
