import { ruleMessages, type ErrorWording } from '../errors/wording';

export const bedrockErrors: ErrorWording = {
  format: 'bedrock',
  provider: 'bedrock',
  signature: /toolConfig|toolSpec|toolUse|toolResult|ValidationException|^The model returned the following errors/,
  hasBareMessage: true,
  errorKey: /^(?:validation|throttling|modelStreamError|internalServer|serviceUnavailable)Exception$/,
  definitionPaths: [String.raw`tool_?[cC]onfig\.tools`],
  oneBasedIndexKey: 'member',
  prefixes: [/\(ValidationException\) when calling the \w+ operation:|ValidationException:(?! An error occurred)/],
  messageStarts: [
    /Expected toolResult blocks at|The value at toolConfig\.|The toolConfig field must|The number of toolResult blocks/,
    /The (?:toolUse|toolResult) blocks at|The format of the value at messages\.|Model produced invalid sequence/,
    /The (?:content|text) field (?:at|in the \w+ object at) messages\.|Conversation blocks and tool result blocks/,
  ],
  messages: [
    [/Expected toolResult blocks at/, 'missing-result'],
    [/number of toolResult blocks .{0,80}exceeds/, 'orphan-result'],
    [/toolResult blocks at \S+ contain duplicate/, 'second-result'],
    [/toolUse blocks at \S+ contain duplicate/, 'repeated-id'],
    [/toolUseId' failed to satisfy/, 'invalid-id'],
    [/toolUse\.input is (?:invalid|empty)/, 'history-arguments'],
    [/tool result blocks cannot be provided in the same turn/, 'mixed-turn'],
    [/conversation must (?:alternate|start with)/, 'turn-order'],
    [
      /toolResult cannot be empty|field in the (?:ContentBlock|Message) object at \S+ is (?:blank|empty)/,
      'empty-content',
    ],
    [/toolUse\.name' failed to satisfy/, 'invalid-call'],
    [/toolResult\.content\S* is invalid/, 'invalid-result'],
    [/toolConfig field must be defined/, 'missing-tools'],
    [/support the toolConfig\.toolChoice/, 'tool-choice'],
    [/model doesn't support tool use/, 'tools-unsupported'],
    [/invalid sequence as part of ToolUse/, 'unparsed-call'],
    ...ruleMessages('bedrock', {
      name: /toolSpec\.name' failed to satisfy/,
      description: /toolSpec\.description(?:' failed to satisfy|, value: 0)/,
      root: /inputSchema\.json\.type must be/,
      unique: /is already defined at toolConfig/,
    }),
  ],
  problems: {
    definition: /toolSpec/,
    'missing-result': /Expected toolResult/i,
    'orphan-result': /exceeds the number/i,
    duplicate: /already defined/i,
  },
};
