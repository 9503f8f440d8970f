import type { ErrorWording } from '../errors/wording';

/** Errors about schemas are the same as those of OpenAI Chat, and are listed there. */
export const responsesErrors: ErrorWording = {
  format: 'openai-responses',
  provider: 'openai',
  signature: /No tool (?:output|call) found for|\binput\[\d+\]/,
  historyPaths: ['input'],
  problems: {
    'missing-result': /No tool output found/i,
    'orphan-result': /No tool call found/i,
  },
};
