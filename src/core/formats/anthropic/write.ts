import type { WriteTools } from '../writable-tool';

export const writeAnthropicTools: WriteTools = (definitions) => ({
  tools: definitions.map(({ name, description, input, strict }) => ({
    name,
    description,
    strict: strict || undefined,
    input_schema: input,
  })),
});
