import { at, calls, type RequestRule } from '../common/request-rule';
import { OBJECT } from '../common/shape';
import { GEMINI_SDK } from '../evidence';

export const interactionsRequestRules: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...GEMINI_SDK,
    // A Responses call has a `call_id`, and gateways serve Gemini models over that API too.
    select: calls((call) => !call.has('call_id')),
    expect: { fields: { arguments: OBJECT } },
    advice: 'Send arguments as an object, not as JSON text.',
  },
  {
    cause: 'tool-choice',
    ...GEMINI_SDK,
    select: at('generation_config', 'tool_choice'),
    expect: { types: ['string', 'object'], pattern: /^(?:auto|any|none|validated)$/i, required: ['allowed_tools'] },
    advice: 'tool_choice is "auto", "any", "none", "validated" or {"allowed_tools": {"mode": …, "tools": […]}}.',
  },
];
