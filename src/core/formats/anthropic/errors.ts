import type { ErrorWording } from '../errors/wording';

export const anthropicErrors: ErrorWording = {
  format: 'anthropic',
  provider: 'anthropic',
  signature: /input_schema|`?tool_(?:use|result)`? (?:ids|block)|tool_use_id|tools\.\d+\.custom/,
  isOwnEnvelope: (body, error) => body.string('type') === 'error' && error !== body,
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
