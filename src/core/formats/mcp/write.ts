import type { ToolWriter } from '../writable-tool';

export const mcpWriter: ToolWriter = {
  format: 'mcp',
  writeTool: ({ name, description, input, output, annotations }) => ({
    name,
    description,
    inputSchema: input,
    outputSchema: output,
    annotations,
  }),
  wrap: (tools) => ({ tools }),
};
