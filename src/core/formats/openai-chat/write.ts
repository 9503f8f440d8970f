import type { ToolWriter } from '../writable-tool';

export const chatWriter: ToolWriter = {
  format: 'openai-chat',
  writeTool: ({ name, description, input, strict }) => ({
    type: 'function',
    function: { name, description, strict: strict || undefined, parameters: input },
  }),
  wrap: (tools) => ({ tools }),
};
