import type { JsonNode } from '../../json/node';
import type { ModelRequest } from '../events';
import type { RequestCause } from '../errors/provider-error';
import type { Evidence } from '../evidence';
import { field } from './fields';
import type { RequestShape } from './shape';

/** A server that is not the format's own provider. */
export interface Server {
  name: string;
  /** A matching URL identifies it. Without a URL, a matching model name suggests it. */
  url: RegExp;
  model?: RegExp;
}

type Select = (request: ModelRequest) => readonly JsonNode[];

/** One requirement on the tool-related parts of a request. A violation is a 400. */
export interface RequestRule extends Evidence {
  cause: RequestCause;
  /** Who has the requirement. By default it is the format's provider, and servers that copy the format may have it too. */
  server?: Server | 'provider-only';
  /** The models that have it. By default all do. */
  model?: RegExp;
  /** The parts of the request to check. */
  select: Select;
  /** The shape that each part must have. A string means that every selected part is wrong, and says why. */
  expect: RequestShape | string;
  /** A sentence that says how to fix it. */
  advice: string;
}

/** The types of MCP's content blocks that are not text. Hosts often pass them on unchanged. */
export const MCP_MEDIA_TYPES = ['image', 'audio', 'resource', 'resource_link'];

export const body: Select = ({ node }) => [node];

/** The field at this path from the body, if it is set. */
export function at(name: string, ...deeper: string[]): Select {
  return ({ node }) => [field(node, name, ...deeper) ?? []].flat();
}

/** The calls of the client's functions, or those of them that pass the test. */
export function calls(test: (call: JsonNode) => unknown = () => true): Select {
  return ({ steps }) =>
    steps.filter((step) => step.type === 'call' && step.kind === 'function' && test(step.node)).map(({ node }) => node);
}

export function results(test: (result: JsonNode) => unknown = () => true): Select {
  return ({ steps }) => steps.filter((step) => step.type === 'result' && test(step.node)).map(({ node }) => node);
}

/** The items of the history, which is at `key` or was pasted alone. */
export function historyOf({ node }: ModelRequest, key: string): JsonNode[] {
  return Array.isArray(node.value) ? node.items() : node.items(key);
}

/** The first call of each turn of the model since the user's last text. */
export function firstCallsSinceUser({ steps }: ModelRequest): JsonNode[] {
  const start = steps.findLastIndex((step) => step.type === 'text' && step.role === 'user');
  const recent = steps
    .slice(start + 1)
    .filter((step) => step.type === 'result' || (step.type === 'call' && step.kind === 'function'));
  return recent.filter(({ type }, i) => type === 'call' && recent[i - 1]?.type !== 'call').map(({ node }) => node);
}

/** The results that are not in the same message as the result before them. Each result is inside a block of a list. */
export function resultsInSeparateMessages({ steps }: ModelRequest): JsonNode[] {
  const blocksOf = (index: number): unknown => steps[index]?.node.parent?.parent?.value;
  return steps
    .filter(({ type }, i) => type === 'result' && steps[i - 1]?.type === 'result' && blocksOf(i) !== blocksOf(i - 1))
    .map(({ node }) => node);
}
