import { areSame, getOrCreate } from '../../collections';
import type { ModelRequest, Tool } from '../../formats/events';
import { equal } from '../../json/exact';
import { toolKey } from '../../run/catalog';
import type { Exchange } from '../../run/run';
import { destinationOf, type Destination } from '../explain/destination';

/** One set of definitions. All requests that sent it to the same destination share one entry. */
export interface SentDefinitions {
  request: ModelRequest;
  /** The tools that the request defines, as the objects in `Traffic.tools`. */
  tools: Tool[];
  destination?: Destination;
  /** A reply shows that the provider accepted it. */
  isAccepted: boolean;
}

/** Alternating agents each have their own tools, so a request is compared with several recent sets. */
const MAX_COMPARED_SETS = 8;

export function sentDefinitionsOf(exchanges: readonly Exchange[]): SentDefinitions[] {
  const sets: SentDefinitions[] = [];
  const byDestination = new Map<string, SentDefinitions[]>();
  for (const exchange of exchanges) {
    const { request, toolSet, replies, error } = exchange;
    if (!request?.tools?.length && !request?.answerSchema) continue;
    const tools = (request.tools ?? [])
      .filter(({ isHosted }) => !isHosted)
      .map((tool) => toolSet?.tools.get(toolKey(tool)) ?? tool);
    const destination = destinationOf(exchange);
    const key = exchanges.length > 1 ? JSON.stringify(destination ?? null) : '';
    const earlier = getOrCreate(byDestination, key, () => []);
    let set = earlier
      .slice(-MAX_COMPARED_SETS)
      .findLast(
        (other) =>
          areSame(other.tools, tools) &&
          equal(other.request.answerSchema?.node.value, request.answerSchema?.node.value),
      );
    if (!set) {
      set = { request, tools, destination, isAccepted: false };
      earlier.push(set);
      sets.push(set);
    }
    if (!error && replies.length > 0) set.isAccepted = true;
  }
  return sets;
}
