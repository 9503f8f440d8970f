import type { ErrorWording } from '../errors/wording';

export const bedrockErrors: ErrorWording = {
  format: 'bedrock',
  provider: 'bedrock',
  signature: /toolConfig|toolSpec|toolUse|toolResult|ValidationException/,
  errorKey: /^(?:validation|throttling|modelStreamError|internalServer|serviceUnavailable)Exception$/,
  definitionPaths: [String.raw`tool_?[cC]onfig\.tools`],
  oneBasedIndexKey: 'member',
  problems: {
    definition: /toolSpec/,
    'missing-result': /Expected toolResult/i,
    'orphan-result': /exceeds the number/i,
    duplicate: /already defined/i,
  },
};
