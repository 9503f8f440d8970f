import { anthropicErrors } from '../anthropic/errors';
import { bedrockErrors } from '../bedrock/errors';
import { geminiErrors } from '../gemini/errors';
import { ollamaErrors } from '../ollama/errors';
import { compatibleErrors } from '../openai-chat/compatible-errors';
import { chatErrors } from '../openai-chat/errors';
import { responsesErrors } from '../openai-responses/errors';
import type { ErrorWording } from './wording';

/** Words that any provider uses. */
const commonErrors: ErrorWording = {
  definitionPaths: ['tools'],
  historyPaths: ['messages'],
  prefixes: [
    /(?:Error|Exception|InvalidArgument)\]?:? \[?(?:Error code: )?(?:400|422)\b(?: Bad Request\]?| INVALID_ARGUMENT\.| -|:)?/,
    /Error code: (?:400|422) -|\b400 Bad Request[\]:]/,
    /(?:BadRequestError|InvalidRequestError|AI_APICallError\]?|invalid_request_error):(?! (?:Error code|4\d\d|litellm\.))/,
  ],
  problems: {
    tools: /schema|tool/i,
    definition: /\btools[.[]/,
    duplicate: /unique|duplicate/i,
    'invalid-schema': /reference|Invalid value/i,
    'invalid-name': /\bname\b/,
    'invalid-arguments': /arguments/i,
    'tool-choice': /tool.?choice/i,
  },
};

/** The first signature that matches wins. Bedrock is before Anthropic, because it passes on Anthropic's messages. */
export const WORDINGS: readonly ErrorWording[] = [
  geminiErrors,
  bedrockErrors,
  anthropicErrors,
  responsesErrors,
  chatErrors,
  compatibleErrors,
  ollamaErrors,
  commonErrors,
];
