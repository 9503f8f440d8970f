import type { RequestCause } from '../../formats/errors/provider-error';
import { capitalize } from '../../text';
import { UNPARSED_CALL } from './unparsed-call';
import { PAIRING_ADVICE } from './pairing-advice';

export const REQUEST_RULES = [
  'conversation/unanswered-call',
  'conversation/orphan-result',
  'conversation/second-result',
  'conversation/repeated-id',
  'conversation/wrong-result-id',
  'conversation/tool-choice',
  'conversation/unknown-tool',
  'definition/duplicate',
  'definition/refused',
  'request/arguments',
  'request/call',
  'request/call-id',
  'request/result',
  'request/missing-reasoning',
  'request/empty-content',
  'request/missing-tools',
  'request/turn-order',
  'syntax/provider-gave-up',
] as const;

interface RequestExplanation {
  /** The rule that finds this cause in a request, if there is one. */
  rule?: (typeof REQUEST_RULES)[number];
  problem: string;
  advice: string;
  /** The client sends the same history with each later request, so the error repeats. */
  isInHistory?: boolean;
}

const inHistory = (problem: string, advice: string, rule?: RequestExplanation['rule']): RequestExplanation => ({
  rule,
  problem,
  advice: `${capitalize(advice)}.`,
  isInHistory: true,
});

export const REQUEST_CAUSES: Record<RequestCause, RequestExplanation> = {
  'missing-result': inHistory(
    'A call in the history has no result directly after it',
    PAIRING_ADVICE.unanswered,
    'conversation/unanswered-call',
  ),
  'orphan-result': inHistory(
    'A result in the history has no call directly before it',
    PAIRING_ADVICE.orphan,
    'conversation/orphan-result',
  ),
  'second-result': inHistory(
    'A call in the history has more than one result',
    PAIRING_ADVICE.secondResult,
    'conversation/second-result',
  ),
  'repeated-id': inHistory(
    'Two calls in the history share an id',
    PAIRING_ADVICE.repeatedId,
    'conversation/repeated-id',
  ),
  'missing-result-id': inHistory(
    'A result in the history does not say which call it answers',
    'give each result the id of its call, or for Gemini its name',
    'conversation/wrong-result-id',
  ),
  'invalid-id': inHistory(
    'A call id in the history has a form that this provider does not accept',
    'replace the id in the call and in its result. Such ids usually come from another provider',
    'request/call-id',
  ),
  'turn-order': inHistory(
    'The turns of the history are in an order that this provider does not accept',
    "keep the order user, call, result, model's reply, with no turn left out. Trimming a history often breaks it",
    'request/turn-order',
  ),
  'mixed-turn': inHistory(
    'One user turn has both results and text, which this model does not accept',
    'send the results alone, and the text in a later turn. Consecutive user messages are merged into one turn',
    'request/turn-order',
  ),
  'missing-reasoning': inHistory(
    "A turn of the model was sent back without its reasoning or that reasoning's signature, or with a changed one",
    'send each turn back exactly as the model returned it, with all its fields. A gateway or a change of model often drops them',
    'request/missing-reasoning',
  ),
  'empty-content': inHistory(
    'A message or result in the history is empty',
    'leave out empty text and empty lists, and give an empty result a short text',
    'request/empty-content',
  ),
  'history-arguments': inHistory(
    'The arguments of an earlier call in the history are invalid or have the wrong type',
    "send them as JSON text in OpenAI's formats and as an object in the others. Replace arguments that do not parse with {}",
    'request/arguments',
  ),
  'invalid-call': inHistory(
    'A call in the history has a missing or invalid name, id or type',
    'a name may have only letters, digits, underscores and hyphens, so replace one that the model invented. Convert a call that came from another API',
    'request/call',
  ),
  'invalid-result': inHistory(
    'A result in the history does not have the type that this API requires',
    "send a value as JSON text, or for Gemini inside an object. Convert MCP's content blocks to the provider's own",
    'request/result',
  ),
  'missing-tools': {
    rule: 'request/missing-tools',
    problem: 'The history has calls and results, but the request defines no tools',
    advice: 'Send the tools with every request that has such a history, also with a request for a summary.',
  },
  'invalid-role': inHistory(
    'A turn in the history has a role that this API does not have, such as tool, assistant or system',
    'send results in a turn with the role user, and calls in one with the role model',
  ),
  'choice-without-tools': {
    rule: 'conversation/tool-choice',
    problem: 'The request says how to call functions, but defines none',
    advice: "Leave toolConfig out when there are no functions. The provider's own tools, such as search, do not count.",
  },
  'empty-tools': {
    problem: 'The request has an empty list of tools, which this API does not accept',
    advice: 'Leave tools and tool_choice out when there are no tools.',
  },
  'unknown-tool-field': {
    problem: 'A tool definition has a field that this API does not define',
    advice: "Remove the field. It usually belongs to another provider's API, and a client or a gateway passes it on.",
  },
  'tool-choice': {
    rule: 'conversation/tool-choice',
    problem:
      "tool_choice has the wrong shape, conflicts with the request's other settings, or is not supported by the model",
    advice: "Write it in this API's own shape, set it to auto, or leave it out.",
  },
  'tools-unsupported': {
    problem: 'This model or server is not set up for tool calls',
    advice:
      'Start the server with the options that the error names, if any. Otherwise use a model that supports tools.',
  },
  'unknown-tool': {
    rule: 'conversation/unknown-tool',
    problem: 'The model called a tool that the request does not offer',
    advice: 'Offer that tool, or remove its name from the prompt and the history.',
  },
  'unparsed-call': { rule: 'syntax/provider-gave-up', ...UNPARSED_CALL },
  'no-tool-role': {
    rule: 'request/result',
    problem: 'This model or endpoint does not accept a message with the role tool, so a result cannot be sent',
    advice: 'Use a model and an endpoint that support tool calls.',
  },
  'unknown-history-field': inHistory(
    'A call in the history has a field that this API does not define',
    "remove the field. It is usually the client's own, or comes from another provider's reply",
    'request/call',
  ),
  'too-many-tools': {
    rule: 'definition/refused',
    problem: 'The request has more tools than this model accepts',
    advice: 'Disable the tools or MCP servers that the task does not need.',
  },
  'repeated-name': {
    rule: 'definition/duplicate',
    problem: 'Two tools in the request have the same name',
    advice: 'Rename one. Often two MCP servers list the same name, or one server is configured twice.',
  },
  'invalid-schema': {
    rule: 'definition/refused',
    problem: "A tool's schema is invalid, or has a part that this provider does not accept",
    advice: "Paste the tools or the server's tools/list result to have them checked. Until then, disable the tool.",
  },
  'no-reason': {
    problem: 'The provider rejected the request and gave no reason',
    advice: 'If the request has tools, paste their definitions or the tools/list result to have them checked.',
  },
};
