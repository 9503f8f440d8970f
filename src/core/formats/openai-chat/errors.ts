import type { ErrorWording } from '../errors/wording';

/** Includes the wording of compatible servers, such as Groq and Mistral. */
export const chatErrors: ErrorWording = {
  format: 'openai-chat',
  provider: 'openai',
  signature: /tools\[\d+\]\.function\b|'tool_calls'/,
  providerSignature: /^Invalid schema for (?:function|response_format)/,
  definitionPaths: ['functions'],
  toolName: /\bfunction '([^']+)'/,
  problems: {
    definition: /Invalid schema for function/,
    'missing-result': /must be followed/i,
    'orphan-result': /unexpected .?tool.call.id|must be a response|not found in/i,
    'invalid-schema': /not (?:valid under|of type|a ')/i,
    'missing-parameter': /Missing required parameter/,
    'optional-property': /'required'/,
    'invalid-arguments': /did not match schema/i,
    'unknown-tool': /not in request\.tools/,
  },
};
