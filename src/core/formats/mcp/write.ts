import type { WriteTools } from '../writable-tool';

export const writeMcpTools: WriteTools = (definitions) => ({
  tools: definitions.map(({ name, description, input, output, annotations }) => ({
    name,
    description,
    inputSchema: input,
    outputSchema: output,
    annotations,
  })),
});
