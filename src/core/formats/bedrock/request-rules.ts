import { FORCED_WHILE_THINKING } from '../anthropic/request-rules';
import { field } from '../common/fields';
import { at, calls, results, resultsInSeparateMessages, type RequestRule } from '../common/request-rule';
import { OBJECT, STRING, withFields } from '../common/shape';
import { BEDROCK_SDK, rejectedWith, reported } from '../evidence';

export const bedrockRequestRules: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...rejectedWith('toolUse.input is invalid. Provide a json object'),
    select: calls(),
    expect: withFields({ input: OBJECT }),
    advice: 'Send input as an object, and {} if there are no arguments.',
  },
  {
    cause: 'invalid-id',
    ...rejectedWith("toolUseId' failed to satisfy constraint"),
    select: calls(),
    expect: withFields({ toolUseId: { ...STRING, pattern: /^[\w.:-]+$/, maxLength: 64 } }),
    advice:
      'Use at most 64 letters, digits, underscores, dots, colons and hyphens in the id of the call and of its result.',
  },
  {
    cause: 'invalid-call',
    ...rejectedWith("toolUse.name' failed to satisfy constraint"),
    select: calls(),
    expect: withFields({ name: { pattern: /^[\w-]+$/, maxLength: 64 } }),
    advice: 'The name of a call has at most 64 letters, digits, underscores and hyphens.',
  },
  {
    cause: 'invalid-result',
    ...BEDROCK_SDK,
    select: results(),
    expect: withFields({
      content: {
        types: ['array'],
        items: {
          ...OBJECT,
          fields: { text: STRING },
          foreignTypes: ['image', 'audio', 'resource', 'resource_link', 'image_url'],
        },
      },
    }),
    advice:
      'content is a list of blocks with one key each: {"text": …}, {"json": {…}} or {"image": {"format": …, "source": {"bytes": …}}}.',
  },
  {
    cause: 'invalid-result',
    ...reported('aichat#1542'),
    select: results(),
    expect: { fields: { content: { items: { fields: { json: OBJECT } } } } },
    advice: 'A json block takes an object, so put an array or a single value inside one.',
  },
  {
    cause: 'invalid-result',
    ...BEDROCK_SDK,
    select: results(),
    expect: { fields: { status: { pattern: /^(?:success|error)$/ } } },
    advice: 'status is "success" or "error".',
  },
  {
    cause: 'invalid-result',
    ...BEDROCK_SDK,
    confidence: 'medium',
    select: results(),
    expect: { fields: { content: { items: { foreignTypes: ['text'] } } } },
    advice: 'A block has one key and no type, so write a text block of MCP as {"text": …}.',
  },
  {
    cause: 'empty-content',
    ...reported('', 'medium'),
    select: results((result) => result.string('status') === 'error'),
    expect: { fields: { content: { isNonEmpty: true } } },
    advice: 'A failed result must say what failed.',
  },
  {
    cause: 'missing-result',
    ...rejectedWith('Expected toolResult blocks at', 'medium'),
    select: resultsInSeparateMessages,
    expect: 'is in a later message than the other results of its turn',
    advice: 'Send all results of parallel calls in one user message.',
  },
  {
    cause: 'missing-tools',
    ...reported('dify#17545'),
    select: (request) =>
      request.isFullBody && !field(request.node, 'toolConfig') && !request.hasUnlistedTools ? calls()(request) : [],
    expect: 'is a call, but the request has no toolConfig',
    advice: 'Send toolConfig with every request whose history has calls, also with a request for a summary.',
  },
  {
    cause: 'tool-choice',
    ...BEDROCK_SDK,
    select: at('toolConfig', 'toolChoice'),
    expect: { ...OBJECT, forbidden: ['type', 'none', 'required'], fields: { tool: withFields({ name: STRING }) } },
    advice: 'toolChoice is {"auto": {}}, {"any": {}} or {"tool": {"name": …}}.',
  },
  {
    ...FORCED_WHILE_THINKING,
    select({ node, toolChoice }) {
      const isThinking = field(node, 'additionalModelRequestFields', 'thinking', 'type')?.value === 'enabled';
      return isThinking && toolChoice?.mode === 'required' ? [toolChoice.node] : [];
    },
  },
];
