import { field } from '../common/fields';
import {
  body,
  calls,
  firstCallsSinceUser,
  results,
  resultsInSeparateMessages,
  type RequestRule,
} from '../common/request-rule';
import { OBJECT, STRING, withFields } from '../common/shape';
import { GEMINI_DOCS, GEMINI_SDK, rejectedWith, reported } from '../evidence';

export const NEEDS_SIGNATURE = /gemini-[3-9]/;

export const geminiRequestRules: RequestRule[] = [
  {
    cause: 'missing-reasoning',
    ...GEMINI_SDK,
    select: calls(),
    expect: { forbidden: ['thoughtSignature', 'thought_signature'] },
    advice: 'The signature belongs on the part, beside functionCall.',
  },
  {
    cause: 'missing-reasoning',
    ...GEMINI_DOCS,
    model: NEEDS_SIGNATURE,
    select: (request) =>
      firstCallsSinceUser(request).flatMap((call) => (field(call, 'thoughtSignature') ? [] : (call.parent ?? []))),
    expect: withFields({ thoughtSignature: { isNonEmpty: true } }),
    advice:
      'Send the part back with the thoughtSignature that the model returned. For a call that another model made, use "skip_thought_signature_validator".',
  },
  {
    cause: 'history-arguments',
    ...GEMINI_SDK,
    select: calls(),
    expect: { fields: { args: OBJECT }, forbidden: ['arguments'] },
    advice: 'Send the arguments as an object in args.',
  },
  {
    cause: 'invalid-result',
    ...GEMINI_SDK,
    select: results(),
    expect: {
      fields: { response: OBJECT, parts: { items: { forbidden: ['type'] } } },
      forbidden: ['content', 'output', 'result'],
    },
    advice:
      'Send the result as an object in response, such as {"output": …}, and an image in parts as {"inlineData": {"mimeType": …, "data": …}}.',
  },
  {
    cause: 'invalid-result',
    ...GEMINI_SDK,
    confidence: 'medium',
    select: results((result) => !['content', 'output', 'result', 'parts'].some((key) => result.has(key))),
    expect: { required: ['response'] },
    advice: 'Send the result as an object in response.',
  },
  {
    cause: 'missing-result-id',
    ...rejectedWith('function_response.name: Name cannot be empty'),
    select: results(),
    expect: withFields({ name: { ...STRING, isNonEmpty: true } }),
    advice: 'Give each functionResponse the name of its call.',
  },
  {
    cause: 'missing-result',
    ...reported('gemini-cli#3814', 'medium'),
    select: resultsInSeparateMessages,
    expect: 'is in a later content than the other results of its turn',
    advice: 'Send all results of parallel calls as parts of one content.',
  },
  {
    cause: 'turn-order',
    ...rejectedWith('function call turn comes immediately after a user turn', 'medium'),
    select({ steps, envelope, continuesStored, hasGap }) {
      // People leave the start of a history out of a paste, but not out of a captured request.
      const first = steps.find((step) => step.type !== 'text' || step.role === 'user');
      return first?.type === 'call' && envelope.url !== undefined && !continuesStored && !hasGap ? [first.node] : [];
    },
    expect: 'is a call with no user turn before it',
    advice: 'Start the history with a user turn. Trimming a history often removes it.',
  },
  {
    cause: 'tool-choice',
    ...GEMINI_SDK,
    select: body,
    expect: {
      forbidden: ['tool_choice', 'toolChoice'],
      fields: {
        toolConfig: {
          ...OBJECT,
          forbidden: ['mode', 'toolChoice', 'type'],
          fields: {
            functionCallingConfig: {
              ...OBJECT,
              fields: { mode: { pattern: /^(?:AUTO|ANY|NONE|VALIDATED|MODE_UNSPECIFIED)$/i } },
            },
          },
        },
      },
    },
    advice: 'Set toolConfig.functionCallingConfig.mode to AUTO, ANY, NONE or VALIDATED. ANY forces a call.',
  },
];
