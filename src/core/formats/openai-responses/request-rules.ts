import type { JsonNode } from '../../json/node';
import { field } from '../common/fields';
import { at, calls, historyOf, MCP_MEDIA_TYPES, results, type RequestRule } from '../common/request-rule';
import { STRING, withFields } from '../common/shape';
import type { ModelRequest } from '../events';
import { OPENAI_SDK, OPENAI_SPEC, rejectedWith, reported } from '../evidence';

const items = (request: ModelRequest): JsonNode[] => historyOf(request, 'input');
const isReasoning = (item: JsonNode): boolean =>
  item.string('type') === 'reasoning' || item.string('id')?.startsWith('rs_') === true;

/** A model does not reason before every call, so only a history with no reasoning item at all is suspect. */
function callsWithoutReasoning(request: ModelRequest): readonly JsonNode[] {
  const isOff = field(request.node, 'reasoning', 'effort')?.value === 'none';
  // A client that asks for encrypted reasoning sends it back, so the model returned none.
  const keepsReasoning = request.node.items('include').some(({ value }) => value === 'reasoning.encrypted_content');
  if (isOff || keepsReasoning || request.continuesStored || request.hasGap || items(request).some(isReasoning))
    return [];
  return calls((call) => call.string('id')?.startsWith('fc_'))(request);
}

function reasoningWithoutOutput(request: ModelRequest): JsonNode[] {
  const isFromClient = (item: JsonNode | undefined): boolean =>
    item?.string('role') === 'user' || item?.string('type') === 'function_call_output';
  return items(request).filter((item, i, all) => isReasoning(item) && item.has('id') && isFromClient(all[i + 1]));
}

export const responsesRequestRules: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...OPENAI_SDK,
    select: calls(),
    expect: withFields({ arguments: STRING }),
    advice: 'Send arguments as JSON text, and "{}" if there are none.',
  },
  {
    cause: 'invalid-call',
    ...OPENAI_SDK,
    select: calls(),
    expect: withFields({ call_id: STRING, name: STRING }),
    advice: 'A function_call item has call_id, name and arguments.',
  },
  {
    cause: 'invalid-call',
    ...OPENAI_SDK,
    select: items,
    expect: { forbidden: ['tool_calls', 'tool_call_id'] },
    advice:
      'That is a field of Chat Completions. Send a function_call item for each call, and a function_call_output item for each result.',
  },
  {
    cause: 'invalid-id',
    ...OPENAI_SPEC,
    server: 'provider-only',
    select: calls(),
    expect: { fields: { call_id: { isNonEmpty: true, maxLength: 64 } } },
    advice: 'Use a call_id of 1 to 64 characters in the call and in its output.',
  },
  {
    cause: 'invalid-id',
    ...rejectedWith("Expected an ID that begins with 'fc'", 'medium'),
    server: 'provider-only',
    select: calls(),
    expect: { fields: { id: { pattern: /^fc/, maxLength: 64 } } },
    advice:
      'The id of the item starts with "fc", has at most 64 characters, and is not its call_id. It can be left out.',
  },
  {
    cause: 'invalid-result',
    ...OPENAI_SDK,
    select: results((item) => item.string('type')?.match(/^(?:function|custom_tool)_call_output$/)),
    expect: withFields({
      output: {
        types: ['string', 'array'],
        items: {
          ...withFields({ type: STRING }),
          foreignTypes: [...MCP_MEDIA_TYPES, 'text', 'image_url'],
          byType: { input_text: withFields({ text: STRING }), input_image: { fields: { image_url: STRING } } },
        },
      },
    }),
    advice:
      'output is a string, or a list of input_text, input_image and input_file parts. Send a value as JSON text, and an image as a data URL in image_url.',
  },
  {
    cause: 'missing-reasoning',
    ...reported('TanStack/ai#1212', 'medium'),
    server: 'provider-only',
    model: /^(?:o\d|gpt-[5-9](?!.*chat)|codex)/,
    select: callsWithoutReasoning,
    expect: 'has its fc_ id, but the request has no reasoning item',
    advice:
      'If the model returned a reasoning item before the call, send it back too, or leave out the id of the call item.',
  },
  {
    cause: 'missing-reasoning',
    ...rejectedWith('was provided without its required following item', 'medium'),
    server: 'provider-only',
    select: reasoningWithoutOutput,
    expect: 'is a reasoning item without the call or message that followed it',
    advice: 'Send both back, or neither.',
  },
  {
    cause: 'tool-choice',
    ...OPENAI_SDK,
    select: at('tool_choice'),
    expect: {
      types: ['string', 'object'],
      pattern: /^(?:auto|none|required)$/,
      required: ['type'],
      foreignTypes: ['auto', 'any', 'none', 'required', 'tool'],
      byType: {
        function: withFields({ name: STRING }),
        custom: withFields({ name: STRING }),
        allowed_tools: withFields({ tools: { items: { forbidden: ['function'] } } }),
      },
    },
    advice: 'In Responses, tool_choice is "auto", "none", "required" or {"type": "function", "name": …}.',
  },
];
