import type { WriteTools } from '../writable-tool';

export const writeChatTools: WriteTools = (definitions) => ({
  tools: definitions.map(({ name, description, input, strict }) => ({
    type: 'function',
    function: { name, description, strict: strict || undefined, parameters: input },
  })),
});
