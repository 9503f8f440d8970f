import { stringify } from '../../json/exact';
import { JsonNode, type Place } from '../../json/node';
import { LIMITS } from '../../limits';
import type { Analysis } from '../../rules/analysis';
import type { Check } from '../../rules/checks';
import type { Finding } from '../../rules/finding';
import type { Answer, Call, Exchange } from '../../run/run';

/** The call or Structured Output answer that an excerpt must reproduce. */
export type ExcerptTarget = Call | Answer;

export const isCall = (target: ExcerptTarget): target is Call => 'arguments' in target;

/** In the order of the call list's rows. */
export const targetsOf = ({ calls, textCalls, answers, builtinCalls }: Analysis): ExcerptTarget[] => [
  ...calls,
  ...answers,
  ...builtinCalls,
  ...textCalls,
];

/** A comparable summary of the target's check states, rule ids and severities. It ignores message texts. */
export function verdictSignature({ checks, answerChecks, findingsOf }: Analysis, target: ExcerptTarget): string {
  const results = isCall(target) ? (Object.values(checks.get(target) ?? {}) as Check[]) : [answerChecks.get(target)];
  const findings = findingsOf.get(target) ?? [];
  return stringify([results.map((check) => check?.state), findings.map(({ rule, severity }) => [rule, severity])]);
}

type TargetMatcher = (analysis: Analysis, other: ExcerptTarget) => boolean;

const identityOf = (target: ExcerptTarget): string =>
  stringify(isCall(target) && [target.name, target.id, !target.model, !target.server, !target.model?.step.fragments]);
const payloadOf = (target: ExcerptTarget): Call['arguments'] => (isCall(target) ? target.arguments : target.text);

/** Recognises `target` in another analysis: the same call with the same value, verdicts and messages. */
export function createTargetMatcher(original: Analysis, target: ExcerptTarget): TargetMatcher {
  const resultsOf = (analysis: Analysis, item: ExcerptTarget): string =>
    verdictSignature(analysis, item) +
    stringify(analysis.findingsOf.get(item)?.map(({ message, pointer }) => [message, pointer]));
  const [identity, results] = [identityOf(target), resultsOf(original, target)];
  return (analysis, other) =>
    identityOf(other) === identity &&
    payloadOf(other).equals(payloadOf(target)) &&
    resultsOf(analysis, other) === results;
}

/** The errors and warnings that are not about the target. */
export function otherFindings({ findings }: Analysis, target: ExcerptTarget): Finding[] {
  return findings.filter(({ severity, call, answer }) => severity !== 'note' && (call ?? answer) !== target);
}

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

export function evidenceOf({ findingsOf }: Analysis, target: ExcerptTarget): Evidence {
  const findingPlaces = (findingsOf.get(target) ?? []).flatMap(({ place }) => place ?? []);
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
    keepComplete: [...tools, ...shortResults, ...present(server?.invocation.arguments), ...(fragments ? [] : [target.arguments])],
    keepStart: [...replyPlaces, ...followUps, ...(fragments ?? []), ...findingPlaces],
    messages: [...tools, ...(model ? messagesOf(model.exchange) : []), ...followUps],
  };
}
