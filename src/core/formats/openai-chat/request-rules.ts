import type { JsonNode } from '../../json/node';
import { field } from '../common/fields';
import {
  at,
  calls,
  firstCallsSinceUser,
  historyOf,
  MCP_MEDIA_TYPES,
  results,
  type RequestRule,
  type Server,
} from '../common/request-rule';
import { OBJECT, STRING, withFields } from '../common/shape';
import type { ModelRequest } from '../events';
import { ANTHROPIC_SDK, OLLAMA_SOURCE, OPENAI_SDK, rejectedWith, reported } from '../evidence';
import { NEEDS_SIGNATURE } from '../gemini/request-rules';

const MISTRAL: Server = { name: 'Mistral', url: /api\.mistral\.ai/, model: /^(?:mi|code|dev|magi|mini)stral-[\w-]+$/ };
const DEEPSEEK: Server = { name: 'DeepSeek', url: /api\.deepseek\.com/, model: /^deepseek-(?:reasoner|v4)/ };

const ANY_SERVER: Server = { name: "A server with OpenAI's API", url: /^/ };

const isInList = ({ parent }: JsonNode): boolean => parent?.key === 'tool_calls';
const toolCalls = calls((call) => isInList(call) && !call.has('args'));
/** With a model or a URL, the provider's own rule checks all fields of a call. */
const callsWithoutDestination = (request: ModelRequest): JsonNode[] =>
  (request.model ?? request.envelope.url)
    ? []
    : toolCalls(request).filter((call) => call.has('id') && !call.has('custom'));
const toolMessages = results((message) => message.string('role') === 'tool');
const messages = (request: ModelRequest): JsonNode[] => historyOf(request, 'messages');

/** The calls since the user's last text, each as its message. */
const recentCallMessages = (request: ModelRequest): JsonNode[] =>
  firstCallsSinceUser(request).flatMap((call) => (isInList(call) && call.parent?.parent) || []);

function isThinking({ node, model = '' }: ModelRequest): boolean {
  const type = field(node, 'thinking', 'type')?.value;
  return type ? type === 'enabled' : /reasoner|v4/.test(model);
}

const OPENAI_RULES: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...OPENAI_SDK,
    select: toolCalls,
    expect: { fields: { function: withFields({ arguments: STRING }) } },
    advice: 'Send arguments as JSON text, and "{}" if there are none.',
  },
  {
    cause: 'invalid-call',
    ...OPENAI_SDK,
    server: 'provider-only',
    select: toolCalls,
    expect: withFields({
      id: STRING,
      type: { pattern: /^function$/ },
      function: withFields({ name: STRING }),
    }),
    advice: 'A call is {"id", "type": "function", "function": {"name", "arguments"}}.',
  },
  {
    cause: 'invalid-call',
    ...rejectedWith("tool_calls[0].function.name': string does not match pattern", 'medium'),
    server: 'provider-only',
    select: toolCalls,
    expect: { fields: { function: { fields: { name: { pattern: /^[\w-]+$/ } } } } },
    advice: 'Use only letters, digits, underscores and hyphens in the name of a call.',
  },
  {
    cause: 'invalid-call',
    ...OPENAI_SDK,
    confidence: 'medium',
    server: ANY_SERVER,
    select: callsWithoutDestination,
    expect: withFields({ function: {} }),
    advice: 'A call is {"id", "type": "function", "function": {"name", "arguments"}}.',
  },
  {
    cause: 'invalid-id',
    ...rejectedWith('string too long. Expected a string with maximum length 40', 'medium'),
    server: 'provider-only',
    select: toolCalls,
    expect: { fields: { id: { maxLength: 40 } } },
    advice: 'Use a shorter id in the call and in its result.',
  },
  {
    cause: 'invalid-result',
    ...OPENAI_SDK,
    select: toolMessages,
    expect: withFields({
      content: {
        types: ['string', 'array'],
        items: {
          ...withFields({ type: STRING }),
          foreignTypes: MCP_MEDIA_TYPES,
          byType: { text: withFields({ text: STRING }) },
        },
      },
    }),
    advice:
      'The content of a tool message is a string or a list of text parts. Send a value as JSON text, and an image as an image_url part of a user message.',
  },
  {
    cause: 'invalid-result',
    ...OPENAI_SDK,
    confidence: 'medium',
    server: 'provider-only',
    select: toolMessages,
    expect: { fields: { content: { items: { foreignTypes: ['image_url', 'input_image', 'input_text'] } } } },
    advice: 'The content of a tool message has only text parts. Send an image in a user message after the results.',
  },
  {
    cause: 'empty-content',
    ...rejectedWith("tool_calls': empty array"),
    server: 'provider-only',
    select: messages,
    expect: { fields: { tool_calls: { isNonEmpty: true } } },
    advice: 'Leave tool_calls out of a message that has no calls.',
  },
  {
    cause: 'tool-choice',
    ...OPENAI_SDK,
    select: at('tool_choice'),
    expect: {
      types: ['string', 'object'],
      required: ['type'],
      foreignTypes: ['auto', 'any', 'none', 'required', 'tool'],
      byType: {
        function: withFields({ function: withFields({ name: STRING }) }),
        custom: withFields({ custom: OBJECT }),
        allowed_tools: withFields({ allowed_tools: OBJECT }),
      },
    },
    advice:
      'In Chat Completions, tool_choice is "auto", "none", "required" or {"type": "function", "function": {"name": …}}.',
  },
  {
    cause: 'tool-choice',
    ...OPENAI_SDK,
    server: 'provider-only',
    select: at('tool_choice'),
    expect: { pattern: /^(?:auto|none|required)$/ },
    advice: 'Use "auto", "none", "required" or {"type": "function", "function": {"name": …}}.',
  },
  {
    cause: 'tool-choice',
    ...rejectedWith("is only allowed when 'tools' are specified", 'medium'),
    server: 'provider-only',
    select: (request) =>
      request.tools?.length || request.hasUnlistedTools
        ? []
        : [...at('tool_choice')(request), ...at('parallel_tool_calls')(request)],
    expect: 'is set, but the request has no tools',
    advice: 'Send tools, or leave it out.',
  },
];

/** Servers that copy the API, or that a request in this format is sent to by mistake. */
const OTHER_SERVER_RULES: RequestRule[] = [
  {
    cause: 'invalid-id',
    ...reported('gptel#1203', 'medium', '2026-01'),
    server: MISTRAL,
    select: toolCalls,
    expect: { fields: { id: { pattern: /^[a-zA-Z0-9]{9}$/ } } },
    advice: 'Use an id of exactly 9 letters or digits in the call and in its result.',
  },
  {
    cause: 'turn-order',
    ...rejectedWith("Unexpected role 'user' after role 'tool'", 'medium'),
    server: MISTRAL,
    // Recorded requests to this model were accepted.
    model: /^(?!mistral-small)/,
    select: (request) =>
      messages(request).filter(
        (message, i, all) => message.string('role') === 'user' && all[i - 1]?.string('role') === 'tool',
      ),
    expect: 'is a user message directly after a tool message',
    advice: 'Put an assistant message between them.',
  },
  {
    cause: 'missing-reasoning',
    ...reported('opencode#24722'),
    server: DEEPSEEK,
    select: (request) => (isThinking(request) ? recentCallMessages(request) : []),
    expect: { required: ['reasoning_content'] },
    advice: 'In thinking mode, send reasoning_content back in each assistant message that has calls.',
  },
  {
    cause: 'tool-choice',
    ...reported('pydantic-ai', 'medium', '2026-08'),
    server: DEEPSEEK,
    select: (request) =>
      isThinking(request) && request.toolChoice?.mode === 'required' ? [request.toolChoice.node] : [],
    expect: 'forces a call in thinking mode',
    advice: 'Set it to "auto", or turn thinking off.',
  },
  {
    cause: 'missing-reasoning',
    ...reported('dayu-agent#57'),
    server: { name: 'Gemini', url: /(?:generativelanguage|aiplatform)\.googleapis\.com/, model: /^gemini-/ },
    model: NEEDS_SIGNATURE,
    select: (request) =>
      firstCallsSinceUser(request).filter((call) => !field(call, 'extra_content', 'google', 'thought_signature')),
    expect: 'has no extra_content.google.thought_signature',
    advice: 'Send each call back with the extra_content that the model returned.',
  },
  {
    cause: 'history-arguments',
    ...OLLAMA_SOURCE,
    server: { name: 'Ollama', url: /(?::11434|ollama\.com)\/api\/chat/ },
    select: toolCalls,
    expect: { fields: { function: { fields: { arguments: OBJECT } } } },
    advice: '/api/chat takes arguments as an object, not as JSON text.',
  },
  {
    cause: 'invalid-result',
    ...ANTHROPIC_SDK,
    server: { name: 'Anthropic', url: /api\.anthropic\.com\/v1\/messages/ },
    select: toolMessages,
    expect: 'has the role "tool" of Chat Completions',
    advice: 'Send a call as a tool_use block, and its result as a tool_result block of a user message.',
  },
];

export const chatRequestRules = [...OPENAI_RULES, ...OTHER_SERVER_RULES];
