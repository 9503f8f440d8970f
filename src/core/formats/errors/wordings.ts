import { anthropicErrors } from '../anthropic/errors';
import { bedrockErrors } from '../bedrock/errors';
import { geminiErrors } from '../gemini/errors';
import { chatErrors } from '../openai-chat/errors';
import { responsesErrors } from '../openai-responses/errors';
import type { ErrorWording } from './wording';

/** Words that any provider uses. */
const commonErrors: ErrorWording = {
  definitionPaths: ['tools'],
  historyPaths: ['messages'],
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
  commonErrors,
];
