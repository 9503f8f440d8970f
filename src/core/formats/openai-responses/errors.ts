import type { ErrorWording } from '../errors/wording';

/** Errors about schemas are the same as those of OpenAI Chat, and are listed there. */
export const responsesErrors: ErrorWording = {
  format: 'openai-responses',
  provider: 'openai',
  signature: /No tool (?:output|call) found for|\binput\[\d+\]/,
  historyPaths: ['input'],
  messageStarts: [
    /No tool (?:output|call) found for (?:function|custom tool) call|Item '\w+' of type '\w+' was provided/,
  ],
  messages: [
    [/No tool output found for/, 'missing-result'],
    [/No tool call found for/, 'orphan-result'],
    [/Missing required parameter: 'input\[\d+\]\.call_id'/, 'missing-result-id'],
    [/Invalid 'input\[\d+\]\.(?:call_)?id'/, 'invalid-id'],
    [/(?:Invalid type for|Missing required parameter:) 'input\[\d+\]\.output[[']/, 'invalid-result'],
    [/Unknown parameter: 'input\[\d+\]\.tool_call|Missing required parameter: 'input\[\d+\]\.name'/, 'invalid-call'],
    [/provided without its required (?:'reasoning'|following) item/, 'missing-reasoning'],
  ],
  problems: {
    'missing-result': /No tool output found/i,
    'orphan-result': /No tool call found/i,
  },
};
