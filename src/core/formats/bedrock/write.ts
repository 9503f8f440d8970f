import type { WriteTools } from '../definition';

export const writeBedrockTools: WriteTools = (definitions) => ({
  toolConfig: {
    tools: definitions.map(({ name, description, input }) => ({
      toolSpec: { name, description, inputSchema: { json: input } },
    })),
  },
});
