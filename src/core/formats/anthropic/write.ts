import type { ToolWriter } from '../writable-tool';

export const anthropicWriter: ToolWriter = {
  format: 'anthropic',
  writeTool: ({ name, description, input, strict }) => ({
    name,
    description,
    strict: strict || undefined,
    input_schema: input,
  }),
  wrap: (tools) => ({ tools }),
};
