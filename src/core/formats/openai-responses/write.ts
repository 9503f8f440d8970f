import type { ToolWriter } from '../writable-tool';

/** `strict: false` is written too, because in this API it is not off by default. */
export const responsesWriter: ToolWriter = {
  format: 'openai-responses',
  writeTool: ({ name, description, input, strict }) => ({
    type: 'function',
    name,
    description,
    strict,
    parameters: input,
  }),
  wrap: (tools) => ({ tools }),
};
