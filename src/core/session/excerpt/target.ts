import { stringify } from '../../json/exact';
import { JsonNode, type Place } from '../../json/node';
import type { Analysis } from '../../rules/analysis';
import type { Check } from '../../rules/checks';
import type { Finding } from '../../rules/finding';
import type { Answer, Call, Exchange } from '../../run/run';

/** What an excerpt is of. */
export type ExcerptTarget = Call | Answer;

export const isCall = (target: ExcerptTarget): target is Call => 'arguments' in target;

/** In the order of the call list's rows. */
export const targetsOf = ({ calls, answers, builtinCalls }: Analysis): ExcerptTarget[] => [
  ...calls,
  ...answers,
  ...builtinCalls,
];

function checksOf({ checks, answerChecks }: Analysis, target: ExcerptTarget): Check[] {
  return isCall(target) ? (Object.values(checks.get(target) ?? {}) as Check[]) : [answerChecks.get(target)!];
}

/** The states of its checks and its findings: all that Callbench says of it, but for the words. */
export function verdictSignature(analysis: Analysis, target: ExcerptTarget): string {
  const findings = analysis.findingsOf.get(target) ?? [];
  const states = checksOf(analysis, target).map(({ state }) => state);
  return stringify([states, findings.map(({ rule, severity }) => [rule, severity])]);
}

/** Tells whether a subject of another analysis is the same one, with the same findings in the same words. */
export function createTargetMatcher(
  original: Analysis,
  target: ExcerptTarget,
): (analysis: Analysis, other: ExcerptTarget) => boolean {
  const identity = (item: ExcerptTarget): string =>
    stringify(isCall(item) ? [item.name, item.id, !item.model, !item.server, !item.model?.step.fragments] : null);
  const payloadOf = (item: ExcerptTarget): Call['arguments'] => (isCall(item) ? item.arguments : item.text);
  const findingTexts = ({ findingsOf }: Analysis, item: ExcerptTarget): string =>
    stringify(findingsOf.get(item)?.map(({ message, pointer }) => [message, pointer]));
  const expected = [identity(target), verdictSignature(original, target), findingTexts(original, target)];
  return (analysis, other) =>
    identity(other) === expected[0] &&
    payloadOf(other).equals(payloadOf(target)) &&
    verdictSignature(analysis, other) === expected[1] &&
    findingTexts(analysis, other) === expected[2];
}

/** The errors and warnings on anything but the subject. */
export function otherFindings({ findings }: Analysis, target: ExcerptTarget): Finding[] {
  return findings.filter(({ severity, call, answer }) => severity !== 'note' && (call ?? answer) !== target);
}

export interface Evidence {
  /** To keep whole if there is room: the values and the definitions. */
  keepComplete: Place[];
  /** To keep, though what else they hold may go. */
  keepStart: Place[];
  /** The messages that all of it stands in. */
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

export function evidenceOf({ findingsOf }: Analysis, target: ExcerptTarget): Evidence {
  const findingPlaces = (findingsOf.get(target) ?? []).flatMap(({ place }) => place ?? []);
  if (!isCall(target)) {
    const { text, schema, reply } = target;
    return {
      keepComplete: [text, schema.node],
      keepStart: findingPlaces,
      messages: [schema.node, ...messagesOf({ replies: [reply] })],
    };
  }
  const { model, server, modelTool, serverTool } = target;
  const fragments = model?.step.fragments?.map(({ event }) => event);
  const tools = present(modelTool?.node, serverTool?.node);
  const followUps = present(server?.invocation.node, server?.result?.node, model?.result?.node);
  return {
    keepComplete: [...tools, ...followUps, ...(fragments ? [] : [target.arguments])],
    keepStart: [
      ...present<Place>(model?.step.node, model?.reply?.node, model?.reply?.stop?.node),
      ...(fragments ?? []),
      ...findingPlaces,
    ],
    messages: [...tools, ...(model ? messagesOf(model.exchange) : []), ...followUps],
  };
}
