import { getOrCreate } from '../../collections';
import type { ModelRequest, Tool } from '../../formats/events';
import { equal } from '../../json/exact';
import { toolKey } from '../../run/catalog';
import type { Exchange } from '../../run/run';
import { destinationOf, type Destination } from './destination';

/** One set of definitions, however many requests carried it to the same destination. */
export interface SentDefinitions {
  request: ModelRequest;
  /** The request's own tools, each as its entry in `Run.tools`. */
  tools: Tool[];
  destination?: Destination;
  /** A reply shows that the provider took it. */
  isAccepted: boolean;
}

const isSameList = (a: readonly Tool[], b: readonly Tool[]): boolean =>
  a.length === b.length && a.every((tool, i) => tool === b[i]);
/** Agents that take turns each have tools of their own, so a few earlier sets are remembered. */
const REMEMBERED = 8;

export function sentDefinitionsOf(exchanges: readonly Exchange[]): SentDefinitions[] {
  const sendings: SentDefinitions[] = [];
  const byDestination = new Map<string, SentDefinitions[]>();
  for (const exchange of exchanges) {
    const { request, toolSet, replies, error } = exchange;
    if (!request?.tools?.length && !request?.answerSchema) continue;
    const tools = (request.tools ?? [])
      .filter(({ isHosted }) => !isHosted)
      .map((tool) => toolSet?.tools.get(toolKey(tool)) ?? tool);
    const destination = destinationOf(exchange);
    const earlier = getOrCreate(byDestination, JSON.stringify(destination ?? null), () => []);
    let sending = earlier
      .slice(-REMEMBERED)
      .findLast(
        (one) =>
          isSameList(one.tools, tools) && equal(one.request.answerSchema?.node.value, request.answerSchema?.node.value),
      );
    if (!sending) {
      sending = { request, tools, destination, isAccepted: false };
      earlier.push(sending);
      sendings.push(sending);
    }
    if (!error && replies.length > 0) sending.isAccepted = true;
  }
  return sendings;
}
