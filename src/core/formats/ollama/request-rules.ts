import { calls, results, type RequestRule } from '../common/request-rule';
import { OBJECT, STRING } from '../common/shape';
import { OLLAMA_SOURCE, OPENAI_SDK } from '../evidence';

const NATIVE = { name: 'Ollama', url: /\/api\/chat\b/, model: /^(?!gpt-\d)/ };

export const ollamaRequestRules: RequestRule[] = [
  {
    cause: 'history-arguments',
    ...OLLAMA_SOURCE,
    server: NATIVE,
    select: calls(),
    expect: { fields: { function: { fields: { arguments: OBJECT } } } },
    advice: '/api/chat takes arguments as an object, not as JSON text.',
  },
  {
    cause: 'invalid-result',
    ...OLLAMA_SOURCE,
    server: NATIVE,
    select: results(),
    expect: { fields: { content: STRING } },
    advice: 'The content of a tool message is a string. Send a value as JSON text.',
  },
  {
    // A Chat request whose calls have object arguments and no `type` is read as this format.
    cause: 'history-arguments',
    ...OPENAI_SDK,
    server: { name: 'OpenAI', url: /api\.openai\.com|openai\.azure\.com/, model: /^gpt-\d/ },
    select: calls(),
    expect: { fields: { function: { fields: { arguments: STRING } } } },
    advice: 'Send arguments as JSON text, and give the call "type": "function".',
  },
];
