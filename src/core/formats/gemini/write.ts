import type { WriteTools } from '../writable-tool';

export const writeGeminiTools =
  (field: 'parameters' | 'parametersJsonSchema'): WriteTools =>
  (definitions) => ({
    tools: [
      {
        functionDeclarations: definitions.map(({ name, description, input }) => ({
          name,
          description,
          [field]: input,
        })),
      },
    ],
  });
