import type { ErrorWording } from '../errors/wording';

export const geminiErrors: ErrorWording = {
  format: 'gemini',
  provider: 'gemini',
  signature: /GenerateContentRequest|function_declarations|function response (?:turn|parts)|thought_signature/,
  isOwnEnvelope: (_, error) => /^[A-Z_]+$/.test(error.string('status') ?? ''),
  definitionPaths: ['function_?[dD]eclarations'],
  historyPaths: ['contents'],
  memberIndexKey: 'value',
  functionListKey: /declarations$/i,
  problems: {
    tools: /invalid.arg/i,
    definition: /function_declarations/,
    'json-schema-field': /json_?schema/i,
    'missing-result': /number of function/i,
    'orphan-result': /function response turn/i,
    unexplained: /^(?:INVALID_ARGUMENT|Request contains an invalid argument\.?)$/,
  },
};
