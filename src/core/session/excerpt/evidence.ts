import { JsonNode, type Place } from '../../json/node';
import { LIMITS } from '../../limits';
import type { Exchange } from '../../run/run';
import { isCall, type Subject } from './target';

/** The parts of the sources that an excerpt needs. */
export interface Evidence {
  /** Values, definitions and short results. They are kept complete if the link has room. */
  keepComplete: Place[];
  /** These are kept, but their content may be trimmed. */
  keepStart: Place[];
  /** The messages that contain these places. */
  messages: JsonNode[];
}

const present = <T>(...items: (T | undefined)[]): T[] => items.filter((item) => item !== undefined);
const isNode = (place: Place | undefined): place is JsonNode => place instanceof JsonNode;

/** In the order in which they were sent. */
function messagesOf({ request, replies, error }: Exchange): JsonNode[] {
  const replyNodes = replies.flatMap(({ node, steps, stop }) => [
    node,
    ...steps.flatMap((step) => [
      step.node,
      ...(step.type === 'call' ? (step.fragments ?? []) : []).map(({ event }) => event),
    ]),
    stop?.node,
  ]);
  return [request?.node, ...replyNodes, error?.place].filter(isNode);
}

export function evidenceOf({ target, findings }: Subject): Evidence {
  const findingPlaces = findings.flatMap(({ place }) => place ?? []);
  if (!target) return { keepComplete: [], keepStart: findingPlaces, messages: findingPlaces.filter(isNode) };
  if (!isCall(target)) {
    const { text, schema, reply } = target;
    const messages = [schema.node, ...messagesOf({ replies: [reply] })];
    return { keepComplete: [text, schema.node], keepStart: findingPlaces, messages };
  }
  const { model, server, modelTool, serverTool } = target;
  const fragments = model?.step.fragments?.map(({ event }) => event);
  const tools = present(modelTool?.node, serverTool?.node);
  const results = present(server?.result?.node, model?.result?.node);
  const followUps = [...present(server?.invocation.node), ...results];
  const shortResults = results.filter(({ text }) => text.length <= LIMITS.excerptResultCharacters);
  const replyPlaces = present<Place>(model?.step.node, model?.reply?.node, model?.reply?.stop?.node);
  return {
    keepComplete: [
      ...tools,
      ...shortResults,
      ...present(server?.invocation.arguments),
      ...(fragments ? [] : [target.arguments]),
    ],
    keepStart: [...replyPlaces, ...followUps, ...(fragments ?? []), ...findingPlaces],
    messages: [...tools, ...(model ? messagesOf(model.exchange) : []), ...followUps],
  };
}
