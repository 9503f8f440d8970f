import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';
import { field, listOf } from './common/fields';
import type { ErrorPosition, ModelRequest, ProviderError, Step, Tool } from './events';

/** What an error's position stands for in a request. */
export interface ErrorTarget {
  /** As far down the path as the request goes. */
  node: JsonNode;
  tool?: Tool;
  /** The steps of the message or block that it names. */
  steps: Step[];
}

const DEFINITIONS = /^(?:tools|functions|tool_?config|function_?declarations)$/i;

export function pointsToDefinition({ keys }: ErrorPosition): boolean {
  return DEFINITIONS.test(keys[0]!);
}

/** Follows the keys. Undefined if the first is an index past the end, which means that this is another request. */
function follow(start: JsonNode, keys: readonly string[]): JsonNode | undefined {
  let node = start;
  for (const [position, key] of keys.entries()) {
    const named = node.get(key) ?? (/^[a-z]\w{0,30}$/i.test(key) ? field(node, key) : undefined);
    if (!/^\d+$/.test(key) || (named && isObject(node.value))) {
      // Providers also name the branch of a union that they tried, such as `custom` or `value`, which is no key.
      node = named ?? node;
      continue;
    }
    // AWS counts from 1 where it writes `member`, and Google gives a map's entries by number.
    const index = Number(key) - Number(keys[position + 1] === 'member');
    const item = (keys[position + 1] === 'value' ? node.children() : listOf(node))[index];
    if (!item) return position === 0 ? undefined : node;
    node = item;
  }
  return node;
}

function isWithin(node: JsonNode | undefined, outer: JsonNode): boolean {
  for (; node; node = node.parent)
    if (node.key === outer.key && node.parent?.value === outer.parent?.value) return true;
  return false;
}

/** The list that a path starts at, in a body, in an SDK's `config`, or pasted by itself. */
function startOf({ node }: ModelRequest, key: string): JsonNode | undefined {
  return Array.isArray(node.value)
    ? node
    : (field(node, key) ?? field(node, 'config', key) ?? field(node, 'toolConfig', key));
}

function findTool(request: ModelRequest, { keys }: ErrorPosition): ErrorTarget | undefined {
  const path = /config$/i.test(keys[0]!) ? keys.slice(1) : keys;
  const tools = request.tools ?? [];
  const declarations = path.findIndex((key) => /declarations$/i.test(key));
  // A gateway turns all of another format's functions into one list of declarations.
  if (declarations === 0 || (declarations > 0 && request.format !== 'gemini')) {
    const tool = tools.filter(({ kind }) => kind === 'function')[Number(path[declarations + 1])];
    return tool && { tool, node: follow(tool.node, path.slice(declarations + 2)) ?? tool.node, steps: [] };
  }
  const start = startOf(request, path[0]!);
  const node = start && follow(start, path.slice(1));
  const tool = node && tools.find((one) => isWithin(node, one.node));
  return tool && { tool, node, steps: [] };
}

/** Undefined where the request has no such place. */
export function findErrorTarget(
  request: ModelRequest,
  error: ProviderError,
  position: ErrorPosition,
): ErrorTarget | undefined {
  if (pointsToDefinition(position)) return findTool(request, position);
  // A gateway regroups messages, so the provider's indexes do not count in what the gateway was sent.
  if (request.steps.length === 0 || (error.format && error.format !== request.format)) return undefined;
  const start = startOf(request, position.keys[0]!);
  const node = start && follow(start, position.keys.slice(1));
  if (!node) return undefined;
  return { node, steps: request.steps.filter((step) => isWithin(step.node, node) || isWithin(node, step.node)) };
}
