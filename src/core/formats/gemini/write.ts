import type { WriteTools } from '../definition';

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
