import type { ToolWriter } from '../writable-tool';

export const bedrockWriter: ToolWriter = {
  format: 'bedrock',
  writeTool: ({ name, description, input, strict }) => ({
    toolSpec: { name, description, strict: strict || undefined, inputSchema: { json: input } },
  }),
  wrap: (tools) => ({ toolConfig: { tools } }),
};
