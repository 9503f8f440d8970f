import type { JsonNode } from '../../json/node';
import { field } from '../common/fields';
import { at, body, calls, firstCallsSinceUser, historyOf, results, type RequestRule } from '../common/request-rule';
import { OBJECT, STRING, withFields, type RequestShape } from '../common/shape';
import type { ModelRequest } from '../events';
import { ANTHROPIC_SDK, rejectedWith } from '../evidence';

const toolResults = (test: (result: JsonNode) => unknown = () => true): RequestRule['select'] =>
  results((block) => block.string('type') === 'tool_result' && test(block));
const messageOf = (block: JsonNode): JsonNode | undefined => block.parent?.parent;
const isThinking = ({ node }: ModelRequest): boolean => field(node, 'thinking', 'type')?.value === 'enabled';
const isThinkingBlock = (block: JsonNode): boolean => block.string('type')?.endsWith('thinking') === true;

/** Consecutive assistant messages are merged, so the thinking block may be in an earlier one. */
function turnWithoutThinking(request: ModelRequest): JsonNode[] {
  const [call] = isThinking(request) ? firstCallsSinceUser(request) : [];
  const index = call && messageOf(call)?.key;
  if (!call || typeof index !== 'number') return [];
  const earlier = historyOf(request, 'messages').slice(0, index + 1);
  const turn = earlier.slice(earlier.findLastIndex((message) => message.string('role') === 'user') + 1);
  return turn.some((message) => message.items('content').some(isThinkingBlock)) ? [] : [call];
}

const RESULT_BLOCK: RequestShape = {
  ...withFields({ type: STRING }),
  foreignTypes: ['audio', 'resource', 'resource_link', 'image_url', 'input_text', 'input_image', 'json'],
  byType: {
    text: { ...withFields({ text: STRING }), forbidden: ['annotations', '_meta'] },
    image: withFields({
      source: {
        ...withFields({ type: STRING }),
        byType: { base64: withFields({ media_type: { pattern: /^image\/(?:jpeg|png|gif|webp)$/ }, data: STRING }) },
      },
    }),
  },
};

export const FORCED_WHILE_THINKING = {
  cause: 'tool-choice',
  ...rejectedWith('Thinking may not be enabled when tool_choice forces tool use'),
  expect: 'forces a call while thinking is enabled',
  advice: 'Use the auto choice, or turn thinking off.',
} as const;

export const anthropicRequestRules: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...ANTHROPIC_SDK,
    select: calls(),
    expect: withFields({ input: OBJECT }),
    advice: 'Send input as an object, and {} if there are no arguments.',
  },
  {
    cause: 'invalid-call',
    ...ANTHROPIC_SDK,
    select: calls(),
    expect: withFields({ id: STRING, name: { ...STRING, isNonEmpty: true } }),
    advice: 'A tool_use block has id, name and input.',
  },
  {
    cause: 'invalid-id',
    ...rejectedWith('tool_use.id: String should match pattern'),
    server: 'provider-only',
    select: calls(),
    expect: { fields: { id: { pattern: /^[\w-]+$/ } } },
    advice: 'Use only letters, digits, underscores and hyphens in the id of the call and of its result.',
  },
  {
    cause: 'invalid-result',
    ...ANTHROPIC_SDK,
    select: toolResults(),
    expect: { fields: { content: { types: ['string', 'array'], items: RESULT_BLOCK } } },
    advice:
      'The content of a result is a string or a list of Anthropic\'s blocks, so convert those of MCP. Send a value as JSON text, and a JPEG, PNG, GIF or WebP image as {"type": "image", "source": {"type": "base64", "media_type": …, "data": …}}.',
  },
  {
    cause: 'invalid-result',
    ...ANTHROPIC_SDK,
    select: toolResults(),
    expect: {
      forbidden: ['isError', 'structuredContent', '_meta', 'tool_call_id', 'output'],
      fields: { is_error: { types: ['boolean'] } },
    },
    advice: 'A tool_result block has tool_use_id, content and a boolean is_error, and takes no field of another API.',
  },
  {
    cause: 'invalid-result',
    ...ANTHROPIC_SDK,
    select: toolResults((block) => block.present('is_error') && block.present('status')),
    expect: 'has both is_error and status',
    advice: 'Send only one of them.',
  },
  {
    cause: 'invalid-result',
    ...ANTHROPIC_SDK,
    select: (request) =>
      request.tools?.every(({ node }) => !node.string('type')?.startsWith('wait_'))
        ? toolResults((block) => block.string('status') === 'running')(request)
        : [],
    expect: 'has "status": "running", but the request has no wait tool',
    advice: 'Add the tool of type wait_20261101, or send the final result.',
  },
  {
    cause: 'turn-order',
    ...rejectedWith('blocks can only be in `user` messages'),
    select: toolResults((block) => (messageOf(block)?.string('role') ?? 'user') !== 'user'),
    expect: 'is a tool_result in a message whose role is not user',
    advice: 'Send results in a user message.',
  },
  {
    cause: 'turn-order',
    ...rejectedWith('blocks can only be in `assistant` messages'),
    select: calls((block) => messageOf(block)?.string('role') === 'user'),
    expect: 'is a tool_use in a user message',
    advice: 'Send calls in an assistant message.',
  },
  {
    cause: 'empty-content',
    ...rejectedWith('content cannot be empty if is_error is true', 'medium'),
    server: 'provider-only',
    select: toolResults((block) => block.get('is_error')?.value === true),
    expect: { fields: { content: { isNonEmpty: true } } },
    advice: 'A failed result must say what failed.',
  },
  {
    cause: 'empty-content',
    ...rejectedWith('text content blocks must be non-empty', 'medium'),
    server: 'provider-only',
    select: (request) =>
      historyOf(request, 'messages').filter((message) => message.items('content').some((block) => block.has('input'))),
    expect: { fields: { content: { items: { byType: { text: { fields: { text: { isNonEmpty: true } } } } } } } },
    advice: 'Leave out the empty text block beside the call.',
  },
  {
    cause: 'missing-reasoning',
    ...rejectedWith('message must start with a thinking block', 'medium'),
    server: 'provider-only',
    select: turnWithoutThinking,
    expect: 'has no thinking block before it, although thinking is enabled',
    advice: 'Send the thinking block back with the call, unchanged.',
  },
  {
    cause: 'missing-reasoning',
    ...ANTHROPIC_SDK,
    server: 'provider-only',
    select: (request) => historyOf(request, 'messages'),
    expect: { fields: { content: { items: { byType: { thinking: { required: ['signature'] } } } } } },
    advice: 'Send a thinking block back with the signature that the model returned.',
  },
  {
    cause: 'tool-choice',
    ...ANTHROPIC_SDK,
    select: at('tool_choice'),
    expect: {
      ...withFields({ type: STRING }),
      foreignTypes: ['function', 'required', 'allowed_tools'],
      byType: { tool: withFields({ name: STRING }) },
    },
    advice: 'tool_choice is {"type": "auto"}, {"type": "any"}, {"type": "none"} or {"type": "tool", "name": …}.',
  },
  {
    cause: 'tool-choice',
    ...ANTHROPIC_SDK,
    server: 'provider-only',
    select: body,
    expect: { forbidden: ['parallel_tool_calls', 'disable_parallel_tool_use'] },
    advice: 'To allow only one call, put "disable_parallel_tool_use": true inside tool_choice.',
  },
  {
    ...FORCED_WHILE_THINKING,
    server: 'provider-only',
    select: (request) =>
      isThinking(request) && request.toolChoice?.mode === 'required' ? [request.toolChoice.node] : [],
  },
];
