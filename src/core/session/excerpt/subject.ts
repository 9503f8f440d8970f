import { stringify } from '../../json/exact';
import { JsonNode, type Place } from '../../json/node';
import type { Analysis } from '../../rules/analysis';
import type { Check } from '../../rules/checks';
import type { Finding } from '../../rules/finding';
import type { Answer, Call, Exchange } from '../../run/run';

/** What an excerpt is of. */
export type Subject = Call | Answer;

export const isCall = (subject: Subject): subject is Call => 'arguments' in subject;

/** In the order of the call list's rows. */
export const subjectsOf = ({ calls, answers, builtinCalls }: Analysis): Subject[] => [
  ...calls,
  ...answers,
  ...builtinCalls,
];

function checksOf({ checks, answerChecks }: Analysis, subject: Subject): Check[] {
  return isCall(subject) ? (Object.values(checks.get(subject) ?? {}) as Check[]) : [answerChecks.get(subject)!];
}

/** The states of its checks and its findings: all that Callbench says of it, but for the words. */
export function verdictsOf(analysis: Analysis, subject: Subject): string {
  const findings = analysis.findingsOf.get(subject) ?? [];
  const states = checksOf(analysis, subject).map(({ state }) => state);
  return stringify([states, findings.map(({ rule, severity }) => [rule, severity])]);
}

/** Tells whether a subject of another analysis is the same one, with the same findings in the same words. */
export function likeness(original: Analysis, subject: Subject): (analysis: Analysis, other: Subject) => boolean {
  const identity = (one: Subject): string =>
    stringify(isCall(one) ? [one.name, one.id, !one.model, !one.server, !one.model?.step.fragments] : null);
  const sent = (one: Subject): Call['arguments'] => (isCall(one) ? one.arguments : one.text);
  const words = ({ findingsOf }: Analysis, one: Subject): string =>
    stringify(findingsOf.get(one)?.map(({ message, pointer }) => [message, pointer]));
  const expected = [identity(subject), verdictsOf(original, subject), words(original, subject)];
  return (analysis, other) =>
    identity(other) === expected[0] &&
    sent(other).equals(sent(subject)) &&
    verdictsOf(analysis, other) === expected[1] &&
    words(analysis, other) === expected[2];
}

/** The errors and warnings on anything but the subject. */
export function findingsBeside({ findings }: Analysis, subject: Subject): Finding[] {
  return findings.filter(({ severity, call, answer }) => severity !== 'note' && (call ?? answer) !== subject);
}

export interface Evidence {
  /** To keep whole if there is room: the values and the definitions. */
  whole: Place[];
  /** To keep, though what else they hold may go. */
  marks: Place[];
  /** The messages that all of it stands in. */
  messages: JsonNode[];
}

const present = <T>(...items: (T | undefined)[]): T[] => items.filter((item) => item !== undefined);
const isNode = (place: Place | undefined): place is JsonNode => place instanceof JsonNode;

/** In the order in which they were sent. */
function messagesOf({ request, replies, error }: Exchange): JsonNode[] {
  const said = replies.flatMap(({ node, steps, stop }) => [
    node,
    ...steps.flatMap((step) => [
      step.node,
      ...(step.type === 'call' ? (step.fragments ?? []) : []).map(({ event }) => event),
    ]),
    stop?.node,
  ]);
  return [request?.node, ...said, error?.place].filter(isNode);
}

export function evidenceOf({ findingsOf }: Analysis, subject: Subject): Evidence {
  const blamed = (findingsOf.get(subject) ?? []).flatMap(({ place }) => place ?? []);
  if (!isCall(subject)) {
    const { text, schema, reply } = subject;
    return { whole: [text, schema.node], marks: blamed, messages: [schema.node, ...messagesOf({ replies: [reply] })] };
  }
  const { model, server, modelTool, serverTool } = subject;
  const fragments = model?.step.fragments?.map(({ event }) => event);
  const tools = present(modelTool?.node, serverTool?.node);
  const sequel = present(server?.invocation.node, server?.result?.node, model?.result?.node);
  return {
    whole: [...tools, ...sequel, ...(fragments ? [] : [subject.arguments])],
    marks: [
      ...present<Place>(model?.step.node, model?.reply?.node, model?.reply?.stop?.node),
      ...(fragments ?? []),
      ...blamed,
    ],
    messages: [...tools, ...(model ? messagesOf(model.exchange) : []), ...sequel],
  };
}
