import { FORCED_WHILE_THINKING } from '../anthropic/request-rules';
import { field } from '../common/fields';
import { at, calls, results, resultsInSeparateMessages, type RequestRule } from '../common/request-rule';
import { OBJECT, STRING, withFields } from '../common/shape';
import { BEDROCK_DOCS, reported } from '../evidence';

export const bedrockRequestRules: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...reported(''),
    select: calls(),
    expect: withFields({ input: OBJECT }),
    advice: 'Send input as an object, and {} if there are no arguments.',
  },
  {
    cause: 'invalid-id',
    ...BEDROCK_DOCS,
    select: calls(),
    expect: withFields({ toolUseId: { ...STRING, pattern: /^[\w.:-]+$/, maxLength: 64 } }),
    advice:
      'Use at most 64 letters, digits, underscores, dots, colons and hyphens in the id of the call and of its result.',
  },
  {
    cause: 'invalid-call',
    ...BEDROCK_DOCS,
    select: calls(),
    expect: withFields({ name: { pattern: /^[\w-]+$/, maxLength: 64 } }),
    advice: 'The name of a call has at most 64 letters, digits, underscores and hyphens.',
  },
  {
    cause: 'invalid-result',
    ...BEDROCK_DOCS,
    select: results(),
    expect: withFields({
      content: {
        types: ['array'],
        items: {
          ...OBJECT,
          fields: { text: STRING, json: OBJECT },
          foreignTypes: ['image', 'audio', 'resource', 'resource_link', 'image_url'],
        },
      },
    }),
    advice:
      'content is a list of blocks with one key each: {"text": …}, {"json": {…}} or {"image": {"format": …, "source": {"bytes": …}}}. Put an array or a single value inside an object.',
  },
  {
    cause: 'invalid-result',
    ...BEDROCK_DOCS,
    select: results(),
    expect: { fields: { status: { pattern: /^(?:success|error)$/ } } },
    advice: 'status is "success" or "error".',
  },
  {
    cause: 'invalid-result',
    ...BEDROCK_DOCS,
    confidence: 'medium',
    select: results(),
    expect: { fields: { content: { items: { foreignTypes: ['text'] } } } },
    advice: 'A block has one key and no type, so write a text block of MCP as {"text": …}.',
  },
  {
    cause: 'empty-content',
    ...reported(''),
    select: results((result) => result.string('status') === 'error'),
    expect: { fields: { content: { isNonEmpty: true, items: { fields: { text: { isNonEmpty: true } } } } } },
    advice: 'A failed result must say what failed.',
  },
  {
    cause: 'missing-result',
    ...reported('', 'medium'),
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
    ...BEDROCK_DOCS,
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
