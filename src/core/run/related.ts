import type { Tool } from '../formats/events';
import { decodedContainer } from '../json/embedded';
import { equal } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isContainer } from '../json/value';
import type { Call } from './run';

/** Two servers may both have a `search`, so an equal name is not enough to connect two calls or two definitions. */

/** Hosts convert between `user_id` and `userId`. */
const keysOf = (node: JsonNode | undefined): string[] =>
  node?.children().map(({ key }) => String(key).replace(/[_-]/g, '').toLowerCase()) ?? [];

const propertiesOf = (tool: Tool | undefined): string[] => keysOf(tool?.input?.node.object('properties'));

const overlap = (a: readonly string[], b: readonly string[]): boolean => a.some((key) => b.includes(key));

export function areRelatedTools(a: Tool | undefined, b: Tool | undefined): boolean {
  if (!a || !b) return false;
  return (!!a.description && a.description === b.description) || overlap(propertiesOf(a), propertiesOf(b));
}

/** Whether a model's call is probably a call of the server's tool. */
export function isCallOf(call: Call, serverTool: Tool | undefined): boolean {
  return areRelatedTools(call.modelTool, serverTool) || overlap(keysOf(call.arguments.node), propertiesOf(serverTool));
}

/** Whether `sent`, a `tools/call`, can be a model's call whose arguments the host has changed. */
export function isChangedCall(written: Call, sent: Call): boolean {
  const [before, after] = [written, sent].map(({ arguments: { node } }) => node && (decodedContainer(node) ?? node));
  const afterKeys = keysOf(after);
  if (isCallOf(written, sent.serverTool) || overlap(propertiesOf(written.modelTool), afterKeys)) return true;
  if (overlap(keysOf(before), afterKeys)) return true;
  // Two definitions with nothing in common are two tools.
  if ([written.modelTool, sent.serverTool].every((tool) => propertiesOf(tool).length > 0)) return false;
  // A host that loses the arguments sends none, and one that cannot read them sends what it could recover.
  if (afterKeys.length === 0 || written.arguments.hasGap || sent.arguments.hasGap) return true;
  if (!before)
    return after?.children().some(({ key }) => written.arguments.passage.text.includes(String(key))) ?? false;
  if (keysOf(before).length === 0) return true;
  // The host renamed a key, or added or removed a wrapper.
  const values = (node: JsonNode | undefined): JsonNode[] => (node ? [node, ...node.children()] : []);
  const isDistinctive = ({ value }: JsonNode): boolean => isContainer(value) || typeof value === 'string';
  return values(before).some((a) => isDistinctive(a) && values(after).some((b) => equal(a.exact, b.exact)));
}
