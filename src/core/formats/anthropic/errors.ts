import { ruleMessages, type ErrorWording } from '../errors/wording';

export const anthropicErrors: ErrorWording = {
  format: 'anthropic',
  provider: 'anthropic',
  signature: /input_schema|`?tool_(?:use|result)`? (?:ids|block)|tool_use_id|tools\.\d+\.custom/,
  isOwnEnvelope: (body, error) => body.string('type') === 'error' && error !== body,
  messageStarts: [
    /(?<![\w.])(?:tools|messages)\.\d+(?:\.\w+){0,20}: \S/,
    /`?tool_use`? ids (?:were found|must be unique)|unexpected `?tool_use_id|\btools: Tool names must be unique/,
  ],
  messages: [
    [/ids were found without .?tool_result|Did not find \d+ .?tool_result/, 'missing-result'],
    // Claude Code shows this in place of the message above.
    [/due to tool use concurrency issues/, 'missing-result'],
    [/unexpected .?tool_use_id|tool_result.? block\(s\) provided when previous/, 'orphan-result'],
    [/must have a single result/, 'second-result'],
    [/tool_use.? ids must be unique/, 'repeated-id'],
    [/tool_result\.tool_use_id: Field required/, 'missing-result-id'],
    [/tool_use[._]id: String should/, 'invalid-id'],
    [/tool_use\.input: (?:Input should be|Field required)/, 'history-arguments'],
    [
      /Expected .?thinking.? or|Invalid .?signature.? in .?thinking|thinking.? blocks .{0,60}cannot be modified/,
      'missing-reasoning',
    ],
    [
      /content blocks must (?:be non-empty|contain non-whitespace)|must have non-empty content|content cannot be empty if/,
      'empty-content',
    ],
    [/tool_use.? or .?tool_result.? blocks must define .?tools/, 'missing-tools'],
    [/when tool_choice forces tool use|tool_choice.? may only be specified/, 'tool-choice'],
    ...ruleMessages('anthropic', {
      'root-union': /does not support oneOf, allOf, or anyOf at the top level/,
      root: /input_schema\.type: (?:Input should be|Field required)/,
      schema: /input_schema: Field required/,
      invalid: /input_schema: JSON schema is invalid/,
      'property-name': /Property keys should match/,
      name: /\btools\.\d+(?:\.custom)?\.name: String should/,
      fields: /\btools\.\d+\.custom\.\w+: Extra inputs/,
      unique: /Tool names must be unique/,
    }),
    ...ruleMessages('anthropic-strict', {
      closed: /For 'object' type, 'additionalProperties/,
      bounds: /For '(?:number|integer)' type, propert/,
      'array-bounds': /For 'array' type, (?:propert|'minItems')/,
      format: /For 'string' type, format/,
      composition: /Schema type '(?:oneOf|not)' is not supported/,
      recursion: /Circular reference detected in schema/,
      'strict-count': /Too many strict tools/,
      'optional-count': /too many optional parameters/,
      'union-count': /too many parameters with union types/,
      complexity: /compiled grammar is too large|Schema is too complex/,
    }),
  ],
  problems: {
    'missing-result': /without .?tool_result|immediately after/i,
    'orphan-result': /unexpected .?tool.use.id/i,
    duplicate: /single result/i,
    'invalid-schema': /schema is invalid/i,
    'missing-schema': /input_schema/,
    'invalid-property-name': /Property keys/,
    'invalid-arguments': /\.input\b/i,
  },
};
