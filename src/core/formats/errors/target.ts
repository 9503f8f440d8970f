import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { field, listOf } from '../common/fields';
import type { ModelRequest, Step, Tool } from '../events';
import type { ErrorPosition, ProviderError } from './provider-error';
import { WORDINGS } from './wordings';

/** The part of a request that an error's position points to. */
export interface ErrorTarget {
  /** The deepest node on the path that the request has. */
  node: JsonNode;
  tool?: Tool;
  /** The steps of the message or block at the position. */
  steps: Step[];
}

const ONE_BASED_INDEX_KEYS = new Set<unknown>(WORDINGS.flatMap(({ oneBasedIndexKey }) => oneBasedIndexKey ?? []));
const MEMBER_INDEX_KEYS = new Set<unknown>(WORDINGS.flatMap(({ memberIndexKey }) => memberIndexKey ?? []));

/** Returns undefined if the first key is an index past the end, because the error is then about another request. */
function follow(start: JsonNode, keys: readonly string[]): JsonNode | undefined {
  let node = start;
  for (const [depth, key] of keys.entries()) {
    const member = node.get(key) ?? (/^[a-z]\w{0,30}$/i.test(key) ? field(node, key) : undefined);
    if (!/^\d+$/.test(key) || (member && isObject(node.value))) {
      // A path can also name a branch of a union, such as `custom`, which is not a key in the request.
      node = member ?? node;
      continue;
    }
    const nextKey = keys[depth + 1];
    const index = ONE_BASED_INDEX_KEYS.has(nextKey) ? Number(key) - 1 : Number(key);
    const item = (MEMBER_INDEX_KEYS.has(nextKey) ? node.children() : listOf(node))[index];
    if (!item) return depth === 0 ? undefined : node;
    node = item;
  }
  return node;
}

/** The path starts at a list, which is in a body, in an SDK's `config`, or pasted alone. */
function resolve({ node }: ModelRequest, [key = '', ...rest]: readonly string[]): JsonNode | undefined {
  const list = Array.isArray(node.value)
    ? node
    : (field(node, key) ?? field(node, 'config', key) ?? field(node, 'toolConfig', key));
  return list && follow(list, rest);
}

export function isWithin(node: JsonNode | undefined, outer: JsonNode): boolean {
  for (; node; node = node.parent)
    if (node.key === outer.key && node.parent?.value === outer.parent?.value) return true;
  return false;
}

function findTool(request: ModelRequest, { keys }: ErrorPosition): ErrorTarget | undefined {
  const path = /config$/i.test(keys[0] ?? '') ? keys.slice(1) : keys;
  const tools = request.tools ?? [];
  for (const { functionListKey, format } of WORDINGS) {
    const depth = path.findIndex((key) => functionListKey?.test(key));
    if (depth === -1 || (depth > 0 && request.format === format)) continue;
    // A gateway puts all functions of another format's request into this one list.
    const tool = tools.filter(({ kind }) => kind === 'function')[Number(path[depth + 1])];
    return tool && { tool, node: follow(tool.node, path.slice(depth + 2)) ?? tool.node, steps: [] };
  }
  const node = resolve(request, path);
  const tool = node && tools.find((candidate) => isWithin(node, candidate.node));
  return tool && { tool, node, steps: [] };
}

/** Returns undefined if the request does not have the position. */
export function findErrorTarget(
  request: ModelRequest,
  error: ProviderError,
  position: ErrorPosition,
): ErrorTarget | undefined {
  if (position.isDefinition) return findTool(request, position);
  // A gateway regroups messages, so the provider's indexes do not apply to the request that the gateway received.
  if (request.steps.length === 0 || (error.format && error.format !== request.format)) return undefined;
  const node = resolve(request, position.keys);
  return (
    node && { node, steps: request.steps.filter((step) => isWithin(step.node, node) || isWithin(node, step.node)) }
  );
}
