import type { WriteTools } from '../writable-tool';

export const writeBedrockTools: WriteTools = (definitions) => ({
  toolConfig: {
    tools: definitions.map(({ name, description, input }) => ({
      toolSpec: { name, description, inputSchema: { json: input } },
    })),
  },
});
